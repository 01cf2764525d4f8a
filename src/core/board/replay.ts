import { laneState } from '../lanes/lane-states.ts';
import type { Lane } from '../lanes/lane.ts';
import type { Card } from './card.ts';

/** Every time at which a card moved, oldest first. The board is still between two of them. */
export function momentsOf(cards: readonly Card[]): number[] {
  const times = cards.flatMap(({ stays }) => stays.map(({ at }) => at));
  return [...new Set(times)].sort((a, b) => a - b);
}

/** The cards as they stood at a moment, without what the log's moves cannot tell. */
export function cardsAt(cards: readonly Card[], moment: number): Card[] {
  const past = cards.map((card) => {
    const stays = card.stays.filter(({ at }) => at <= moment);
    const lane: Lane = stays.at(-1)?.lane ?? 'genesis';
    return { card, stays, lane };
  });
  const met = new Set(
    past
      .filter(({ lane }) => laneState(lane).meetsDependency)
      .map(({ card }) => card.missionKey + card.id),
  );
  return past.map(({ card, stays, lane }) => {
    const waitingFor = card.dependencies.filter((id) => !met.has(card.missionKey + id));
    return {
      ...card,
      lane,
      stays,
      waitingFor,
      isReady: laneState(lane).awaits === 'implementer' && waitingFor.length === 0,
      agent: stays.findLast((stay) => laneState(stay.lane).heldBy)?.actor,
      profile: undefined,
      subtasks: undefined,
      obstacle: undefined,
      marks: [],
      drops: {},
      menu: '',
    };
  });
}

/** What happened at exactly this moment. */
export function describeMoment(cards: readonly Card[], moment: number): string {
  const [first, ...others] = cards.flatMap(({ id, stays }) => {
    const stay = stays.findLast(({ at }) => at === moment);
    return stay ? `${stay.actor} moved ${id} to ${laneState(stay.lane).label}` : [];
  });
  return others.length > 0 ? `${first}, and ${others.length} more moved` : (first ?? '');
}
