// What a file in test/host imports.
import * as vscode from 'vscode';
import { cleanUpLater } from './lifetimes.ts';

/** The extension's API, once it has read every open folder. */
export async function kittyBoard() {
  const api = await vscode.extensions.getExtension('kitty-board.kitty-board').activate();
  await api.ready();
  return api;
}

/** Adds a folder to the workspace for this test, and returns the API once it has been read. */
export async function openFolder(root) {
  const uri = vscode.Uri.file(root);
  await changeFolders(vscode.workspace.workspaceFolders.length, 0, { uri });
  cleanUpLater(async () => {
    await vscode.commands.executeCommand('workbench.action.closeAllEditors');
    await closeFolder(root);
  });
  return kittyBoard();
}

export async function closeFolder(root) {
  const { fsPath } = vscode.Uri.file(root);
  const folder = vscode.workspace.workspaceFolders.find(({ uri }) => uri.fsPath === fsPath);
  if (folder) await changeFolders(folder.index, 1);
}

async function changeFolders(start, deleteCount, ...added) {
  const { promise: changed, resolve } = Promise.withResolvers();
  const listener = vscode.workspace.onDidChangeWorkspaceFolders(resolve);
  if (!vscode.workspace.updateWorkspaceFolders(start, deleteCount, ...added)) {
    throw new Error('The editor refused to change its folders. Is this one open already?');
  }
  await changed;
  listener.dispose();
}
