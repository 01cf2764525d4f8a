import * as vscode from 'vscode';
import { stallMark, verdictMark } from '../../core/attention/stalls.ts';
import { Stalls } from '../../workspace/attention/stalls.ts';
import type { Needs } from '../services.ts';
import { showNeeds } from './needs-view.ts';
import { announceNews } from './notifications.ts';

export function registerAttention(
  services: Needs<'store' | 'writer' | 'marks' | 'assignments' | 'profiles' | 'nextSteps' | 'log'>,
): vscode.Disposable {
  const { store, marks, log } = services;
  const stalls = new Stalls(store);
  return vscode.Disposable.from(
    stalls,
    stalls.onDidFail((error) => log.warn('A lane could not be checked for a stall.', error)),
    marks.register({
      marksOf(workPackage) {
        const missed = stalls.missedBy(workPackage.ref);
        const mark = missed ? stallMark(missed, Date.now()) : verdictMark(workPackage);
        return mark ? [mark] : [];
      },
      onDidChange: stalls.onDidChange,
    }),
    showNeeds(services, ({ ref }) => stalls.missedBy(ref) !== undefined),
    announceNews(services),
  );
}
