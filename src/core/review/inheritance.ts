// What a lane was given by others, where the graph of commits alone does not show it.
import type { ExecutionLane } from '../missions/execution-lanes.ts';
import type { Mission } from '../missions/mission.ts';
import {
  ancestry,
  firstClaim,
  labelOf,
  owning,
  secondOf,
  type Commit,
  type LaneHistory,
} from './attribution.ts';
import type { Edit } from './changes.ts';
import { workPackagesOn } from './ownership.ts';

interface MissionLane {
  readonly mission: Mission;
  readonly lane: ExecutionLane;
}

interface Dependencies {
  readonly lanes: readonly ExecutionLane[];
  /** Their commits that the lane does not have as such. */
  readonly originals: readonly Commit[];
  /** One of them has no branch any more. */
  readonly isAnyGone: boolean;
}

const MERGE_OF_OTHERS = /^Merge (?:dependency lane|recorded planning|[^']*'[^']*kitty\/mission-)/;

/** Walks back from the tip, into side branches but not into what came from another lane or the target. */
export function madeOnLane(
  { mission, lane }: MissionLane,
  history: LaneHistory,
  tip: string,
  onOtherLanes: ReadonlySet<string>,
): Set<string> {
  const target = mission.meta.targetBranch;
  const isOwnSide = ({ subject }: Commit, parent: string): boolean => {
    if (subject.includes(`${lane.code?.branch}'`)) return true;
    const isTarget = [target, `origin/${target}`].some((name) => subject.includes(`'${name}'`));
    return !(isTarget || onOtherLanes.has(parent) || MERGE_OF_OTHERS.test(subject));
  };
  return ancestry(history, tip, (commit) =>
    commit.parents.filter((parent, at) => at === 0 || isOwnSide(commit, parent)),
  );
}

/** Finds a dependency's commits that its branch no longer vouches for: copied, rewritten or orphaned. */
export function inheritanceTest(
  { mission, lane }: MissionLane,
  { lanes, originals, isAnyGone }: Dependencies,
): (commit: Commit) => boolean {
  const signature = ({ authoredAt, subject }: Commit): string => `${authoredAt} ${subject}`;
  const copied = new Set(originals.map(signature));
  const theirs = lanes.flatMap((other) => workPackagesOn(mission, other));
  const ours = workPackagesOn(mission, lane);
  const claims = ours.flatMap((one) => firstClaim(one) ?? []);
  const begunAt = Math.min(...claims.map(secondOf));
  return (commit) => {
    const label = labelOf(commit) ?? '';
    if (lane.workPackages.includes(label)) return false;
    if (copied.has(signature(commit))) return true;
    const isLabelled = theirs.some(({ id }) => id === label);
    const isEarly = claims.length > 0 && commit.authoredAt < begunAt;
    if (isAnyGone) return isEarly || isLabelled;
    return (
      isEarly &&
      (isLabelled || (owning(theirs, commit).length > 0 && owning(ours, commit).length === 0))
    );
  };
}

/** Drops files that were taken from a dependency as they were, by a squash merge or a checkout. */
export function withoutCopies(made: readonly Commit[], originals: readonly Commit[]): Commit[] {
  const resultOf = ({ path, after }: Edit): string => `${after?.id} ${path}`;
  const theirs = new Set(originals.flatMap(({ edits }) => edits.map(resultOf)));
  // Once the lane has changed a file, going back to their version is part of its work.
  const changed = new Set<string>();
  return made.map((commit) => {
    const edits = commit.edits.filter(
      (edit) => changed.has(edit.path) || !theirs.has(resultOf(edit)),
    );
    for (const { path } of edits) changed.add(path);
    return { ...commit, edits };
  });
}
