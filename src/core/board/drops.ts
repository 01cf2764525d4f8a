import type { ActionId } from '../actions/action-table.ts';
import { actionInto } from '../actions/offers.ts';
import type { BoardLane, Lane } from '../lanes/lane.ts';
import type { WorkPackage } from '../missions/work-package.ts';

/** A work package as it was when its card was picked up. The writer refuses it if it has moved. */
export function asSeen(workPackage: WorkPackage, lane: Lane, seenEventId?: string): WorkPackage {
  const { moves } = workPackage;
  const seen = moves.findIndex(({ id }) => id === seenEventId);
  return { ...workPackage, lane, moves: seen < 0 ? moves : moves.slice(0, seen + 1) };
}

/**
 * The actions that put work packages in a lane. Those that cannot go there join the first batch,
 * whose one report then says why.
 */
export function batchesInto(
  workPackages: readonly WorkPackage[],
  lane: BoardLane,
): Map<ActionId, WorkPackage[]> {
  const moving = workPackages.filter((workPackage) => workPackage.lane !== lane);
  const actions = moving.map((workPackage) => {
    const drop = actionInto(workPackage, lane);
    return 'action' in drop ? drop.action : undefined;
  });
  const first = actions.find((action) => action !== undefined);
  return first ? Map.groupBy(moving, (_, at) => actions[at] ?? first) : new Map();
}
