import * as vscode from 'vscode';
import { agendaOf, CONCERNS, type Agenda, type AgendaFacts } from '../../core/attention/needs.ts';
import type { Needs } from '../services.ts';
import { LiveTree } from '../support/live-tree.ts';
import { throttle, TREE_REFRESH_MS } from '../support/throttle.ts';
import { NEEDS_YOU } from './manifest.ts';
import { NeedsTree } from './needs-tree.ts';

/** Keeps the Needs You view, its badge and the status bar on one agenda. */
export function showNeeds(
  services: Needs<'store' | 'marks' | 'assignments' | 'profiles' | 'nextSteps'>,
  isStalled: AgendaFacts['isStalled'],
): vscode.Disposable {
  const { store, marks, profiles, nextSteps } = services;
  const source = new NeedsTree(services, isStalled);
  const tree = new LiveTree(source);
  const view = vscode.window.createTreeView(NEEDS_YOU, {
    treeDataProvider: tree,
    canSelectMany: true,
  });
  const status = vscode.window.createStatusBarItem(NEEDS_YOU, vscode.StatusBarAlignment.Left);
  status.name = 'Spec Kitty: Needs You';
  status.command = `${NEEDS_YOU}.focus`;

  const refresh = throttle(TREE_REFRESH_MS, () => {
    const agenda = agendaOf(store.missions(), {
      now: Date.now(),
      isStalled,
      decisionOf: ({ ref }) => nextSteps.current(ref),
    });
    const { count, dormant } = agenda;
    const summary = `${count} ${count === 1 ? 'needs' : 'need'} you`;
    source.show(agenda);
    tree.update();
    view.badge = { value: count, tooltip: summary };
    view.message = count === 0 && dormant.length > 0 ? 'Nothing recent needs you.' : '';
    status.text = `$(inbox) ${summary}`;
    status.tooltip = breakdown(agenda);
    status.accessibilityInformation = { label: `Spec Kitty: ${summary}`, role: 'button' };
    if (count > 0) status.show();
    else status.hide();
  });

  return vscode.Disposable.from(
    view,
    tree,
    status,
    refresh,
    store.onDidChange(refresh.request),
    profiles.onDidChange(tree.update),
    marks.onDidChange(refresh.request),
    nextSteps.onDidChange(refresh.request),
  );
}

function breakdown({ groups }: Agenda): vscode.MarkdownString {
  const lines = groups.map(({ concern, items }) => {
    const { icon, label } = CONCERNS[concern];
    return `$(${icon}) ${label}: ${items.length}`;
  });
  return new vscode.MarkdownString(['**Spec Kitty**', ...lines].join('  \n'), true);
}
