import * as vscode from 'vscode';
import { DEMO_FOLDER } from '../../workspace/demo/demo-project.ts';
import type { Needs } from '../services.ts';
import { registerCommands } from '../support/commands.ts';
import { WALKTHROUGH } from './manifest.ts';

const WAS_SHOWN = 'walkthroughWasShown';

export function registerGettingStarted({
  context,
  log,
}: Needs<'context' | 'log'>): vscode.Disposable {
  const tour = `${context.extension.id}#${WALKTHROUGH}`;
  const { executeCommand } = vscode.commands;
  const getStarted = (): Thenable<unknown> =>
    executeCommand('workbench.action.openWalkthrough', tour);

  const welcomeToDemo = async (): Promise<void> => {
    await context.workspaceState.update(WAS_SHOWN, true);
    await executeCommand('workbench.view.extension.kittyBoard');
    // The editor records this and then rejects, if it has yet to load the tour's steps.
    await Promise.allSettled([executeCommand('welcome.markStepComplete', `${tour}#demo`)]);
    await getStarted();
  };
  const isDemo = vscode.workspace.workspaceFolders?.some(({ name }) => name === DEMO_FOLDER);
  if (isDemo && !context.workspaceState.get(WAS_SHOWN)) {
    welcomeToDemo().catch((error: unknown) => log.warn('The tour could not be opened.', error));
  }

  return registerCommands(log, { getStarted });
}
