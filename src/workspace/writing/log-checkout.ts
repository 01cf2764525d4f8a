import { join } from 'node:path';
import { refusal, type Refusal } from '../../core/actions/request.ts';
import { excerpt } from '../../core/text/wording.ts';
import { askGit } from '../git/git.ts';
import { findCheckout, isWorktreeOf, realPath, unfinishedOperation } from '../git/repository.ts';
import { restoreWorktree } from '../git/worktrees.ts';
import type { FreshView } from './fresh-view.ts';

/** The checkout that holds a mission's log, once it is known to be fit for writing. */
export interface LogCheckout {
  readonly ok: true;
  readonly path: string;
  /** Why changes are written there but not committed, if they are not. */
  readonly uncommittedBecause: string | undefined;
}

/** Brings back the worktree of a coordinated log that is only on its branch. */
export async function restoreLogCheckout({ disk, mission, branches }: FreshView): Promise<void> {
  const name = mission.meta.coordinationBranch ?? '';
  const branch = branches?.byName.get(name);
  if (!branch || !mission.logPlace.commit) return;
  await restoreWorktree(disk.root, disk.pathForWriting(mission.logPlace.checkout), name, branch);
}

export async function checkLogCheckout({
  disk,
  project,
  mission,
  branches,
}: FreshView): Promise<LogCheckout | Refusal> {
  const { checkout: relative, commit, branch: wanted } = mission.logPlace;
  const where = relative || 'this checkout';
  const refuse = (reason: string): Refusal => refusal(reason, { leftToCli: true });
  if (commit) {
    return refuse(
      `This mission's log is only on the branch ${excerpt(wanted ?? '', 200)}. Check that branch out inside this project first.`,
    );
  }
  const path = join(disk.root, relative);
  const checkout = findCheckout(path);
  const operation = checkout && unfinishedOperation(checkout);
  if (operation) {
    return refuse(`Git is in the middle of a ${operation} in ${where}. Finish or abort it first.`);
  }
  if (!checkout || !branches) {
    return { ok: true, path, uncommittedBecause: 'git cannot be used here' };
  }

  if (relative !== '' && !isWorktreeOf(disk.root, path)) {
    return refuse(
      `${relative} is not linked to this repository, as happens when a project is copied or moved. Run "git worktree repair" after a move, or delete that folder from a copy.`,
    );
  }
  const expected = branches.byName.get(wanted ?? '');
  const isOnExpected =
    expected?.worktree !== undefined && realPath(expected.worktree) === realPath(checkout.top);
  const current = isOnExpected
    ? wanted
    : (await askGit(path, ['symbolic-ref', '--quiet', 'HEAD']))?.replace('refs/heads/', '');
  if (current !== wanted && (expected || relative !== '')) {
    return refuse(
      `This mission's status belongs on the branch ${excerpt(wanted ?? '', 200)}, but ${where} is on ${current ?? 'no branch'}. Switch to that branch first.`,
    );
  }
  if (!current) return { ok: true, path, uncommittedBecause: 'no branch is checked out' };
  const guarded = project.settings.protectedBranches ?? ['main', 'master', branches.originDefault];
  const isProtected =
    guarded.includes(current) && process.env.SPEC_KITTY_ALLOW_PROTECTED_BRANCH_COMMITS !== '1';
  return {
    ok: true,
    path,
    uncommittedBecause: isProtected ? `${current} is a protected branch` : undefined,
  };
}
