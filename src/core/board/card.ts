import { laneState } from '../lanes/lane-states.ts';
import { BOARD_LANES, type BoardLane, type Lane } from '../lanes/lane.ts';
import type { Mark } from '../missions/marks.ts';
import type { WorkPackageRef } from '../missions/refs.ts';

/** Everything that the page knows about one work package. It is plain JSON. */
export interface Card {
  readonly key: string;
  readonly missionKey: string;
  readonly ref: WorkPackageRef;
  readonly id: string;
  readonly title: string;
  readonly lane: Lane;
  readonly agent?: string;
  readonly profile?: string;
  readonly executionLane?: string;
  /** Absent when there are none. */
  readonly subtasks?: { readonly done: number; readonly total: number };
  readonly dependencies: readonly string[];
  readonly waitingFor: readonly string[];
  readonly isReady: boolean;
  /** Why it is blocked. */
  readonly obstacle?: string;
  readonly marks: readonly Mark[];
  /** Oldest first. The last is the stay in its present lane. */
  readonly stays: readonly Stay[];
  readonly seenEventId?: string;
  /** What dropping it on each other lane would do. */
  readonly drops: Readonly<Partial<Record<BoardLane, Drop>>>;
  /** What context menus match on. */
  readonly menu: string;
}

/** A work package's arrival in a lane, which lasts until its next. */
export interface Stay {
  readonly lane: Lane;
  /** In milliseconds since the epoch, and never before the stay that it follows. */
  readonly at: number;
  readonly actor: string;
  readonly isSendBack: boolean;
  /** Whether the actor is who does the work, rather than a reviewer or a placeholder. */
  readonly namesImplementer: boolean;
}

/** The title of the action that a drop runs, or why there is none. */
export type Drop = { readonly action: string } | { readonly whyNot: string };

/** Work that is not finalized has no column, so it is shown in the one that it will enter. */
export function columnOf(lane: Lane): BoardLane {
  return BOARD_LANES.find((column) => column === lane) ?? BOARD_LANES[0];
}

export function reworkRounds({ stays }: Card): number {
  return stays.filter(({ isSendBack }) => isSendBack).length;
}

/** What the cards can do in a lane: the actions that apply to any of them, else the first objection. */
export function dropOf(
  cards: readonly Card[],
  lane: BoardLane,
): { readonly actions: readonly string[] } | { readonly whyNot: string } | undefined {
  const drops = cards.flatMap((card) => card.drops[lane] ?? []);
  const actions = [...new Set(drops.flatMap((drop) => ('action' in drop ? drop.action : [])))];
  return actions.length > 0 ? { actions } : drops.find((drop) => 'whyNot' in drop);
}

/** One sentence for a screen reader about the cards that changed lane. */
export function describeMoves(moved: readonly Card[]): string {
  return moved.length > 3
    ? `${moved.length} work packages moved.`
    : moved.map(({ id, lane }) => `${id} moved to ${laneState(lane).label}.`).join(' ');
}
