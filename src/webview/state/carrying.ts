import { signal } from '@preact/signals';
import { dropOf, type Card } from '../../core/board/card.ts';
import type { BoardLane } from '../../core/lanes/lane.ts';
import { announcement } from './board.ts';
import { host, seen } from './host.ts';
import { selectedCards, selection } from './selection.ts';

/** The cards in hand, by mouse or by keyboard, as they were when picked up. */
export const carried = signal<readonly Card[]>();
/** The lane that they are over. */
export const target = signal<BoardLane>();
/** Why the last drop did nothing. */
export const refusal = signal<string>();
/** The cards whose action is under way. */
export const pending = signal<ReadonlySet<string>>(new Set());

/** A selected card takes the other selected cards along. */
export function companyOf(card: Card): readonly Card[] {
  return selection.value.has(card.key) ? selectedCards.value : [card];
}

export function pickUp(cards: readonly Card[]): void {
  refusal.value = undefined;
  carried.value = cards;
}

export function letGo(): void {
  carried.value = target.value = undefined;
}

export async function dropInto(lane: BoardLane, cards: readonly Card[]): Promise<void> {
  const drop = dropOf(cards, lane);
  if (!drop) return;
  if ('whyNot' in drop) {
    refusal.value = drop.whyNot;
    return;
  }
  const keys = new Set(cards.map(({ key }) => key));
  pending.value = pending.value.union(keys);
  try {
    const reasons = await host.drop({ cards: cards.map(seen), lane });
    if (reasons.length > 0) announcement.value = reasons.join(' ');
  } finally {
    pending.value = pending.value.difference(keys);
  }
}

/** What a lane says while cards are in hand. Undefined for the lane that they are in. */
export function hintFor(
  cards: readonly Card[],
  lane: BoardLane,
): { isLegal: boolean; text: string } | undefined {
  const drop = dropOf(cards, lane);
  if (!drop) return undefined;
  return 'whyNot' in drop
    ? { isLegal: false, text: drop.whyNot }
    : { isLegal: true, text: drop.actions.join(' / ') };
}
