import { laneState } from '../lanes/lane-states.ts';
import type { Lane } from '../lanes/lane.ts';
import type { Slots, WorkPackageStatus } from '../status-log/reducer.ts';
import type { Annotation, Transition } from '../status-log/rows.ts';
import { resolveAssignment, type AgentAssignment } from './assignment.ts';
import type { WorkPackageRef } from './refs.ts';
import type { TaskBox } from './task-boxes.ts';
import type { WorkPackageFile } from './work-package-file.ts';

export interface Subtask {
  readonly id: string;
  readonly done: boolean;
}

export interface WorkPackage {
  readonly ref: WorkPackageRef;
  readonly id: string;
  readonly title: string;
  readonly lane: Lane;
  /** Undefined when only the log knows this work package. */
  readonly file: WorkPackageFile | undefined;
  readonly dependencies: readonly string[];
  /** The dependencies that are not met yet. */
  readonly waitingFor: readonly string[];
  readonly subtasks: readonly Subtask[];
  readonly assignment: AgentAssignment;
  /** The log's state for it. Empty when the log has none. */
  readonly slots: Readonly<Partial<Slots>>;
  /** The transitions that count, oldest first. The last one put it in its lane. */
  readonly moves: readonly Transition[];
  readonly annotations: readonly Annotation[];
}

export interface WorkPackageSource {
  readonly ref: WorkPackageRef;
  readonly file: WorkPackageFile | undefined;
  readonly status: WorkPackageStatus | undefined;
  /** Only in projects from before subtasks were logged. */
  readonly boxes: readonly TaskBox[] | undefined;
  readonly laneOf: (id: string) => Lane;
}

export function assembleWorkPackage({
  ref,
  file,
  status,
  boxes,
  laneOf,
}: WorkPackageSource): WorkPackage {
  const slots: Partial<Slots> = status?.slots ?? {};
  const dependencies = file?.dependencies ?? [];
  const roster = boxes?.length
    ? [...new Map(boxes.map((box) => [box.id, box])).values()]
    : (file?.subtasks ?? []).map((id) => ({ id, done: false }));
  return {
    ref,
    id: ref.workPackage,
    title: file?.title ?? ref.workPackage,
    lane: laneOf(ref.workPackage),
    file,
    dependencies,
    waitingFor: dependencies.filter((id) => !laneState(laneOf(id)).meetsDependency),
    subtasks: roster.map(({ id, done }) => {
      const mark = slots.subtasks?.[id];
      return { id, done: mark ? mark === subtaskMark(true) : done };
    }),
    assignment: resolveAssignment(
      'agent' in slots ? slots.agent : file?.authored.agent,
      file?.authored,
    ),
    slots,
    moves: status?.moves ?? [],
    annotations: status?.annotations ?? [],
  };
}

/** How the log spells a subtask's state. */
export function subtaskMark(done: boolean): Lane {
  return done ? 'done' : 'planned';
}

/** Whether it can be claimed now. */
export function isReady({ lane, waitingFor }: WorkPackage): boolean {
  return laneState(lane).awaits === 'implementer' && waitingFor.length === 0;
}

export function isBeingImplemented({ lane }: WorkPackage): boolean {
  return laneState(lane).heldBy === 'implementer';
}

export function awaitsReviewer({ lane }: WorkPackage): boolean {
  return laneState(lane).awaits === 'reviewer';
}

/** Who has it in hand. The CLI lets only this actor resume it. */
export function holderOf({ lane, moves }: WorkPackage): string | null {
  return (laneState(lane).heldBy && moves.at(-1)?.actor) || null;
}
