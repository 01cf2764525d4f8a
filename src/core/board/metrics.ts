import { laneState } from '../lanes/lane-states.ts';
import type { Card, Stay } from './card.ts';
import { spansOf } from './timeline.ts';

/** In milliseconds. */
export interface Durations {
  readonly count: number;
  readonly median: number;
  readonly longest: number;
}

export interface FirstPass {
  readonly agent: string;
  /** Its work packages that have had a verdict, and those among them never sent back. */
  readonly reviewed: number;
  readonly passed: number;
}

export interface Metrics {
  /** From first being taken on until first approved. */
  readonly timeToApproval: Durations | undefined;
  /** Each wait for a reviewer, those still going on included. */
  readonly waitForReview: Durations | undefined;
  /** Busiest first. */
  readonly firstPass: readonly FirstPass[];
}

const isApproved = ({ lane }: Stay): boolean => laneState(lane).meetsDependency;

export function metricsOf(cards: readonly Card[], now: number): Metrics {
  const waits = cards
    .flatMap((card) => spansOf(card, now))
    .filter(({ lane }) => laneState(lane).awaits === 'reviewer');
  const verdicts = Map.groupBy(cards.flatMap(verdictOn), ({ agent }) => agent);
  return {
    timeToApproval: summarize(cards.flatMap(timeToApproval)),
    waitForReview: summarize(waits.map(({ at, until }) => until - at)),
    firstPass: [...verdicts]
      .map(([agent, own]) => ({
        agent,
        reviewed: own.length,
        passed: own.filter(({ hasPassed }) => hasPassed).length,
      }))
      .sort((a, b) => b.reviewed - a.reviewed || a.agent.localeCompare(b.agent)),
  };
}

function timeToApproval({ stays }: Card): number[] {
  const begun = stays.find(({ lane }) => laneState(lane).heldBy === 'implementer');
  const approved = begun && stays.slice(stays.indexOf(begun)).find(isApproved);
  return approved ? [approved.at - begun.at] : [];
}

/** It counts for whoever did the work that got the first verdict. */
function verdictOn({ stays }: Card): { agent: string; hasPassed: boolean }[] {
  const first = stays.findIndex((stay) => stay.isSendBack || isApproved(stay));
  const before = stays.slice(0, Math.max(first, 0));
  if (!before.some(({ lane }) => laneState(lane).heldBy)) return [];
  const agent = before.findLast(({ namesImplementer }) => namesImplementer)?.actor ?? 'unnamed';
  return [{ agent, hasPassed: !stays.some(({ isSendBack }) => isSendBack) }];
}

function summarize(durations: readonly number[]): Durations | undefined {
  const sorted = durations.toSorted((a, b) => a - b);
  const count = sorted.length;
  const [below, above, longest] = [sorted[(count - 1) >> 1], sorted[count >> 1], sorted.at(-1)];
  if (longest === undefined) return undefined;
  return { count, median: ((below ?? 0) + (above ?? 0)) / 2, longest };
}
