import type { MissionRef } from '../missions/refs.ts';
import type { Decision } from '../next-step/decision.ts';
import type { Card } from './card.ts';

/** What a board shows: one mission, or every unfinished one. */
export type Scope = MissionRef | 'unfinished';

export interface MissionHeading {
  readonly key: string;
  readonly ref: MissionRef;
  readonly title: string;
  readonly progress: number;
  readonly mayBeOutOfDate: boolean;
}

export type Advice = Pick<Decision, 'kind' | 'step' | 'steps' | 'reason' | 'guardFailures'>;

/** Everything on the page that is not a card. */
export interface Frame {
  readonly scope: Scope;
  /** In the order in which their cards are shown. */
  readonly missions: readonly MissionHeading[];
  readonly isTrusted: boolean;
  /** Only for a single mission. */
  readonly advice?: Advice;
}

/** What has changed since the page was last told. */
export interface Patch {
  readonly frame?: Frame;
  readonly cards: readonly Card[];
  readonly removed: readonly string[];
}

/** Remembers what one page has been sent. */
export class Patcher {
  #frame = '';
  #cards = new Map<string, Card>();

  /** Undefined when the page is up to date. */
  patchTo(frame: Frame, cards: readonly Card[]): Patch | undefined {
    const [sentFrame, sent] = [this.#frame, this.#cards];
    this.#frame = JSON.stringify(frame);
    this.#cards = new Map(cards.map((card) => [card.key, card]));
    const changed = cards.filter((card) => {
      const before = sent.get(card.key);
      return before !== card && (!before || !looksTheSame(before, card));
    });
    const removed = [...sent.keys()].filter((key) => !this.#cards.has(key));
    if (this.#frame !== sentFrame) return { frame, cards: changed, removed };
    return changed.length + removed.length > 0 ? { cards: changed, removed } : undefined;
  }
}

function looksTheSame({ stays: before, ...earlier }: Card, { stays, ...later }: Card): boolean {
  const isSameJson = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
  return isSameJson(earlier, later) && (before === stays || isSameJson(before, stays));
}
