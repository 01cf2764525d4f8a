import { laneState } from '../lanes/lane-states.ts';
import type { Lane } from '../lanes/lane.ts';
import { isTruthy } from '../text/values.ts';
import type { Fold } from './folds.ts';
import { EMPTY_LOG, type StatusLog } from './log-parser.ts';
import { printed } from './row-schemas.ts';
import {
  TEXT_SLOTS,
  type Annotation,
  type Delta,
  type RecordedVerdict,
  type Row,
  type Scalar,
  type TextSlot,
  type Transition,
} from './rows.ts';

/** A work package's state, spelled as in status.json. An absent slot differs from a null one. */
export interface Slots extends Partial<Record<TextSlot, Scalar>> {
  lane: Lane;
  actor: string;
  force_count: number;
  last_event_id: string | null;
  last_transition_at: string | null;
  shell_pid?: Scalar;
  review_result?: RecordedVerdict | null;
  subtasks?: Record<string, Lane>;
  notes?: Scalar[];
  tracker_refs?: Scalar[];
  review?: Record<string, string> | null;
}

export interface WorkPackageStatus {
  readonly slots: Readonly<Slots>;
  /** Sorted, whether or not they count. */
  readonly transitions: readonly Transition[];
  /** The transitions that count, in the order in which they apply. */
  readonly moves: readonly Transition[];
  /** In the order in which they apply. */
  readonly annotations: readonly Annotation[];
}

export interface MissionStatus {
  readonly log: StatusLog;
  readonly workPackages: ReadonlyMap<string, WorkPackageStatus>;
}

const EMPTY_STATUS: MissionStatus = { log: EMPTY_LOG, workPackages: new Map() };

export function byTimeAndId(a: Pick<Row, 'at' | 'id'>, b: Pick<Row, 'at' | 'id'>): number {
  if (a.at !== b.at) return a.at < b.at ? -1 : 1;
  return a.id < b.id ? -1 : Number(a.id > b.id);
}

/**
 * `earlier` must come from the same fold. If the log has only grown since, only the work packages
 * with new rows are folded again.
 */
export function reduce(log: StatusLog, fold: Fold, earlier = EMPTY_STATUS): MissionStatus {
  if (log === earlier.log) return earlier;
  const hasOnlyGrown =
    startsWith(log.transitions, earlier.log.transitions) &&
    startsWith(log.annotations, earlier.log.annotations);
  const known = hasOnlyGrown ? earlier : EMPTY_STATUS;
  const moves = Map.groupBy(distinctSince(known.log, log), (row) => row.workPackage);
  const notes = Map.groupBy(
    log.annotations.slice(known.log.annotations.length),
    (row) => row.workPackage,
  );
  const workPackages = new Map(known.workPackages);
  for (const id of new Set([...moves.keys(), ...notes.keys()])) {
    const before = workPackages.get(id);
    const transitions = merged(before?.transitions, moves.get(id));
    const annotations = merged(before?.annotations, notes.get(id));
    workPackages.set(id, reduceWorkPackage(transitions, annotations, fold));
  }
  return { log, workPackages };
}

/** The earliest and the latest transition, whether or not they count. */
export function extremesOf({ workPackages }: MissionStatus): {
  first: Transition | undefined;
  last: Transition | undefined;
} {
  const ends = [...workPackages.values()]
    .flatMap(({ transitions }) => [transitions[0], transitions.at(-1)])
    .filter((row) => row !== undefined)
    .sort(byTimeAndId);
  return { first: ends[0], last: ends.at(-1) };
}

function startsWith(rows: readonly Row[], start: readonly Row[]): boolean {
  return start.every((row, at) => row === rows[at]);
}

/** Of transitions with one id, only the first in the file counts. */
function distinctSince(earlier: StatusLog, { transitions }: StatusLog): Iterable<Transition> {
  const byId = new Map<string, Transition>();
  for (const row of transitions.slice(earlier.transitions.length)) {
    if (!byId.has(row.id)) byId.set(row.id, row);
  }
  for (const { id } of earlier.transitions) byId.delete(id);
  return byId.values();
}

function merged<T extends Row>(sorted: readonly T[] = [], added?: readonly T[]): readonly T[] {
  return added ? sorted.concat(added).sort(byTimeAndId) : sorted;
}

function reduceWorkPackage(
  sorted: readonly Transition[],
  annotations: readonly Annotation[],
  fold: Fold,
): WorkPackageStatus {
  const slots: Slots = {
    lane: 'uninitialized',
    actor: annotations[0]?.actor ?? '',
    force_count: 0,
    last_event_id: null,
    last_transition_at: null,
  };
  const moves: Transition[] = [];
  for (const move of fold.order(sorted)) {
    const last = moves.at(-1);
    if (!last || fold.accepts(move, last)) {
      moves.push(move);
      applyTransition(slots, move);
    } else if (fold.salvages(move)) {
      fillUnsetSlots(slots, move);
    }
  }
  // Every annotation applies after every transition, so an old one beats a newer claim.
  const trackerRefs = new Set<Scalar>();
  for (const { delta } of annotations) applyDelta(slots, delta, trackerRefs);
  if (slots.tracker_refs) slots.tracker_refs = [...trackerRefs];
  return { slots, transitions: sorted, moves, annotations };
}

function applyTransition(slots: Slots, move: Transition): void {
  slots.lane = move.to;
  slots.actor = move.actor;
  slots.last_transition_at = move.at;
  slots.last_event_id = move.id;
  if (move.force) slots.force_count++;
  if (move.claim) Object.assign(slots, move.claim);
  if (move.reviewResult || laneState(move.from).heldBy === 'reviewer') {
    slots.review_result = move.reviewResult;
  }
}

function fillUnsetSlots(slots: Slots, { claim, reviewResult }: Transition): void {
  Object.assign(slots, {
    ...claim,
    ...(reviewResult && { review_result: reviewResult }),
    ...slots,
  });
}

function applyDelta(slots: Slots, delta: Delta, trackerRefs: Set<Scalar>): void {
  if (isTruthy(delta.release_runtime_claim)) {
    slots.agent = slots.shell_pid = slots.shell_pid_created_at = null;
  }
  if (delta.shell_pid != null) slots.shell_pid = delta.shell_pid;
  for (const slot of TEXT_SLOTS) {
    const value = delta[slot];
    if (value != null && value !== '') slots[slot] = value;
  }
  if (delta.subtasks) Object.assign((slots.subtasks ??= {}), delta.subtasks);
  if (delta.note != null) (slots.notes ??= []).push(delta.note);
  if (delta.tracker_refs_replace) trackerRefs.clear();
  const refs = delta.tracker_refs_replace ?? delta.tracker_refs;
  if (refs) {
    slots.tracker_refs ??= [];
    for (const ref of refs) trackerRefs.add(ref);
  }
  if (delta.review) {
    const fields = Object.entries(delta.review).map(
      ([key, value]) => [key, printed(value)] as const,
    );
    slots.review = fields.some(([, value]) => value !== '') ? Object.fromEntries(fields) : null;
  }
}
