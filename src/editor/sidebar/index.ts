import * as vscode from 'vscode';
import { findInstalledCli } from '../../workspace/cli/installed-cli.ts';
import { registerGettingStarted } from '../getting-started/index.ts';
import type { Needs } from '../services.ts';
import { registerCommands, setContext } from '../support/commands.ts';
import { openFile } from '../support/documents.ts';
import { throttle, TREE_REFRESH_MS } from '../support/throttle.ts';
import { goToWorkPackage } from './go-to.ts';
import { LanesTree } from './lanes-tree.ts';
import type { FailureNode } from './step-items.ts';

export function registerSidebar(
  services: Needs<'store' | 'marks' | 'assignments' | 'nextSteps' | 'context' | 'log'>,
): vscode.Disposable {
  const { store, marks, nextSteps, log } = services;
  const tree = new LanesTree(services);
  const view = vscode.window.createTreeView('kittyBoard.lanes', {
    treeDataProvider: tree,
    canSelectMany: true,
    showCollapseAll: true,
  });
  const refresh = throttle(TREE_REFRESH_MS, () => tree.refresh());

  // Only the welcome content cares, since a first mission cannot be made without the CLI.
  const lookForCli = async (): Promise<void> => {
    await store.ready();
    if (!view.visible || store.missions().length > 0) return;
    setContext('lacksCli', (await findInstalledCli()).launcher === undefined);
  };

  return vscode.Disposable.from(
    view,
    registerGettingStarted(services),
    refresh,
    registerCommands(log, {
      openWorkPackage: (argument: unknown) => goToWorkPackage(store, argument),
      openGuardFailure: ({ ref, failure }: FailureNode) =>
        openFile(ref.project, failure.path, failure.line),
    }),
    store.onDidChange((changes) => changes.length > 0 && refresh.request()),
    marks.onDidChange(refresh.request),
    nextSteps.onDidChange(refresh.request),
    view.onDidChangeVisibility(lookForCli),
    vscode.window.onDidChangeWindowState(lookForCli),
  );
}
