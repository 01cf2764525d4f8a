import * as vscode from 'vscode';

/** A line across a quick pick, which names the rows below it. */
export function separator(label = ''): vscode.QuickPickItem {
  return { label, kind: vscode.QuickPickItemKind.Separator };
}
