import * as vscode from 'vscode';
import { describeFailure } from '../../workspace/files/errors.ts';
import { plain } from './plain-text.ts';

/** Registers `kittyBoard.<name>` for each entry. A failure is logged and shown as plain text. */
export function registerCommands(
  log: vscode.LogOutputChannel,
  commands: Readonly<Record<string, (...args: never[]) => unknown>>,
): vscode.Disposable {
  return vscode.Disposable.from(
    ...Object.entries(commands).map(([name, run]) =>
      vscode.commands.registerCommand(`kittyBoard.${name}`, async (...args: never[]) => {
        try {
          return await run(...args);
        } catch (error) {
          reportFailure(log, error);
          return undefined;
        }
      }),
    ),
  );
}

export function reportFailure(log: vscode.LogOutputChannel, error: unknown): void {
  log.error(error instanceof Error ? error : String(error));
  void vscode.window.showErrorMessage(plain(describeFailure(error)));
}

/** Sets `kittyBoard.<key>` for `when` clauses. */
export function setContext(key: string, value: unknown): void {
  void vscode.commands.executeCommand('setContext', `kittyBoard.${key}`, value);
}
