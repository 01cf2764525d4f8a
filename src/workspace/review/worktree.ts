import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { executionLaneOf } from '../../core/missions/execution-lanes.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import type { Project } from '../../core/projects/project.ts';
import { lookAfresh } from '../writing/fresh-view.ts';
import { ensureLaneWorktree } from '../writing/lane-worktree.ts';

export interface Worktree {
  readonly path: string;
  /** Set when the folder is missing, and can be checked out again. */
  readonly restore?: () => Promise<void>;
}

/** Where a work package is worked on. Without a lane branch of its own to have, that is the project's root. */
export async function findWorktree(
  project: Project,
  workPackage: WorkPackage,
): Promise<Worktree | undefined> {
  const view = await lookAfresh(project, workPackage.ref.mission);
  if (!view.mission.lanePlan) return undefined;
  const code = executionLaneOf(view.mission.lanePlan, workPackage.id)?.code;
  if (!code) return { path: project.root };
  const branch = view.branches?.byName.get(code.branch);
  const usual = join(project.root, code.worktree);
  const path = [branch?.worktree, usual].find(
    (folder) => folder && existsSync(join(folder, '.git')),
  );
  if (path) return { path };
  return branch && { path: usual, restore: () => ensureLaneWorktree(view, workPackage) };
}
