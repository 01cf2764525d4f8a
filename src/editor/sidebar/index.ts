import * as vscode from 'vscode';
import { homePath, logPath } from '../../core/missions/mission.ts';
import type { Needs } from '../services.ts';
import { registerCommands } from '../support/commands.ts';
import { openFile } from '../support/documents.ts';
import { resolveWorkPackage } from '../support/references.ts';
import { throttle, TREE_REFRESH_MS } from '../support/throttle.ts';
import { LanesTree } from './lanes-tree.ts';

export function registerSidebar(
  services: Needs<'store' | 'marks' | 'assignments' | 'log'>,
): vscode.Disposable {
  const { store, marks, log } = services;
  const tree = new LanesTree(services);
  const refresh = throttle(TREE_REFRESH_MS, () => tree.refresh());

  const openWorkPackage = async (argument: unknown): Promise<void> => {
    const workPackage = await resolveWorkPackage(store, argument, 'Go to Work Package');
    const mission = workPackage && store.mission(workPackage.ref);
    if (!mission) return;
    const { file, moves } = workPackage;
    await (file
      ? openFile(mission.ref.project, homePath(mission, file.path))
      : openFile(mission.ref.project, logPath(mission), moves.at(-1)?.line));
  };

  return vscode.Disposable.from(
    vscode.window.createTreeView('kittyBoard.lanes', {
      treeDataProvider: tree,
      canSelectMany: true,
      showCollapseAll: true,
    }),
    registerCommands(log, { openWorkPackage }),
    store.onDidChange(refresh.request),
    marks.onDidChange(refresh.request),
    refresh,
  );
}
