import { laneState } from '../lanes/lane-states.ts';
import { isSendBack } from '../lanes/transitions.ts';
import type { Mission } from '../missions/mission.ts';
import type { WorkPackage } from '../missions/work-package.ts';
import { secondOf } from './attribution.ts';

/** A point in a lane's past: a commit or, where none was recorded, a second since the epoch. */
export type Baseline = { readonly commit: string } | { readonly second: number };

/** It has been further than claimed at some time. */
export function hasBegun({ lane, moves }: WorkPackage): boolean {
  return [lane, ...moves.map(({ to }) => to)].some(
    (one) => laneState(one).weight > laneState('claimed').weight,
  );
}

export function isApproved({ lane }: WorkPackage): boolean {
  return laneState(lane).awaits === 'merge';
}

/** Where the lane stood at the approval that holds now, or else when the work was last sent back. */
export function lastVerdict(workPackage: WorkPackage): Baseline | undefined {
  const { moves } = workPackage;
  const verdict = isApproved(workPackage) ? moves.at(-1) : moves.findLast(isSendBack);
  if (!verdict) return undefined;
  return verdict.laneHead ? { commit: verdict.laneHead } : { second: secondOf(verdict) };
}

/** The one that has waited longest, from this mission if it has any. */
export function nextToReview(
  mission: Mission,
  missions: readonly Mission[],
): WorkPackage | undefined {
  const since = ({ moves }: WorkPackage): number => moves.slice(-1).map(secondOf)[0] ?? 0;
  return [mission, ...missions.toSorted((a, b) => b.lastActivity - a.lastActivity)]
    .values()
    .flatMap(({ workPackages }) =>
      [...workPackages.values()]
        .filter(({ lane }) => laneState(lane).awaits === 'reviewer')
        .sort((a, b) => since(a) - since(b)),
    )
    .next().value;
}

/** Every work package is approved or done, and the mission is not merged yet. */
export function isReadyToLand({ workPackages, meta, isFinished }: Mission): boolean {
  return (
    !isFinished &&
    meta.mergedAt === null &&
    workPackages.size > 0 &&
    workPackages.values().every(({ lane }) => laneState(lane).meetsDependency)
  );
}
