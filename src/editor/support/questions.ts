// The questions of a command that asks several. Each stays open when it loses the focus, which the
// walkthrough or a webview may take back between two of them. Undefined means the person backed out.
import * as vscode from 'vscode';

const STAYS_OPEN = { ignoreFocusOut: true };

export function askOne<Item extends vscode.QuickPickItem>(
  items: readonly Item[],
  options: vscode.QuickPickOptions,
): Thenable<Item | undefined> {
  return vscode.window.showQuickPick(items, { ...options, ...STAYS_OPEN });
}

export function askSome<Item extends vscode.QuickPickItem>(
  items: readonly Item[],
  options: vscode.QuickPickOptions,
): Thenable<Item[] | undefined> {
  return vscode.window.showQuickPick(items, { ...options, ...STAYS_OPEN, canPickMany: true });
}

export function askLine(options: vscode.InputBoxOptions): Thenable<string | undefined> {
  return vscode.window.showInputBox({ ...options, ...STAYS_OPEN });
}
