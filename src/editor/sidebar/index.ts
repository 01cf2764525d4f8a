import * as vscode from 'vscode';
import { findInstalledCli } from '../../workspace/cli/installed-cli.ts';
import type { Needs } from '../services.ts';
import { registerCommands, setContext } from '../support/commands.ts';
import { openFile } from '../support/documents.ts';
import { LiveTree } from '../support/live-tree.ts';
import { goToWorkPackage } from './go-to.ts';
import { LanesTree } from './lanes-tree.ts';
import type { FailureNode } from './step-items.ts';

export function registerSidebar(
  services: Needs<'store' | 'marks' | 'assignments' | 'profiles' | 'nextSteps' | 'context' | 'log'>,
): vscode.Disposable {
  const { store, marks, profiles, nextSteps, log } = services;
  const tree = new LiveTree(new LanesTree(services));
  const view = vscode.window.createTreeView('kittyBoard.lanes', {
    treeDataProvider: tree,
    canSelectMany: true,
    showCollapseAll: true,
  });

  // Only the welcome content cares, since a first mission cannot be made without the CLI.
  const lookForCli = async (): Promise<void> => {
    await store.ready();
    if (!view.visible || store.missions().length > 0) return;
    setContext('lacksCli', (await findInstalledCli()).launcher === undefined);
  };

  return vscode.Disposable.from(
    view,
    tree,
    registerCommands(log, {
      openWorkPackage: (argument: unknown) => goToWorkPackage(store, argument),
      openGuardFailure: ({ ref, failure }: FailureNode) =>
        openFile(ref.project, failure.path, failure.line),
    }),
    // A project is announced before its missions, which must not then wait for the throttle.
    store.onDidChange((changes) => changes.length > 0 && tree.update()),
    profiles.onDidChange(tree.update),
    marks.onDidChange(tree.update),
    nextSteps.onDidChange(tree.update),
    view.onDidChangeVisibility(lookForCli),
    vscode.window.onDidChangeWindowState(lookForCli),
  );
}
