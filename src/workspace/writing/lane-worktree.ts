import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { writeFile } from 'atomically';
import { executionLaneOf } from '../../core/missions/execution-lanes.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import { LOG_FILE, SNAPSHOT_FILE } from '../../core/status-log/rows.ts';
import { timestamp } from '../../core/text/time.ts';
import { messageOf } from '../../core/text/values.ts';
import { git } from '../git/git.ts';
import { dependencyBranches, targetBranchOf } from '../git/lane-history.ts';
import { restoreWorktree, safeBranchName } from '../git/worktrees.ts';
import { folderInCheckout } from '../store/places.ts';
import type { FreshView } from './fresh-view.ts';

/** Makes a work package's lane worktree as the CLI's `implement` would, if it is missing. */
export async function ensureLaneWorktree(
  { disk, mission, branches }: FreshView,
  workPackage: WorkPackage,
): Promise<void> {
  const { root } = disk;
  const { lanePlan, meta } = mission;
  const lane = executionLaneOf(lanePlan, workPackage.id);
  if (!lanePlan || !lane?.code || !branches) return;
  const { branch: name, worktree } = lane.code;
  const path = disk.pathForWriting(worktree);
  if (disk.exists(`${worktree}/.git`)) return;
  const hideStatusFiles = async (): Promise<void> => {
    if (meta.coordinationBranch === null || !existsSync(path)) return;
    const hidden = [LOG_FILE, SNAPSHOT_FILE].map(
      (file) => `!${folderInCheckout(mission.logPlace)}/${file}`,
    );
    await git(path, ['sparse-checkout', 'set', '--no-cone', '/*', ...hidden]);
  };

  const existing = branches.byName.get(name);
  if (existing) {
    await restoreWorktree(root, path, name, existing);
    return hideStatusFiles();
  }
  const tipOf = (branch: string | null): string | undefined =>
    branches.byName.get(branch ?? '')?.commit;
  const target = targetBranchOf(mission, branches);
  const base = tipOf(lanePlan.baseBranch) ?? tipOf(target);
  if (!base) {
    throw new Error(
      `The lane of ${workPackage.id} has no branch to start from. Fetch ${target} first.`,
    );
  }
  if (lanePlan.baseBranch && !tipOf(lanePlan.baseBranch)) {
    await git(root, ['branch', safeBranchName(lanePlan.baseBranch), base]);
  }
  // This fails if somebody else has just made the branch, so what is undone below is our own.
  await git(root, ['branch', safeBranchName(name), base]);
  try {
    await git(root, ['worktree', 'add', '--quiet', '--', path, name]);
    await hideStatusFiles();
    const dependencies = dependencyBranches(mission, lane).map(
      (branch) => branches.byName.get(branch)?.ref,
    );
    for (const source of [lanePlan.planningCommit, ...dependencies]) {
      if (source) {
        await git(path, ['merge', '--quiet', '--no-edit', '--ff', '--no-gpg-sign', source]);
      }
    }
  } catch (error) {
    if (existsSync(join(path, '.git'))) {
      await git(root, ['worktree', 'remove', '--force', '--', path]);
    }
    await git(root, ['branch', '-D', name]);
    throw new Error(`The lane of ${workPackage.id} could not be made: ${messageOf(error)}`, {
      cause: error,
    });
  }

  const context = {
    wp_id: workPackage.id,
    mission_slug: mission.ref.mission,
    worktree_path: worktree,
    branch_name: name,
    base_branch: lanePlan.baseBranch ?? target,
    base_commit: base,
    dependencies: workPackage.dependencies,
    created_at: timestamp(Date.now()),
    created_by: 'implement-command-lane',
    vcs_backend: 'git',
    lane_id: lane.id,
    lane_wp_ids: lane.workPackages,
    current_wp: workPackage.id,
    lane_test_env: { SPEC_KITTY_TEST_DB_NAME: `test_${meta.slug}_${lane.id}`.replace(/\W/g, '_') },
  };
  const contextPath = disk.pathForWriting(`.kittify/workspaces/${meta.slug}-${lane.id}.json`);
  await writeFile(contextPath, `${JSON.stringify(context, null, 2)}\n`);
}
