import { realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { DiskFiles } from '../files/disk-files.ts';
import { readText } from '../files/files.ts';
import { ancestorsOf } from '../files/paths.ts';

/** Found from plain files, so that it works without git and in an untrusted workspace. */
export interface Checkout {
  readonly top: string;
  readonly gitDir: string;
  /** Shared by all worktrees of the repository. */
  readonly commonDir: string;
}

export function findCheckout(folder: string): Checkout | undefined {
  for (const top of ancestorsOf(folder)) {
    const pointer = /^gitdir: (.+)/.exec(firstLine(top, '.git') ?? '')?.[1];
    const gitDir = resolve(top, pointer ?? '.git');
    if (firstLine(gitDir, 'HEAD') === undefined) continue;
    return { top, gitDir, commonDir: resolve(gitDir, firstLine(gitDir, 'commondir') ?? '.') };
  }
  return undefined;
}

/** The same folder in the primary checkout, if this one is in a linked worktree. */
export function inPrimaryCheckout(folder: string): string {
  const checkout = findCheckout(folder);
  if (!checkout || checkout.gitDir === checkout.commonDir) return folder;
  const { top, gitDir, commonDir } = checkout;
  // Any folder can claim to be a worktree, so the repository has to confirm it.
  const registered = dirname(resolve(gitDir, firstLine(gitDir, 'gitdir') ?? '.'));
  if (basename(commonDir) !== '.git' || realPath(registered) !== realPath(top)) return folder;
  return join(dirname(commonDir), relative(top, folder));
}

const UNFINISHED_OPERATIONS = {
  MERGE_HEAD: 'merge',
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
};

/** What git is in the middle of in this checkout, if anything. */
export function unfinishedOperation({ gitDir }: Checkout): string | undefined {
  const files = new DiskFiles(gitDir);
  return Object.entries(UNFINISHED_OPERATIONS).find(([marker]) => files.exists(marker))?.[1];
}

/** With symbolic links resolved, or as given when it does not exist. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

function firstLine(folder: string, name: string): string | undefined {
  return readText(new DiskFiles(folder), name)?.text?.split(/\r?\n/)[0];
}

/** False for a worktree that was copied or moved with its project, and still points to the old place. */
export function isWorktreeOf(root: string, path: string): boolean {
  const [primary, linked] = [findCheckout(root), findCheckout(path)];
  return (
    !!primary &&
    !!linked &&
    realPath(linked.top) === realPath(path) &&
    realPath(linked.commonDir) === realPath(primary.commonDir)
  );
}
