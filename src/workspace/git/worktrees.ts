import { existsSync, rmdirSync } from 'node:fs';
import { join } from 'node:path';
import { isSafeSegment } from '../../core/text/values.ts';
import { excerpt } from '../../core/text/wording.ts';
import type { Branch } from './branches.ts';
import { git } from './git.ts';
import { realPath } from './repository.ts';

/** Checks out an existing branch at a path, unless it is checked out somewhere already. */
export async function restoreWorktree(
  root: string,
  path: string,
  name: string,
  branch: Branch,
): Promise<void> {
  if (branch.worktree && existsSync(join(branch.worktree, '.git'))) return;
  if (branch.worktree === realPath(path) && existsSync(path)) rmdirSync(path);
  // A folder that was deleted or emptied by hand is still registered, and git would refuse the branch.
  if (branch.worktree) await git(root, ['worktree', 'remove', '--force', '--', branch.worktree]);
  const target = branch.isLocal
    ? ['--', path, safeBranchName(name)]
    : ['-b', safeBranchName(name), '--', path, branch.ref];
  await git(root, ['worktree', 'add', '--quiet', ...target]);
}

export function safeBranchName(name: string): string {
  if (name.split('/').every(isSafeSegment)) return name;
  throw new Error(
    `"${excerpt(name)}" is not a safe name for a branch. Use only letters, digits, ".", "-", "_" and "/".`,
  );
}
