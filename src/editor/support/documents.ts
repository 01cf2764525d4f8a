import * as vscode from 'vscode';
import type { Mission } from '../../core/missions/mission.ts';
import { TASKS_FOLDER } from '../../core/missions/work-package-file.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import { pathWithin } from '../../workspace/files/paths.ts';
import type { Store } from '../../workspace/store/store.ts';

/** For the files of a mission that is only on a branch, under the paths they would have on disk. */
export const BRANCH_SCHEME = 'kitty-board-branch';

export function fileUri(root: string, path: string): vscode.Uri {
  return vscode.Uri.joinPath(vscode.Uri.file(root), path);
}

/** Opens a file of a project, at a line counted from 1. */
export async function openFile(root: string, path: string, line?: number): Promise<void> {
  const selection = line === undefined ? undefined : new vscode.Range(line - 1, 0, line - 1, 0);
  const onDisk = fileUri(root, path);
  const uri = await vscode.workspace.fs.stat(onDisk).then(
    () => onDisk,
    () => onDisk.with({ scheme: BRANCH_SCHEME }),
  );
  await vscode.commands.executeCommand('vscode.open', uri, { selection });
}

export interface MissionDocument {
  readonly mission: Mission;
  /** Relative to the mission's folder. */
  readonly path: string;
  /** Set for a work package's own file. */
  readonly workPackage: WorkPackage | undefined;
}

/** The mission that a file belongs to, whether in the primary checkout or in a worktree's copy. */
export function missionDocument(store: Store, uri: vscode.Uri): MissionDocument | undefined {
  for (const { root, missions } of uri.scheme === 'file' ? store.projects : []) {
    const [, name = '', path = ''] =
      /^(?:\.worktrees\/[^/]+\/)?kitty-specs\/([^/]+)\/(.+)/.exec(
        pathWithin(root, uri.fsPath) ?? '',
      ) ?? [];
    const mission = missions.get(name);
    if (!mission) continue;
    const workPackage = path.startsWith(TASKS_FOLDER)
      ? mission.workPackages.values().find(({ file }) => file?.path === path)
      : undefined;
    return { mission, path, workPackage };
  }
  return undefined;
}
