import type { BranchTip } from '../../core/missions/mission.ts';
import type { Files } from '../files/files.ts';
import { git } from './git.ts';

export interface Branch extends BranchTip {
  /** The full name, which is safe as a git argument. */
  readonly ref: string;
  /** False for a branch that only a remote has. */
  readonly isLocal: boolean;
  /** The absolute path where it is checked out. */
  readonly worktree: string | undefined;
}

export interface Branches {
  /** By short name: the local branch, else origin's, else another remote's. */
  readonly byName: ReadonlyMap<string, Branch>;
  readonly originDefault: string | undefined;
}

const FORMAT = ['refname', 'objectname', 'committerdate:unix', 'symref', 'worktreepath']
  .map((field) => `%(${field})`)
  .join('%00');

/** Every branch, from one git process. Undefined when git cannot be used. */
export async function readBranches(root: string): Promise<Branches | undefined> {
  const listing = await git(root, [
    'for-each-ref',
    `--format=${FORMAT}`,
    'refs/heads',
    'refs/remotes',
  ]).catch(() => undefined);
  if (listing === undefined) return undefined;
  const shortName = (ref: string): string => ref.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, '');
  const byName = new Map<string, Branch>();
  let originDefault: string | undefined;
  for (const line of listing.split('\n')) {
    const [ref, commit, seconds, symref, worktree] = line.split('\0');
    if (!ref || !commit) continue;
    if (ref === 'refs/remotes/origin/HEAD' && symref) originDefault = shortName(symref);
    const known = byName.get(shortName(ref));
    if (symref || known?.isLocal || known?.ref.startsWith('refs/remotes/origin/')) continue;
    byName.set(shortName(ref), {
      ref,
      commit,
      committedAt: Number(seconds) * 1000,
      isLocal: ref.startsWith('refs/heads/'),
      worktree: worktree || undefined,
    });
  }
  return { byName, originDefault };
}

/** Looks at every place where git keeps branches, so that a live read follows them. */
export function watchBranches(commonDir: Files): void {
  const walk = (folder: string): void => {
    for (const { name, isFolder } of commonDir.list(folder) ?? []) {
      if (isFolder) walk(`${folder}/${name}`);
    }
  };
  commonDir.exists('HEAD');
  commonDir.exists('packed-refs');
  commonDir.list('reftable');
  for (const { name } of commonDir.list('worktrees') ?? []) {
    commonDir.exists(`worktrees/${name}/HEAD`);
    commonDir.exists(`worktrees/${name}/gitdir`);
  }
  walk('refs/heads');
  walk('refs/remotes');
}
