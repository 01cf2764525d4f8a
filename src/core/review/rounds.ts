import { isDormant } from '../attention/dormancy.ts';
import { laneState } from '../lanes/lane-states.ts';
import { isSendBack } from '../lanes/transitions.ts';
import { isOver } from '../missions/endings.ts';
import { compareMissions, type Mission } from '../missions/mission.ts';
import { awaitsReviewer, type WorkPackage } from '../missions/work-package.ts';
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

/** The one that has waited longest, from this mission if it has any, else from one that is alive. */
export function nextToReview(
  mission: Mission,
  missions: readonly Mission[],
  now: number,
): WorkPackage | undefined {
  const since = ({ moves }: WorkPackage): number => moves.slice(-1).map(secondOf)[0] ?? 0;
  const alive = missions.filter((other) => !isOver(other) && !isDormant(other, now));
  return [mission, ...alive.sort(compareMissions)]
    .values()
    .flatMap(({ workPackages }) =>
      [...workPackages.values()].filter(awaitsReviewer).sort((a, b) => since(a) - since(b)),
    )
    .next().value;
}

/** Every work package is approved or done, and the mission is not merged yet. */
export function isReadyToLand(mission: Mission): boolean {
  const { workPackages } = mission;
  return (
    !isOver(mission) &&
    workPackages.size > 0 &&
    workPackages.values().every(({ lane }) => laneState(lane).meetsDependency)
  );
}
