import type { Commit } from '../../core/review/attribution.ts';
import { isSameVersion, type Edit } from '../../core/review/changes.ts';
import { git } from '../git/git.ts';
import { diffs, fromRoot, type Pair, type Repository } from './git-edits.ts';

/** A merge and one of the commits that it brought in. */
interface Side {
  readonly merge: Commit;
  readonly ours: string;
  readonly theirs: string;
}

/** What that side changed since it left ours, and how the merge's result differs from it. */
interface Incoming {
  readonly merge: Commit;
  readonly changed: readonly Edit[];
  readonly toResult: readonly Edit[];
}

/** The commits with their edits, through the same few git processes however many they are. */
export async function withEdits(
  repository: Repository,
  commits: readonly Commit[],
): Promise<Commit[]> {
  const sides = commits.flatMap((merge) => {
    const [ours = '', ...others] = merge.parents;
    return others.map((theirs) => ({ merge, ours, theirs }));
  });
  const plain = commits.filter(({ parents }) => parents.length < 2);
  const merges = commits.filter(({ parents }) => parents.length > 1);
  const [ofPlain, ofMerges, incoming] = await Promise.all([
    diffs(repository, plain.map(fromFirstParent), ['--find-renames']),
    diffs(repository, merges.map(fromFirstParent)),
    readIncoming(repository, sides),
  ]);
  const edits = new Map<Commit, readonly Edit[] | undefined>(
    plain.map((commit, at) => [commit, ofPlain[at]]),
  );
  for (const [at, merge] of merges.entries()) {
    const own = editsOfMerge(
      ofMerges[at] ?? [],
      incoming.filter((side) => side.merge === merge),
    );
    edits.set(merge, await markHandwork(repository, merge, own));
  }
  return commits.map((commit) => ({ ...commit, edits: edits.get(commit) ?? [] }));
}

function fromFirstParent({ id, parents: [from = ''] }: Commit): Pair {
  return { from, to: id };
}

async function readIncoming(repository: Repository, sides: readonly Side[]): Promise<Incoming[]> {
  if (sides.length === 0) return [];
  const ranges = sides.map(({ ours, theirs }) => `${ours}...${theirs}`);
  // Each range is answered with its two ends, and then with "^" before each merge base.
  const answer = await git(repository.top, ['rev-parse', ...ranges]);
  const bases = [...answer.matchAll(/^\w+\n\w+(?:\n\^(\w+))?/gm)].map(([, base]) => base);
  const found = await diffs(
    repository,
    sides.flatMap(({ merge, theirs }, at) => [
      { from: bases[at] ?? '', to: theirs },
      { from: theirs, to: merge.id },
    ]),
  );
  return sides.map(({ merge }, at) => ({
    merge,
    changed: found[2 * at] ?? [],
    toResult: found[2 * at + 1] ?? [],
  }));
}

/** Of all that a merge changed on our side, what was not simply taken from another. */
function editsOfMerge(all: readonly Edit[], sides: readonly Incoming[]): Edit[] {
  const byPath = (edits: readonly Edit[]): Map<string, Edit> =>
    new Map(edits.map((edit) => [edit.path, edit]));
  const brought = byPath(sides.flatMap(({ changed }) => changed));
  const edits = all.filter(({ path }) => !brought.has(path));
  // Git refuses to merge several branches at once if they conflict.
  if (sides.length > 1) return edits;
  const [fromOurs, fromTheirs] = [byPath(all), byPath(sides[0]?.toResult ?? [])];
  for (const { path, before: base, after: theirs } of brought.values()) {
    const { after } = fromTheirs.get(path) ?? { after: theirs };
    const { before } = fromOurs.get(path) ?? { before: after };
    if (!isSameVersion(before, base)) {
      edits.push({ path, before, after, merged: { base, theirs, isByHand: false } });
    } else if (fromTheirs.has(path)) edits.push({ path, before: theirs, after });
  }
  return edits;
}

/** Has git repeat a merge, in a temporary folder, to see where its result was changed. */
async function markHandwork(
  { top, prefix }: Repository,
  { id }: Commit,
  edits: readonly Edit[],
): Promise<readonly Edit[]> {
  const isDoubtful = ({ before, after, merged }: Edit): boolean =>
    !!merged && !isSameVersion(after, before) && !isSameVersion(after, merged.theirs);
  if (!edits.some(isDoubtful)) return edits;
  const options = ['--format=', '--name-only', '-z', '--no-renames', '--no-show-signature'];
  // Git before 2.36 cannot tell, and then a reviewer had better see the file.
  const listing = await git(top, ['show', '--remerge-diff', ...options, id]).catch(() => undefined);
  const paths = listing?.split('\0').map((path) => fromRoot(prefix, path));
  return edits.map((edit) =>
    edit.merged && isDoubtful(edit) && (paths?.includes(edit.path) ?? true)
      ? { ...edit, merged: { ...edit.merged, isByHand: true } }
      : edit,
  );
}
