import { ACTIONS } from '../actions/action-table.ts';
import { actionInto } from '../actions/offers.ts';
import { laneState } from '../lanes/lane-states.ts';
import { BOARD_LANES, type BoardLane } from '../lanes/lane.ts';
import { isSendBack } from '../lanes/transitions.ts';
import { agentLabel } from '../missions/assignment-details.ts';
import { splitAgent } from '../missions/assignment.ts';
import { executionLaneOf } from '../missions/execution-lanes.ts';
import type { Mission } from '../missions/mission.ts';
import { keyOf } from '../missions/refs.ts';
import { isReady, type WorkPackage } from '../missions/work-package.ts';
import { profileIdOf } from '../profiles/workload.ts';
import { namesImplementer } from '../status-log/implementer.ts';
import type { Transition } from '../status-log/rows.ts';
import { instantOf } from '../text/time.ts';
import { excerpt } from '../text/wording.ts';
import type { Card, Drop, Stay } from './card.ts';

export function makeCard(
  workPackage: WorkPackage,
  mission: Mission,
  fromEditor: Pick<Card, 'marks' | 'menu'>,
): Card {
  const { ref, id, title, lane, subtasks, dependencies, waitingFor, moves } = workPackage;
  const last = moves.at(-1);
  const otherLanes = BOARD_LANES.filter((other) => other !== lane);
  return {
    key: keyOf(ref),
    missionKey: keyOf(mission.ref),
    ref,
    id,
    title: excerpt(title, 200),
    lane,
    agent: shortened(agentLabel(workPackage)),
    profile: shortened(profileIdOf(workPackage)),
    executionLane: executionLaneOf(mission.lanePlan, id)?.id,
    ...(subtasks.length > 0 && {
      subtasks: { done: subtasks.filter(({ done }) => done).length, total: subtasks.length },
    }),
    dependencies,
    waitingFor,
    isReady: isReady(workPackage),
    obstacle: laneState(lane).isBlocked ? shortened(last?.reason, 300) : undefined,
    stays: staysOf(moves),
    seenEventId: last?.id,
    drops: Object.fromEntries(otherLanes.map((other) => [other, dropInto(workPackage, other)])),
    ...fromEditor,
  };
}

function dropInto(workPackage: WorkPackage, lane: BoardLane): Drop {
  const drop = actionInto(workPackage, lane);
  return 'action' in drop ? { action: ACTIONS[drop.action].title } : drop;
}

function shortened(text: string | null | undefined, length?: number): string | undefined {
  return text ? excerpt(text, length) : undefined;
}

/** A work package that has not moved keeps the same list of moves, however long the log. */
const knownStays = new WeakMap<readonly Transition[], readonly Stay[]>();

function staysOf(moves: readonly Transition[]): readonly Stay[] {
  const known = knownStays.get(moves);
  if (known) return known;
  const stays: Stay[] = [];
  knownStays.set(moves, stays);
  for (const move of moves) {
    const previous = stays.at(-1);
    const at = instantOf(move.at) ?? previous?.at;
    if (at === undefined || move.to === previous?.lane) continue;
    stays.push({
      lane: move.to,
      // Rows are ordered by their text, so clocks and zones can make time run backwards.
      at: Math.max(at, previous?.at ?? at),
      actor: excerpt(splitAgent(move.actor).tool ?? move.actor),
      isSendBack: isSendBack(move),
      namesImplementer: namesImplementer(move),
    });
  }
  return stays;
}
