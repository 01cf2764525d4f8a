import { laneState } from '../lanes/lane-states.ts';
import {
  awaitsReviewer,
  isBeingImplemented,
  isReady,
  type WorkPackage,
} from '../missions/work-package.ts';
import { excerpt, listed } from '../text/wording.ts';

export interface Selection {
  readonly workPackage: WorkPackage;
  readonly step: 'implement' | 'review';
}

export function isFinalized({ lane }: WorkPackage): boolean {
  return laneState(lane).isOnBoard;
}

/** Approved, done or canceled: it holds no step open. */
export function isSettled({ lane }: WorkPackage): boolean {
  return laneState(lane).meetsDependency || laneState(lane).isTerminal;
}

export function hasBegun({ lane }: WorkPackage): boolean {
  return laneState(lane).progressBucket !== 'not_started';
}

/** One that can start, else one under way, else one to review. Those with a file come first. */
export function selectWorkPackage(workPackages: readonly WorkPackage[]): Selection | undefined {
  for (const candidates of [workPackages.filter(({ file }) => file), workPackages]) {
    const toImplement = candidates.find(isReady) ?? candidates.find(isBeingImplemented);
    if (toImplement) return { workPackage: toImplement, step: 'implement' };
    const toReview = candidates.find(awaitsReviewer);
    if (toReview) return { workPackage: toReview, step: 'review' };
  }
  return undefined;
}

/** "WP02 waits for WP01", "WP01 is in review" */
export function standingOf({ id, lane, waitingFor }: WorkPackage): string {
  const { awaits, label } = laneState(lane);
  if (awaits === 'implementer' && waitingFor.length > 0) {
    return `${id} waits for ${excerpt(listed(waitingFor))}`;
  }
  return awaits === 'reviewer' ? `${id} waits for a reviewer` : `${id} is ${label.toLowerCase()}`;
}
