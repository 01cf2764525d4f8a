import { laneState } from '../lanes/lane-states.ts';
import { isOver } from '../missions/endings.ts';
import type { ExecutionLane } from '../missions/execution-lanes.ts';
import { compareMissions, type Mission } from '../missions/mission.ts';
import { isBeingImplemented, type WorkPackage } from '../missions/work-package.ts';
import { globMatcher } from '../text/glob.ts';

const matchers = new WeakMap<WorkPackage, ((path: string) => boolean)[]>();

/** Whether one of its `owned_files` patterns matches a path from the project's root. */
export function owns(workPackage: WorkPackage, path: string): boolean {
  const known =
    matchers.get(workPackage) ??
    (workPackage.file?.ownedFiles ?? []).map((pattern) => globMatcher(pattern));
  matchers.set(workPackage, known);
  return known.some((matches) => matches(path));
}

/** A work package that lists no owned files has no bounds to leave. */
export function isOutOfBounds(workPackage: WorkPackage, path: string): boolean {
  return Boolean(workPackage.file?.ownedFiles.length) && !owns(workPackage, path);
}

export function workPackagesOn({ workPackages }: Mission, lane: ExecutionLane): WorkPackage[] {
  return lane.workPackages.flatMap((id) => workPackages.get(id) ?? []);
}

export interface Ownership {
  readonly owners: readonly WorkPackage[];
  /** Those who work in this worktree, when the file is not theirs. */
  readonly trespassers: readonly WorkPackage[];
}

/**
 * Whose a file is, given its path from the project's root, which may lead into a lane worktree.
 * A worktree holds the whole repository, in which the project is the folder `prefix`.
 */
export function ownershipOf(missions: readonly Mission[], path: string, prefix = ''): Ownership {
  for (const mission of missions) {
    for (const lane of mission.lanePlan?.lanes ?? []) {
      const root = `${lane.code?.worktree}/${prefix && `${prefix}/`}`;
      if (lane.code && path.startsWith(root)) return inLane(mission, lane, path.slice(root.length));
    }
  }
  const owners = missions
    .filter((mission) => !isOver(mission))
    .sort(compareMissions)
    .flatMap(({ workPackages }) => [...workPackages.values()])
    .filter((workPackage) => isActive(workPackage) && owns(workPackage, path));
  return { owners, trespassers: [] };
}

function inLane(mission: Mission, lane: ExecutionLane, path: string): Ownership {
  const residents = workPackagesOn(mission, lane);
  const working = residents.some(isBeingImplemented)
    ? residents.filter(isBeingImplemented)
    : residents;
  const own = working.filter((workPackage) => owns(workPackage, path));
  if (own.length > 0) return { owners: own, trespassers: [] };
  const owners = [...mission.workPackages.values()].filter((other) => owns(other, path));
  return { owners, trespassers: owners.length > 0 ? working : [] };
}

/** Begun, and neither merged nor canceled. */
function isActive({ lane }: WorkPackage): boolean {
  const { progressBucket } = laneState(lane);
  return progressBucket === 'in_flight' || progressBucket === 'review';
}
