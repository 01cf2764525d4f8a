import { laneState } from '../lanes/lane-states.ts';
import type { BoardLane } from '../lanes/lane.ts';
import { holderOf, type WorkPackage } from '../missions/work-package.ts';
import { excerpt, listed } from '../text/wording.ts';
import { ACTION_IDS, ACTIONS, type ActionId } from './action-table.ts';

/** Why an action cannot apply to a work package as it stands, or nothing when it can. */
export function whyNot(action: ActionId, workPackage: WorkPackage): string | undefined {
  const { title, from, precondition } = ACTIONS[action];
  if (from.includes(workPackage.lane)) return precondition?.(workPackage);
  const { id, lane } = workPackage;
  if (!laneState(lane).isOnBoard) {
    return `${id} is not finalized. Run "spec-kitty agent mission finalize-tasks" first.`;
  }
  const holder = holderOf(workPackage);
  const held = holder ? `, held by ${excerpt(holder)}` : '';
  const lanes = listed(
    from.filter((other) => laneState(other).isOnBoard).map((other) => laneState(other).label),
    'or',
  );
  return `${id} is ${laneState(lane).label}${held}. ${title} applies only to work that is ${lanes}.`;
}

/** The actions to offer for a work package, in the table's order. */
export function legalActions(workPackage: WorkPackage): ActionId[] {
  return ACTION_IDS.filter(
    (id) => ACTIONS[id].from.includes(workPackage.lane) && !ACTIONS[id].precondition?.(workPackage),
  );
}

/** The legal actions that deserve a button. */
export function primaryActions(workPackage: WorkPackage): ActionId[] {
  return legalActions(workPackage).filter((id) =>
    ACTIONS[id].primaryIn?.includes(workPackage.lane),
  );
}

/** What putting a work package in a lane means: an action, or why none does it without force. */
export function actionInto(
  workPackage: WorkPackage,
  lane: BoardLane,
): { action: ActionId } | { whyNot: string } {
  const action = ACTION_IDS.find((id) => {
    const { from, to, forces } = ACTIONS[id];
    return !forces && from.includes(workPackage.lane) && to.includes(lane);
  });
  if (!action) {
    return {
      whyNot: `No move from ${laneState(workPackage.lane).label} to ${laneState(lane).label}.`,
    };
  }
  const reason = whyNot(action, workPackage);
  return reason ? { whyNot: reason } : { action };
}
