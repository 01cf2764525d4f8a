import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { monotonicFactory } from 'ulid';
import type { Action } from '../../core/actions/action-table.ts';
import type { Facts, LaneFacts } from '../../core/actions/situation.ts';
import { executionLaneOf, isCliState } from '../../core/missions/execution-lanes.ts';
import { cycleNumbers, reviewCycleOf } from '../../core/missions/review-cycles.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import type { DiskFiles } from '../files/disk-files.ts';
import type { Branch } from '../git/branches.ts';
import { askGit, git } from '../git/git.ts';
import { targetBranchOf, upstreamCommits } from '../git/lane-history.ts';
import { findCheckout, unfinishedOperation } from '../git/repository.ts';
import type { FreshView } from './fresh-view.ts';

const newId = monotonicFactory();

/** Git's user name, or the CLI's default actor when there is none. */
export async function userName(root: string): Promise<string> {
  return (await git(root, ['config', 'user.name']).catch(() => '')).trim() || 'user';
}

export async function gatherFacts(
  view: FreshView,
  workPackage: WorkPackage,
  person: string,
  inspects?: Action['inspects'],
): Promise<Facts> {
  const { home, logPlace } = view.mission;
  const { folder } = reviewCycleOf(workPackage, 1);
  const cycles = cycleNumbers(
    [home, logPlace].flatMap((place) => view.disk.list(`${place.folder}/${folder}`) ?? []),
  );
  return {
    person,
    lane: await inspectLane(view, workPackage.id, inspects),
    nextCycle: (cycles.at(-1) ?? 0) + 1,
    now: Date.now(),
    newId: () => newId(),
  };
}

async function inspectLane(
  { disk, mission, branches }: FreshView,
  id: string,
  inspects: Action['inspects'],
): Promise<LaneFacts | undefined> {
  const root = mission.ref.project;
  const lane = executionLaneOf(mission.lanePlan, id);
  const branch = lane?.code && branches?.byName.get(lane.code.branch);
  if (!lane?.code || !branches || !branch) return undefined;
  const facts = { branch: lane.code.branch, head: branch.commit };
  if (inspects === 'work') {
    return {
      ...facts,
      work: await inspectWork(
        disk,
        lane.code.worktree,
        branch,
        upstreamCommits(mission, lane, branches),
      ),
    };
  }
  const target = branches.byName.get(targetBranchOf(mission, branches));
  if (inspects !== 'merge' || !target) return facts;
  const answer = await askGit(root, ['merge-base', '--is-ancestor', branch.commit, target.commit]);
  return { ...facts, isMerged: answer !== undefined };
}

async function inspectWork(
  disk: DiskFiles,
  usualPlace: string,
  branch: Branch,
  upstream: readonly string[],
): Promise<LaneFacts['work']> {
  const { root } = disk;
  const onBranch = branch.worktree && existsSync(branch.worktree) ? branch.worktree : undefined;
  // During a rebase or after a switch, git no longer lists the worktree under the lane's branch.
  const worktree =
    onBranch ?? (disk.exists(`${usualPlace}/.git`) ? join(root, usualPlace) : undefined);
  const checkout = worktree && findCheckout(worktree);
  const [commit, status] = await Promise.all([
    git(root, ['rev-list', '--max-count=1', '--no-merges', branch.commit, '--not', ...upstream]),
    onBranch
      ? git(onBranch, ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all'])
      : '',
  ]);
  return {
    hasCommits: commit !== '',
    isOffBranch: worktree !== onBranch,
    uncommitted: status
      .split('\0')
      .map((entry) => entry.slice(3))
      .filter((path) => path !== '' && !isCliState(path)),
    unfinishedOperation: checkout ? unfinishedOperation(checkout) : undefined,
  };
}
