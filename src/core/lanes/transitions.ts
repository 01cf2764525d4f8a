import { actorNamed, reasonGiven } from './guards.ts';
import { laneState } from './lane-states.ts';
import { parseLane, type Lane, type TransitionContext } from './lane.ts';

export interface Move {
  readonly from: Lane;
  readonly to: Lane;
}

/** Why the state machine refuses a move, or nothing when it allows it. */
export function refuseTransition(
  fromName: string,
  toName: string,
  context: TransitionContext,
): string | undefined {
  const from = parseLane(fromName);
  const to = parseLane(toName);
  if (!from || !to) return `"${from ? toName : fromName}" is not a lane.`;
  const move = `${laneState(from).label} to ${laneState(to).label}`;
  const guard = context.force ? forceGuard : laneState(from).exits[to];
  if (!guard || to === 'genesis') return `There is no move from ${move}.`;
  const lacking = guard(context);
  return lacking && `Moving from ${move} needs ${lacking}.`;
}

function forceGuard(context: TransitionContext): string | undefined {
  return actorNamed(context) ?? reasonGiven(context);
}

/** The one move whose metadata names the agent and its process. */
export function isClaim({ from, to }: Move): boolean {
  return from === 'planned' && to === 'claimed';
}

/** Work that had been submitted goes back to be done again. */
export function isSendBack({ from, to }: Move): boolean {
  const { heldBy, awaits } = laneState(to);
  return laneState(from).progressBucket === 'review' && (heldBy ?? awaits) === 'implementer';
}

/** A reviewer's send-back, which wins over a forward move with the same timestamp. */
export function isRollback(move: Move & { readonly reviewRef: string | null }): boolean {
  const fromReview =
    move.from === 'in_review' || (move.from === 'for_review' && move.reviewRef !== null);
  return fromReview && isSendBack(move);
}

/** Before Spec Kitty 4.0, only a send-back straight into work counts as a rollback. */
export function isRollbackIntoWork(move: Move & { readonly reviewRef: string | null }): boolean {
  return move.to === 'in_progress' && isRollback(move);
}

export function isApproval({ to }: Move): boolean {
  return to === 'approved';
}

export function leavesApproval({ from, to }: Move): boolean {
  return from === 'approved' && to !== from;
}

export function isCancellation({ to }: Move): boolean {
  return to === 'canceled';
}
