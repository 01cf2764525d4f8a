import { laneState } from '../lanes/lane-states.ts';
import { isSendBack } from '../lanes/transitions.ts';
import { splitAgent } from '../missions/assignment.ts';
import { executionLaneOf, LANES_FILE } from '../missions/execution-lanes.ts';
import { reviewCycleOf } from '../missions/review-cycles.ts';
import { holderOf, type WorkPackage } from '../missions/work-package.ts';
import { implementerOf } from '../status-log/implementer.ts';
import { isSafeSegment } from '../text/values.ts';
import { excerpt, listed } from '../text/wording.ts';
import { refusal, type Refusal } from './request.ts';
import type { Situation } from './situation.ts';

/** Judges from the work package alone, so views can tell beforehand. Returns why not. */
export type Precondition = (workPackage: WorkPackage) => string | undefined;

/** Judges under the lock, with the facts. */
export type Gate = (situation: Situation) => Refusal | undefined;

export const dependenciesMet: Precondition = ({ id, waitingFor }) =>
  waitingFor.length > 0
    ? `${id} waits for ${excerpt(listed(waitingFor))}, which must be approved first.`
    : undefined;

export const subtasksDone: Precondition = ({ id, subtasks }) => {
  const open = subtasks.filter(({ done }) => !done).map((subtask) => subtask.id);
  return open.length > 0
    ? `${id} has open subtasks: ${excerpt(listed(open))}. Mark them done first.`
    : undefined;
};

export const hasSubtasks: Precondition = ({ id, subtasks }) =>
  subtasks.length > 0 ? undefined : `${id} has no subtasks.`;

export const feedbackCanBeLinked: Precondition = (workPackage) => {
  const names = [workPackage.ref.mission, reviewCycleOf(workPackage, 1).stem];
  const unsafe = names.find((name) => !isSafeSegment(name));
  return (
    unsafe &&
    `Spec Kitty cannot link feedback to "${excerpt(unsafe)}". Rename it with only letters A to Z, digits, "-" and "_".`
  );
};

export const workIsCommitted: Gate = ({ workPackage: { id }, facts: { lane }, request }) => {
  if (!lane?.work) {
    return confirm(request, `${id} has no lane branch, so its commits cannot be checked.`);
  }
  const { hasCommits, isOffBranch, uncommitted, unfinishedOperation } = lane.work;
  if (unfinishedOperation) {
    return refusal(
      `The worktree of ${id} is in the middle of a ${unfinishedOperation}. Finish or abort it first.`,
    );
  }
  if (isOffBranch) {
    return refusal(`The worktree of ${id} is not on ${lane.branch}. Switch it back first.`);
  }
  if (uncommitted.length > 0) {
    return refusal(
      `The worktree of ${id} has uncommitted changes: ${excerpt(listed(uncommitted))}. Commit or discard them first.`,
    );
  }
  return hasCommits
    ? undefined
    : refusal(
        `${lane.branch} has no commits of its own. Commit the work on ${id} there first, or force the move if it is merged already.`,
      );
};

export const notOwnWork: Gate = ({ workPackage: { id, moves }, actor, request }) => {
  const taken = moves.findLast(
    (move) => laneState(move.to).heldBy === 'implementer' && !isSendBack(move),
  );
  const isOwn = [implementerOf(moves), taken?.actor].some((other) => isSameActor(other, actor));
  return isOwn
    ? confirm(request, `${actor} implemented ${id}, so this would be a self-review.`)
    : undefined;
};

export const approvalCanBeStamped: Gate = ({
  release,
  mission,
  workPackage: { id },
  request,
  facts,
  target,
}) => {
  if (laneState(target).awaits !== 'merge') return undefined;
  if (request.seenCommit && facts.lane && request.seenCommit !== facts.lane.head) {
    return refusal(
      `The lane of ${id} has moved since you looked at it. Review the new changes first.`,
    );
  }
  const branch = executionLaneOf(mission.lanePlan, id)?.code?.branch;
  const unreadable = mission.lanePlan?.faults.length ? LANES_FILE : !facts.lane && branch;
  return release.isFourOrLater && unreadable
    ? refusal(
        `An approval must name the commit that was reviewed, and ${unreadable} cannot be read. Fetch or restore it first.`,
        { leftToCli: true },
      )
    : undefined;
};

export const laneIsMerged: Gate = ({
  mission,
  workPackage: { id },
  facts: { lane },
  request,
  text,
}) => {
  if (lane?.isMerged) return undefined;
  const target = mission.meta.targetBranch ?? 'the target branch';
  const doubt = lane
    ? `${lane.branch} is not merged into ${target}.`
    : `${id} has no lane branch, so its merge into ${target} cannot be checked.`;
  return (
    confirm(request, doubt) ??
    (text ? undefined : refusal(`${doubt} Give a reason for marking it done.`, { needs: 'text' }))
  );
};

export const notAnothersReview: Gate = ({ workPackage, actor, facts, request, target }) => {
  const reviewer = laneState(workPackage.lane).heldBy === 'reviewer' ? holderOf(workPackage) : null;
  // On a move back into work, a named actor may be the new implementer and not the one who acts.
  const acting = laneState(target).heldBy === 'implementer' ? [actor, facts.person] : [actor];
  return reviewer && !acting.some((name) => isSameActor(reviewer, name))
    ? confirm(request, `${excerpt(reviewer)} is reviewing ${workPackage.id}.`)
    : undefined;
};

function confirm(
  { confirmed }: { readonly confirmed?: boolean },
  doubt: string,
): Refusal | undefined {
  return confirmed ? undefined : refusal(doubt, { needs: 'confirmation' });
}

function isSameActor(a: string | null | undefined, b: string): boolean {
  return a === b || (!!a && splitAgent(a).tool === splitAgent(b).tool);
}
