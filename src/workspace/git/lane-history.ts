import type { ExecutionLane } from '../../core/missions/execution-lanes.ts';
import type { Mission } from '../../core/missions/mission.ts';
import type { Branches } from './branches.ts';

/** The branches of the lanes that are merged into this one when it is made. */
export function dependencyBranches({ lanePlan }: Mission, lane: ExecutionLane): string[] {
  return (lanePlan?.lanes ?? []).flatMap(({ id, code }) =>
    code && lane.dependsOn.includes(id) ? [code.branch] : [],
  );
}

/** The tips of everything that a lane builds on. Commits that these lack are the lane's own. */
export function upstreamCommits(
  mission: Mission,
  lane: ExecutionLane,
  branches: Branches,
): string[] {
  const names = [
    mission.lanePlan?.baseBranch,
    targetBranchOf(mission, branches),
    mission.meta.ownBranch,
    ...dependencyBranches(mission, lane),
  ];
  return names.flatMap((name) => branches.byName.get(name ?? '')?.commit ?? []);
}

/** Where the work lands: the branch that meta.json names, else the repository's primary one. */
export function targetBranchOf({ meta }: Mission, { byName, originDefault }: Branches): string {
  return (
    meta.targetBranch ??
    originDefault ??
    (byName.has('master') && !byName.has('main') ? 'master' : 'main')
  );
}
