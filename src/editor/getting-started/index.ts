import * as vscode from 'vscode';
import { pathWithin } from '../../workspace/files/paths.ts';
import type { Needs } from '../services.ts';
import { registerCommands } from '../support/commands.ts';
import { WALKTHROUGH } from './manifest.ts';

const WAS_SHOWN = 'walkthroughWasShown';

export function registerGettingStarted({
  context,
  log,
}: Needs<'context' | 'log'>): vscode.Disposable {
  const getStarted = (): Thenable<unknown> =>
    vscode.commands.executeCommand(
      'workbench.action.openWalkthrough',
      `${context.extension.id}#${WALKTHROUGH}`,
    );

  // The demo opens in a window of its own, where the walkthrough should go on.
  const isDemo = vscode.workspace.workspaceFolders?.some(
    ({ uri }) => pathWithin(context.globalStorageUri.fsPath, uri.fsPath) !== undefined,
  );
  if (isDemo && !context.workspaceState.get(WAS_SHOWN)) {
    void context.workspaceState.update(WAS_SHOWN, true).then(getStarted);
  }

  return registerCommands(log, { getStarted });
}
