import { laneState } from '../lanes/lane-states.ts';
import { executionLaneOf, type ExecutionLane } from '../missions/execution-lanes.ts';
import type { Mark } from '../missions/marks.ts';
import type { Mission } from '../missions/mission.ts';
import type { WorkPackage } from '../missions/work-package.ts';
import type { ProjectSettings } from '../projects/settings.ts';
import { slotText } from '../status-log/rows.ts';
import { instantOf } from '../text/time.ts';
import { duration } from '../text/wording.ts';

const MINUTE = 60_000;
const WORK_STALLS_AFTER = 10 * MINUTE;

/** When a work package will have stalled, unless git or its process shows otherwise. */
export interface Deadline {
  /** Its last sign of life, in milliseconds since the epoch. */
  readonly since: number;
  /** The milliseconds of silence that make a stall. */
  readonly patience: number;
  /** For work, as opposed to a review: where its commits go. */
  readonly work?: {
    readonly lane: ExecutionLane;
    readonly worktree: string;
    readonly commit: string;
  };
  /** The process that has it in hand. */
  readonly process: { readonly pid: number; readonly start: string | null } | undefined;
}

export function deadlineOf(
  workPackage: WorkPackage,
  mission: Mission,
  { reviewStallMinutes }: ProjectSettings,
): Deadline | undefined {
  const { id, lane, moves, annotations } = workPackage;
  const { stalls } = laneState(lane);
  const move = moves.at(-1);
  if (!stalls || !move) return undefined;
  const movedAt = instantOf(move.at);
  if (stalls === 'review') {
    if (movedAt === undefined) return undefined;
    // A process that was recorded earlier is the implementer's.
    const isReviewers = annotations.some(({ at, delta }) => delta.shell_pid && at >= move.at);
    return {
      since: movedAt,
      // Whole minutes must exceed the threshold.
      patience: (Math.floor(reviewStallMinutes) + 1) * MINUTE,
      process: isReviewers ? processOf(workPackage) : undefined,
    };
  }
  const executionLane = executionLaneOf(mission.lanePlan, id);
  const tip = mission.laneTips.get(executionLane?.id ?? '');
  if (!executionLane?.code || !tip) return undefined;
  return {
    // Work that was sent back a moment ago has only old commits, and has not stalled.
    since: Math.max(tip.committedAt, movedAt ?? 0),
    patience: WORK_STALLS_AFTER,
    work: { lane: executionLane, worktree: executionLane.code.worktree, commit: tip.commit },
    process: processOf(workPackage),
  };
}

function processOf({ slots }: WorkPackage): Deadline['process'] {
  const pid = Number(slots.shell_pid);
  return pid > 0 ? { pid, start: slotText(slots.shell_pid_created_at) } : undefined;
}

export function stallMark({ since, work }: Deadline, now: number): Mark {
  // A card keeps this text while nothing changes, so it must stay true.
  const silence = `at least ${duration(now - since)}`;
  return {
    icon: 'watch',
    label: 'Stalled',
    detail: work
      ? `Nothing has been committed for ${silence}.`
      : `The review has had no verdict for ${silence}.`,
    tone: 'warning',
  };
}

/** Whether it counts as approved although its last review asked for changes. */
export function hasStaleVerdict({ lane, slots }: WorkPackage): boolean {
  return laneState(lane).meetsDependency && slots.review_result?.verdict === 'changes_requested';
}

export function verdictMark(workPackage: WorkPackage): Mark | undefined {
  const { label, meetsDependency } = laneState(workPackage.lane);
  if (hasStaleVerdict(workPackage)) {
    const detail = `It is ${label}, but its last recorded review asked for changes.`;
    return { icon: 'warning', label: 'Stale verdict', detail, tone: 'warning' };
  }
  if (!meetsDependency || workPackage.slots.review_result !== null) return undefined;
  const detail = `It is ${label}, but its last review ended with no verdict in the log.`;
  return { icon: 'question', label: 'No verdict', detail, tone: 'information' };
}
