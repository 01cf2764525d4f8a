import { laneState } from '../lanes/lane-states.ts';
import type { Card, Stay } from './card.ts';
import { momentsOf } from './replay.ts';

export interface Span extends Stay {
  readonly until: number;
}

/** A card's stays with their ends. Work that is over takes no more time. */
export function spansOf({ stays }: Card, now: number): Span[] {
  return stays.map((stay, index) => ({
    ...stay,
    until:
      stays[index + 1]?.at ?? (laneState(stay.lane).isTerminal ? stay.at : Math.max(now, stay.at)),
  }));
}

/** Maps times to places from 0 to 1. */
export interface TimeScale {
  readonly placeOf: (time: number) => number;
  readonly timeAt: (place: number) => number;
  /** The quiet stretches that are drawn shorter than they were. */
  readonly folds: readonly { readonly at: number; readonly until: number }[];
}

const HOUR = 3_600_000;
const WIDEST_GAP = 0.07;
/** Without this, the instant between two rows of one write could fill an otherwise quiet axis. */
const LEAST_BUSY = HOUR / 12;

/** Missions are bursts of minutes between nights and weeks of nothing, so long gaps are folded. */
export function timeScale(cards: readonly Card[], now: number): TimeScale {
  const times = momentsOf(cards);
  const isOpen = cards.some(({ stays }) => !laneState(stays.at(-1)?.lane ?? 'genesis').isTerminal);
  if (times.length === 0 || (isOpen && now > (times.at(-1) ?? 0))) times.push(now);
  const gaps = times.slice(1).map((until, index) => ({ at: times[index] ?? 0, until }));
  const lengths = gaps.map(({ at, until }) => until - at);
  const limit = longestUnfolded(lengths);
  const busy = lengths.reduce((sum, length) => sum + (length > limit ? 0 : length), 0);
  const folded = Math.min(limit, WIDEST_GAP * 2 * Math.max(busy, LEAST_BUSY));

  let total = 0;
  const offsets = [0, ...lengths.map((length) => (total += length > limit ? folded : length))];
  const places = offsets.map((offset) => offset / (total || 1));
  return {
    placeOf: (time) => interpolate(times, places, time),
    timeAt: (place) => interpolate(places, times, place),
    folds: gaps.filter(({ at, until }) => until - at > limit),
  };
}

/** The length at which a gap fills its share of the folded axis, but at least an hour. */
function longestUnfolded(lengths: readonly number[]): number {
  let limit = Infinity;
  for (let round = 0; round < 50; round++) {
    const total = lengths.reduce((sum, length) => sum + Math.min(length, limit), 0);
    limit = Math.max(HOUR, total * WIDEST_GAP);
  }
  return limit;
}

function interpolate(from: readonly number[], to: readonly number[], value: number): number {
  let [low, high] = [0, from.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((from[middle] ?? 0) <= value) low = middle;
    else high = middle;
  }
  const [start = 0, end = 0, first = 0, last = 0] = [from[low], from[high], to[low], to[high]];
  const share = end > start ? Math.min(1, Math.max(0, (value - start) / (end - start))) : 0;
  return first + share * (last - first);
}
