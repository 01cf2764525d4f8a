import * as vscode from 'vscode';
import { createDemoProject, DEMO_FOLDER } from '../../workspace/demo/demo-project.ts';
import { readEverything } from '../../workspace/snapshot.ts';
import type { Needs } from '../services.ts';
import { registerCommands, setContext } from '../support/commands.ts';
import { provideBranchDocuments } from './branch-documents.ts';

export function packsRootSetting(): string | undefined {
  return vscode.workspace.getConfiguration('kittyBoard').get<string>('packsRoot') || undefined;
}

/** Keeps the store on the workspace's folders and trust, and tells `when` clauses what it found. */
export function followWorkspace({
  context,
  store,
  profiles,
  log,
}: Needs<'context' | 'store' | 'profiles' | 'log'>): vscode.Disposable {
  let roots: readonly string[] = [];

  const describe = (): void => {
    const { projects } = store;
    const withFolder = projects.length > 0 ? 'noMissions' : 'noProject';
    const withoutMissions = vscode.workspace.workspaceFolders?.length ? withFolder : 'noFolder';
    setContext(
      'state',
      projects.some(({ missions }) => missions.size > 0) ? 'ready' : withoutMissions,
    );
  };
  const settle = async (): Promise<void> => {
    await store.ready();
    describe();
    for (const root of roots) if (!store.project(root)) profiles.forget(root);
    roots = store.projects.map(({ root }) => root);
    await readEverything(store, profiles);
  };
  const open = (): void => {
    const folders = (vscode.workspace.workspaceFolders ?? []).filter(
      ({ uri }) => uri.scheme === 'file',
    );
    store.open(
      folders.map(({ uri }) => uri.fsPath),
      { isTrusted: vscode.workspace.isTrusted },
    );
    void settle();
  };
  const refresh = async (): Promise<void> => {
    await store.refresh();
    await profiles.refresh();
  };
  const openDemo = async (): Promise<void> => {
    const folder = vscode.Uri.joinPath(context.globalStorageUri, `demo-${Date.now()}`, DEMO_FOLDER);
    await createDemoProject(folder.fsPath);
    const forceNewWindow = (vscode.workspace.workspaceFolders?.length ?? 0) > 0;
    await vscode.commands.executeCommand('vscode.openFolder', vscode.Uri.file(folder.fsPath), {
      forceNewWindow,
    });
  };

  open();
  return vscode.Disposable.from(
    registerCommands(log, { refresh, openDemo }),
    provideBranchDocuments(store),
    vscode.workspace.onDidChangeWorkspaceFolders(open),
    vscode.workspace.onDidGrantWorkspaceTrust(() => {
      open();
      void profiles.refresh();
    }),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration('kittyBoard.packsRoot')) void profiles.refresh();
    }),
    store.onDidChange((changes) => {
      const isEdit = changes.length > 0 && changes.every(({ before, after }) => before && after);
      if (isEdit) return;
      if (changes.some(({ after }) => after)) describe();
      void settle();
    }),
    store.reads.onDidFail((error) => log.error(error instanceof Error ? error : String(error))),
    store.reads.onDidStartPolling((code) => {
      void vscode.window.showWarningMessage(
        `The system has run out of file watchers (${code}), so some missions are checked every few seconds instead. On Linux, raise fs.inotify.max_user_watches.`,
      );
    }),
  );
}
