import { join } from 'node:path';
import { writeFile } from 'atomically';
import type { Role } from '../../core/lanes/lane.ts';
import { executionLaneOf } from '../../core/missions/execution-lanes.ts';
import type { Mission } from '../../core/missions/mission.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import { resolveCommitTarget } from '../../core/next-step/commit-target.ts';
import type { Project } from '../../core/projects/project.ts';
import { DiskFiles } from '../files/disk-files.ts';
import { lookAfresh } from '../writing/fresh-view.ts';
import { ensureLaneWorktree } from '../writing/lane-worktree.ts';

const PROMPTS_FOLDER = '.kittify/runtime/kitty-board';

/** The absolute path of the checkout for a step or a work package: its worktree, if that exists. */
export function workplaceOf(mission: Mission, workPackage?: string): string {
  const { project } = mission.ref;
  const { checkout } = resolveCommitTarget(mission, workPackage);
  return new DiskFiles(project).exists(`${checkout}/.git`) ? join(project, checkout) : project;
}

/** Work that is under way may have lost its worktree, or never had one in this clone. */
export async function restoreWorkplace(
  project: Project,
  workPackage: WorkPackage,
  role: Role,
): Promise<void> {
  const view = await lookAfresh(project, workPackage.ref.mission);
  const { lanePlan, laneTips } = view.mission;
  const hasBranch = laneTips.has(executionLaneOf(lanePlan, workPackage.id)?.id ?? '');
  // A new lane would hold nothing to review.
  if (hasBranch || role === 'implementer') await ensureLaneWorktree(view, workPackage);
}

/**
 * Saves a prompt inside the checkout, since agents ask before they read elsewhere, in a folder that
 * hides itself from git. Resolves to its absolute path.
 */
export async function savePrompt(cwd: string, name: string, text: string): Promise<string> {
  const disk = new DiskFiles(cwd);
  const path = disk.pathForWriting(
    `${PROMPTS_FOLDER}/${name.replace(/[^\p{L}\p{N}-]+/gu, '-')}.md`,
  );
  await writeFile(disk.pathForWriting(`${PROMPTS_FOLDER}/.gitignore`), '*\n');
  await writeFile(path, text);
  return path;
}
