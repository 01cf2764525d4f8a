import { ACTIONS } from '../actions/action-table.ts';
import { legalActions } from '../actions/offers.ts';
import type { Mission } from '../missions/mission.ts';
import { holderOf, type WorkPackage } from '../missions/work-package.ts';
import type { Decision } from '../next-step/decision.ts';
import { placeOf } from '../problem.ts';
import { excerpt } from '../text/wording.ts';
import type { WorkPackageTexts } from './prompt.ts';

// What the language model tools answer. A model pays for every word, so empty values are left out.

const MOST_ITEMS = 30;
const MOST_CHARACTERS = 20_000;
const LAST_MOVES = 5;

export function missionResult({ ref, meta, progress, workPackages }: Mission): object {
  const lanes = Map.groupBy(workPackages.values(), ({ lane }) => lane);
  return {
    ...ref,
    title: excerpt(meta.title),
    progress,
    lanes: Object.fromEntries(lanes.entries().map(([lane, { length }]) => [lane, length])),
  };
}

export function cardResult(workPackage: WorkPackage): object {
  const { id, title, lane, waitingFor } = workPackage;
  return {
    id,
    title: excerpt(title),
    lane,
    heldBy: holderOf(workPackage) ?? undefined,
    waitsFor: orNothing(waitingFor),
  };
}

export function workPackageResult(workPackage: WorkPackage, texts: WorkPackageTexts): object {
  const { subtasks, moves } = workPackage;
  return {
    ...cardResult(workPackage),
    subtasks: orNothing(subtasks) && Object.fromEntries(subtasks.map(({ id, done }) => [id, done])),
    actions: legalActions(workPackage).filter((id) => !ACTIONS[id].forces),
    lastMoves: moves
      .slice(-LAST_MOVES)
      .map(({ at, actor, to, reason }) => ({ at, actor, to, reason: excerpt(reason ?? '', 200) })),
    latestFeedback: shortened(texts.feedback),
    text: shortened(texts.file),
  };
}

export function decisionResult(decision: Decision): object {
  const { ref, kind, step, action, workPackage, reason, question, guardFailures } = decision;
  const failures = guardFailures.map((failure) => `${placeOf(failure)}: ${failure.message}`);
  return {
    ...ref,
    kind,
    step,
    action,
    workPackage,
    reason,
    options: orNothing(question?.options ?? []),
    guardFailures: orNothing(firstOf(failures)),
  };
}

/** The start of a long list, and how much of it is missing. */
export function firstOf<T>(items: readonly T[]): (T | string)[] {
  const rest = items.length - MOST_ITEMS;
  return [...items.slice(0, MOST_ITEMS), ...(rest > 0 ? [`and ${rest} more`] : [])];
}

function shortened(text: string | undefined): string | undefined {
  return text && text.length > MOST_CHARACTERS
    ? `${text.slice(0, MOST_CHARACTERS).toWellFormed()}\n[Cut short. Read the file for the rest.]`
    : text;
}

function orNothing<T>(items: readonly T[]): readonly T[] | undefined {
  return items.length > 0 ? items : undefined;
}
