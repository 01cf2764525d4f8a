import { lstat } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { isCliState } from '../../core/missions/execution-lanes.ts';
import { SPECS_FOLDER } from '../../core/missions/mission.ts';
import type { Commit } from '../../core/review/attribution.ts';
import type { Edit, Version } from '../../core/review/changes.ts';
import { git } from '../git/git.ts';

// Only git's plumbing is used here, so that the user's settings do not change its output.

export interface Repository {
  readonly top: string;
  /** The project's root below `top`, with "/". Usually empty. */
  readonly prefix: string;
}

/** Two commits to compare. `from` is empty for a commit without a parent. */
export interface Pair {
  readonly from: string;
  readonly to: string;
}

/** The mode that git gives a file that is not there. */
const ABSENT = '000000';

/** Commits without their edits, parents first. */
export async function listCommits(
  { top }: Repository,
  tips: readonly string[],
  excluded: readonly string[],
  options: readonly string[] = [],
): Promise<Commit[]> {
  if (tips.length === 0) return [];
  const format = '--format=%H%x00%P%x00%at%x00%ct%x00%s';
  const order = ['--topo-order', '--reverse', '--ignore-missing'];
  const input = [...tips, ...excluded.map((id) => `^${id}`), ''].join('\n');
  const listing = await git(top, ['rev-list', format, ...order, ...options, '--stdin'], { input });
  return listing.split('\n').flatMap((line) => {
    const [id = '', parents, authored, committed, subject = ''] = line.split('\0');
    if (parents === undefined) return [];
    const times = { authoredAt: Number(authored), committedAt: Number(committed) };
    return { id, parents: parents.split(' ').filter(Boolean), ...times, subject, edits: [] };
  });
}

/** The edits between each pair of commits, through one git process. */
export async function diffs(
  repository: Repository,
  pairs: readonly Pair[],
  options: readonly string[] = [],
): Promise<Edit[][]> {
  if (pairs.length === 0) return [];
  const input = pairs.map(({ from, to }) => `${to} ${from}`.trim() + '\n').join('');
  const format = ['-r', '--raw', '-z', '--no-abbrev', '--always', '--ignore-submodules=none'];
  const command = ['diff-tree', ...format, ...options, '--root', '--stdin'];
  const fields = (await git(repository.top, command, { input })).split('\0').values();
  const found: Edit[][] = [];
  for (const field of fields) {
    if (!field.startsWith(':')) {
      if (field) found.push([]);
      continue;
    }
    const [modeBefore, modeAfter, idBefore, idAfter, status] = field.slice(1).split(' ');
    const from = fields.next().value ?? '';
    const to = status?.startsWith('R') ? (fields.next().value ?? '') : from;
    const before = versionOf(repository, from, modeBefore, idBefore);
    const after = versionOf(repository, to, modeAfter, idAfter);
    const path = (after ?? before)?.path;
    if (path !== undefined) found.at(-1)?.push({ path, before, after });
  }
  return found;
}

/** Git's path for a file, as a path from the project's root. */
export function fromRoot(prefix: string, inRepository: string): string {
  return prefix ? posix.relative(`/${prefix}`, `/${inRepository}`) : inRepository;
}

/** Undefined for a side that has no such file, and for a planning file. */
function versionOf(
  { prefix }: Repository,
  inRepository: string,
  mode = '',
  id = '',
): Version | undefined {
  const path = fromRoot(prefix, inRepository);
  return mode === ABSENT || path.startsWith(`${SPECS_FOLDER}/`) ? undefined : { path, id, mode };
}

/** What a worktree holds beyond its last commit, staged or not. */
export async function uncommittedEdits(repository: Repository, worktree: string): Promise<Edit[]> {
  const options = ['--porcelain=v2', '-z', '--renames', '--untracked-files=all'];
  const fields = (await git(worktree, ['status', ...options])).split('\0').values();
  const edits: Promise<Edit[]>[] = [];
  const editOf = async (
    path: string,
    before: Version | undefined,
    isGone: boolean,
  ): Promise<Edit[]> => {
    const onDisk = join(worktree, path);
    const stats = isGone ? undefined : await lstat(onDisk).catch(() => undefined);
    if (stats?.isDirectory()) return [];
    const now = stats && versionOf(repository, path, '', `${stats.size}-${stats.mtimeMs}`);
    const after = now && { path: now.path, id: now.id, onDisk };
    const shown = (after ?? before)?.path;
    // The CLI leaves files of its own in these two folders.
    const isWork = shown !== undefined && !isCliState(shown);
    return isWork ? [{ path: shown, before, after }] : [];
  };
  for (const field of fields) {
    const words = field.split(' ');
    const layout = STATUS_LAYOUTS.get(words[0] ?? '');
    if (!layout) continue;
    const path = words.slice(layout.path).join(' ');
    const from = words[0] === '2' ? (fields.next().value ?? '') : path;
    const { head } = layout;
    const before = head && versionOf(repository, from, words[head.mode], words[head.id]);
    // Whatever has taken the place of a deleted file is listed on its own, as untracked.
    edits.push(editOf(path, before, words[0] === '1' && words[5] === ABSENT));
  }
  return (await Promise.all(edits)).flat();
}

/** Which word holds what, for a changed, a renamed, a conflicted and an untracked file. */
const STATUS_LAYOUTS = new Map<string, { path: number; head?: { mode: number; id: number } }>([
  ['1', { path: 8, head: { mode: 3, id: 6 } }],
  ['2', { path: 9, head: { mode: 3, id: 6 } }],
  ['u', { path: 10, head: { mode: 4, id: 8 } }],
  ['?', { path: 1 }],
]);
