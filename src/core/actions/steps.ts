import { laneState } from '../lanes/lane-states.ts';
import type { BoardLane, Lane, ReviewResult } from '../lanes/lane.ts';
import { isClaim, isSendBack, type Move } from '../lanes/transitions.ts';
import { subtaskMark } from '../missions/work-package.ts';
import type { Delta } from '../status-log/rows.ts';
import type { Action } from './action-table.ts';
import { bindingFor, keeperOf } from './holder.ts';
import type { Situation } from './situation.ts';

export interface MoveStep extends Move {
  readonly actor: string;
  readonly force: boolean;
  readonly reason: string;
  readonly reviewRef: string | null;
  readonly reviewResult: ReviewResult | undefined;
  readonly evidence: { readonly review: ReviewResult } | null;
}

export interface NoteStep {
  readonly actor: string;
  readonly delta: Delta;
}

/** A row before it has its time, id and stamps. */
export type Step = MoveStep | NoteStep;

// The CLI passes over these two when it looks for feedback. Any other text must name a file.
const REVIEW_CLAIM = 'action-review-claim';
const FORCE_OVERRIDE = 'force-override';

/** The rows for a move that has passed its gates. `pointer` names its feedback, if it has any. */
export function stepsFor(
  action: Action,
  situation: Situation,
  pointer: string | undefined,
): Step[] {
  const { workPackage, request, facts, target } = situation;
  // With feedback, the named actor is the reviewer. Otherwise it may be the next implementer.
  const takesOver = laneState(target).heldBy === 'implementer' && !pointer;
  const person = takesOver ? facts.person : situation.actor;
  const isPlainClaim = isClaim({ from: workPackage.lane, to: target });
  const chosen = takesOver ? request.actor : undefined;
  const implementer = chosen || (isPlainClaim ? person : (keeperOf(workPackage) ?? person));

  const route = routeOf(action, workPackage.lane, target);
  const moves = route.map((move): MoveStep => {
    const actor = laneState(move.to).heldBy === 'implementer' ? implementer : person;
    const isLast = move.to === target;
    const given = isLast && (pointer ? `Changes requested: ${pointer}` : situation.text);
    const reason = given || `move-task: ${move.from} -> ${move.to}`;
    return {
      ...move,
      actor,
      force: action.forces === true || !laneState(move.from).exits[move.to],
      reason: actor === person ? reason : `${reason} (by ${person})`,
      ...reviewFields(move, person, isLast ? pointer : undefined, situation),
    };
  });
  const delta = closingDelta(route, situation, { implementer, reviewer: person });
  return delta ? [...moves, { actor: moves.at(-1)?.actor ?? person, delta }] : moves;
}

function routeOf({ via, forces }: Action, from: Lane, to: BoardLane): Move[] {
  const isDirect = forces || !via || laneState(from).exits[to];
  return isDirect
    ? [{ from, to }]
    : [
        { from, to: via },
        { from: via, to },
      ];
}

function reviewFields(
  move: Move,
  reviewer: string,
  pointer: string | undefined,
  { workPackage, text, facts }: Situation,
): Pick<MoveStep, 'reviewRef' | 'reviewResult' | 'evidence'> {
  const from = laneState(move.from);
  const to = laneState(move.to);
  const day = new Date(facts.now).toISOString().slice(0, 10).replaceAll('-', '');
  const review = {
    reviewer,
    verdict: to.meetsDependency ? 'approved' : 'changes_requested',
    reference: pointer ?? text ?? `auto-approval:${workPackage.id}:${day}`,
  };
  // The CLI refuses to approve later if a review ended with no verdict, and to merge while the
  // last verdict is a rejection.
  const isVerdict =
    from.heldBy === 'reviewer' ||
    pointer !== undefined ||
    (to.meetsDependency && !from.meetsDependency);
  const claimsReview = to.heldBy === 'reviewer' ? REVIEW_CLAIM : null;
  const marker =
    from.awaits === 'reviewer' && to.heldBy === 'implementer' ? FORCE_OVERRIDE : claimsReview;
  return {
    reviewRef: pointer ?? marker,
    reviewResult: isVerdict ? review : undefined,
    evidence: to.meetsDependency ? { review } : null,
  };
}

function closingDelta(
  route: readonly Move[],
  { workPackage, request, target }: Situation,
  actors: { readonly implementer: string; readonly reviewer: string },
): Delta | undefined {
  const { heldBy, awaits, meetsDependency } = laneState(target);
  if (heldBy) return bindingFor(workPackage, actors[heldBy], heldBy, request.profile);
  if (awaits === 'implementer') {
    const reopened = workPackage.subtasks.map(({ id }) => [id, subtaskMark(false)] as const);
    return {
      release_runtime_claim: true,
      review: { actor: '', at: '', reason: '', wp_id: '' },
      ...(route.some(isSendBack) &&
        reopened.length > 0 && { subtasks: Object.fromEntries(reopened) }),
    };
  }
  // `accept` needs every approved work package to have an agent.
  const namesReviewer = meetsDependency && (route.length > 1 || !workPackage.slots.agent);
  return namesReviewer ? bindingFor(workPackage, actors.reviewer, 'reviewer') : undefined;
}
