import * as vscode from 'vscode';
import { describeNews, NewsFilter, type News } from '../../core/attention/news.ts';
import { keyOf } from '../../core/missions/refs.ts';
import type { Needs } from '../services.ts';
import { reportFailure } from '../support/commands.ts';
import { plain } from '../support/plain-text.ts';
import { NEEDS_YOU } from './manifest.ts';

/** News waits this long for more to join it. */
const GATHER_MS = 1500;
/** However busy the agents are, notifications come no closer than this. */
const QUIET_MS = 30_000;

const settings = (): vscode.WorkspaceConfiguration =>
  vscode.workspace.getConfiguration('kittyBoard');

/** Says, in one notification at a time, what others have submitted or blocked. */
export function announceNews({
  store,
  writer,
  log,
}: Needs<'store' | 'writer' | 'log'>): vscode.Disposable {
  const filter = new NewsFilter(Date.now());
  const waiting = new Map<string, News>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let quietUntil = 0;

  const announce = async (): Promise<void> => {
    const news = [...waiting.values()].filter(
      ({ workPackage: { ref, lane } }) => store.workPackage(ref)?.lane === lane,
    );
    waiting.clear();
    timer = undefined;
    if (news.length === 0 || !settings().get('notifications')) return;
    quietUntil = Date.now() + QUIET_MS;
    const message = plain(describeNews(news));
    const choice = await vscode.window.showInformationMessage(message, 'Show', 'Turn Off');
    if (choice === 'Show') await vscode.commands.executeCommand(`${NEEDS_YOU}.focus`);
    if (choice === 'Turn Off') {
      await settings().update('notifications', false, vscode.ConfigurationTarget.Global);
    }
  };

  return vscode.Disposable.from(
    writer.onDidWrite(({ eventIds }) => filter.noteOurs(eventIds, Date.now())),
    store.onDidChange((changes) => {
      const now = Date.now();
      for (const { before, after } of changes) {
        for (const news of after ? filter.newsIn(before, after, now) : []) {
          waiting.set(keyOf(news.workPackage.ref), news);
        }
      }
      if (waiting.size === 0) return;
      timer ??= setTimeout(
        () => void announce().catch((error: unknown) => reportFailure(log, error)),
        Math.max(GATHER_MS, quietUntil - now),
      );
    }),
    { dispose: () => clearTimeout(timer) },
  );
}
