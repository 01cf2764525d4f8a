import { lstat } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { SPECS_FOLDER } from '../../core/missions/mission.ts';
import type { Commit, LaneHistory } from '../../core/review/attribution.ts';
import type { Edit, Version } from '../../core/review/changes.ts';
import { askGit, git } from '../git/git.ts';

// Only git's plumbing is used here, whose output no setting of the user's can change.

export interface Repository {
  readonly top: string;
  /** The project's root below `top`, with "/". Usually empty. */
  readonly prefix: string;
}

const RAW_DIFF = ['diff-tree', '-r', '--raw', '-z', '--no-abbrev'];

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

export async function withEdits(
  repository: Repository,
  commits: readonly Commit[],
): Promise<LaneHistory> {
  const input = commits.map(({ id }) => `${id}\n`).join('');
  const output = await git(repository.top, [...RAW_DIFF, '-M', '-c', '--stdin'], { input });
  const edits = parseRaw(repository, output);
  const history = new Map<string, Commit>();
  for (const commit of commits) {
    const own = edits.get(commit.id) ?? [];
    history.set(commit.id, { ...commit, edits: await withMergeBases(repository, commit, own) });
  }
  return history;
}

async function withMergeBases(
  repository: Repository,
  { parents: [ours = '', theirs = ''] }: Commit,
  edits: readonly Edit[],
): Promise<readonly Edit[]> {
  const base =
    edits.some(({ merged }) => merged) &&
    (await askGit(repository.top, ['merge-base', ours, theirs]));
  if (!base) return edits;
  const theirEdits = parseRaw(repository, await git(repository.top, [...RAW_DIFF, base, theirs]));
  const bases = new Map(theirEdits.get('')?.map(({ path, before }) => [path, before]));
  return edits.map(({ merged, ...edit }) => ({
    ...edit,
    merged: merged && { ...merged, base: bases.get(edit.path) },
  }));
}

/** Edits by the commit that they are listed under. */
function parseRaw(repository: Repository, output: string): Map<string, Edit[]> {
  let edits: Edit[] = [];
  const byCommit = new Map([['', edits]]);
  const fields = output.split('\0').values();
  for (const field of fields) {
    if (!field.startsWith(':')) {
      if (field) byCommit.set(field, (edits = []));
      continue;
    }
    // A colon for each parent; then a mode and an id for each parent and the result; then a status.
    const sides = field.lastIndexOf(':') + 2;
    const words = field.slice(sides - 1).split(' ');
    const from = fields.next().value ?? '';
    const to = sides === 2 && words.at(-1)?.startsWith('R') ? (fields.next().value ?? '') : from;
    const side = (at: number, path: string): Version | undefined =>
      versionOf(repository, path, words[at], words[sides + at]);
    const [before, theirs, after] = [side(0, from), side(1, to), side(sides - 1, to)];
    const path = (after ?? before)?.path;
    const isJoined = sides > 2 && before?.id !== theirs?.id;
    if (path !== undefined) {
      edits.push({ path, before, after, ...(isJoined && { merged: { base: undefined, theirs } }) });
    }
  }
  return byCommit;
}

/** Undefined for a side that has no such file, and for a planning file. */
function versionOf(
  { prefix }: Repository,
  inRepository: string,
  mode = '',
  id = '',
): Version | undefined {
  const path = posix.relative(`/${prefix}`, `/${inRepository}`);
  return /^0+$/.test(mode) || path.startsWith(`${SPECS_FOLDER}/`) ? undefined : { path, id, mode };
}

/** What a worktree holds beyond its last commit, staged or not. */
export async function uncommittedEdits(repository: Repository, worktree: string): Promise<Edit[]> {
  const options = ['--porcelain=v2', '-z', '--renames', '--untracked-files=all'];
  const fields = (await git(worktree, ['status', ...options])).split('\0').values();
  const edits: Promise<Edit[]>[] = [];
  const editOf = async (path: string, before: Version | undefined): Promise<Edit[]> => {
    const onDisk = join(worktree, path);
    const stats = await lstat(onDisk).catch(() => undefined);
    if (stats?.isDirectory()) return [];
    const now = stats && versionOf(repository, path, '', `${stats.size}-${stats.mtimeMs}`);
    const after = now && { path: now.path, id: now.id, onDisk };
    const shown = (after ?? before)?.path;
    // The CLI leaves files of its own in these two folders.
    const isWork = shown !== undefined && !/^\.(?:spec-kitty|kittify)\//.test(shown);
    return isWork ? [{ path: shown, before, after }] : [];
  };
  for (const field of fields) {
    const words = field.split(' ');
    const layout = STATUS_LAYOUTS.get(words[0] ?? '');
    if (!layout) continue;
    const path = words.slice(layout.path).join(' ');
    const from = words[0] === '2' ? (fields.next().value ?? '') : path;
    const { head } = layout;
    edits.push(editOf(path, head && versionOf(repository, from, words[head.mode], words[head.id])));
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
