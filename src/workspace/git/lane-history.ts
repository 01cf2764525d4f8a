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
  { byName }: Branches,
): string[] {
  const names = [
    mission.lanePlan?.baseBranch,
    mission.meta.targetBranch,
    mission.meta.ownBranch,
    ...dependencyBranches(mission, lane),
  ];
  return names.flatMap((name) => byName.get(name ?? '')?.commit ?? []);
}
