import { laneState } from '../lanes/lane-states.ts';
import type { LaneState } from '../lanes/lane.ts';
import { normalizeId } from '../missions/work-package-id.ts';
import type { WorkPackage } from '../missions/work-package.ts';
import type { Transition } from '../status-log/rows.ts';
import { instantOf } from '../text/time.ts';
import type { Edit } from './changes.ts';
import { owns } from './ownership.ts';

export interface Commit {
  readonly id: string;
  readonly parents: readonly string[];
  /** Both in whole seconds since the epoch, as git keeps them. */
  readonly authoredAt: number;
  readonly committedAt: number;
  readonly subject: string;
  /** Without planning files. For a merge, without what it simply took from the other side. */
  readonly edits: readonly Edit[];
}

/** The commits of a lane that nothing it builds on has, parents first. */
export type LaneHistory = ReadonlyMap<string, Commit>;

/** A commit and those before it, as far as the history goes. */
export function ancestry(
  history: LaneHistory,
  id: string,
  parentsOf = (commit: Commit): readonly string[] => commit.parents,
): Set<string> {
  const found = new Set([id]);
  for (const next of found) {
    const commit = history.get(next);
    for (const parent of commit ? parentsOf(commit) : []) found.add(parent);
  }
  return found;
}

export function secondOf({ at }: Transition): number {
  return Math.floor((instantOf(at) ?? NaN) / 1000);
}

export function firstClaim({ moves }: WorkPackage): Transition | undefined {
  return moves.find(({ to }) => laneState(to).heldBy === 'implementer');
}

/** The work package that a subject such as "feat(WP01): …" or "WP01: …" is labelled with. */
export function labelOf({ subject }: Commit): string | undefined {
  const [, scope, prefix] = /^(?:\w+\((?:[^()]*\/)?(WP\d+)\)|\[?(WP\d+)[\]:])/i.exec(subject) ?? [];
  const label = scope ?? prefix;
  return label && normalizeId(label);
}

/** Those that own a file which the commit touches. */
export function owning(group: readonly WorkPackage[], { edits }: Commit): WorkPackage[] {
  return group.filter((one) => edits.some(({ path }) => owns(one, path)));
}

/**
 * Which of the work packages that share a lane may have made a commit. The evidence is its label,
 * then who was at work when it was made, then whose files it touches.
 */
export function authorFinder(
  history: LaneHistory,
): (commit: Commit, sharers: readonly WorkPackage[]) => readonly WorkPackage[] {
  const reached = new Map<string, Set<string>>();
  const bases = new Set(history.values().flatMap(({ parents }) => parents));

  // A stamp settles the order exactly. Times are left for rows that have none, or a rewritten one.
  const orderOf = (move: Transition, commit: Commit): number => {
    const stamp = move.laneHead ?? '';
    if (!history.has(stamp)) return bases.has(stamp) ? -1 : secondOf(move) - commit.authoredAt;
    const earlier = reached.get(stamp) ?? ancestry(history, stamp);
    reached.set(stamp, earlier);
    return earlier.has(commit.id) ? 1 : -1;
  };
  /** More than one when it moved in the very second of the commit. */
  const statesAt = ({ moves }: WorkPackage, commit: Commit): LaneState[] =>
    [
      ...moves.filter((move) => orderOf(move, commit) < 0).slice(-1),
      ...moves.filter((move) => orderOf(move, commit) === 0),
    ].map(({ to }) => laneState(to));

  return (commit, sharers) => {
    const labelled = sharers.find(({ id }) => id === labelOf(commit));
    if (labelled) return [labelled];
    const those = (fits: (state: LaneState) => boolean): WorkPackage[] =>
      sharers.filter((one) => statesAt(one, commit).some(fits));
    const atWork = those(({ heldBy }) => heldBy === 'implementer');
    const begun = sharers.filter((one) => {
      const claim = firstClaim(one);
      return claim && orderOf(claim, commit) <= 0;
    });
    const suspects = [atWork, begun].find(({ length }) => length > 0) ?? sharers;
    const owners = owning(suspects, commit);
    return owners.length > 0 ? owners : suspects;
  };
}
