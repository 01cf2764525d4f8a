import { laneState } from '../lanes/lane-states.ts';
import type { Lane } from '../lanes/lane.ts';
import { refuseTransition } from '../lanes/transitions.ts';
import { logPath, type Mission } from '../missions/mission.ts';
import { renderReviewCycle, reviewCycleOf } from '../missions/review-cycles.ts';
import { subtaskMark, type WorkPackage } from '../missions/work-package.ts';
import type { Release } from '../projects/version.ts';
import { EMPTY_LOG, parseLog } from '../status-log/log-parser.ts';
import { reduce } from '../status-log/reducer.ts';
import { excerpt, listed } from '../text/wording.ts';
import { ACTIONS, isActionId, type Action } from './action-table.ts';
import { notAnothersReview } from './gates.ts';
import { renderRows } from './new-rows.ts';
import { whyNot } from './offers.ts';
import { refusal, type ActionRequest, type Refusal } from './request.ts';
import type { Facts, Situation } from './situation.ts';
import { stepsFor, type Step } from './steps.ts';

/** The fresh state that a request is judged against. */
export interface Subject {
  readonly release: Release;
  readonly mission: Mission;
  readonly workPackage: WorkPackage;
}

/** What to write for an accepted request. */
export interface Plan {
  readonly ok: true;
  readonly workPackage: string;
  /** The lane afterwards. */
  readonly lane: Lane;
  readonly rows: string;
  /** Of its transitions. */
  readonly eventIds: readonly string[];
  /** Its path is relative to the mission's folder. */
  readonly reviewCycle?: { readonly path: string; readonly text: string };
}

/** The one path that every action takes: from state, request and facts to rows or a refusal. */
export function decide(subject: Subject, request: ActionRequest, facts: Facts): Plan | Refusal {
  const { workPackage } = subject;
  const { id, lane, moves } = workPackage;
  if (!isActionId(request.action)) {
    return refusal(`There is no action "${excerpt(request.action)}".`);
  }
  const last = moves.at(-1);
  if (request.seenEventId !== undefined && last && request.seenEventId !== last.id) {
    return refusal(
      `${excerpt(last.actor)} moved ${id} to ${laneState(lane).label} in the meantime. Look at it again first.`,
    );
  }
  const reason = whyNot(request.action, workPackage);
  if (reason) return refusal(reason);

  const action = ACTIONS[request.action];
  const actor = request.actor || facts.person;
  if (action.to.length === 0) return markSubtasks(subject, request.subtasks ?? {}, actor, facts);
  const wanted = request.lane ?? (action.forces ? undefined : action.to[0]);
  const target = action.to.find((other) => other === wanted && other !== lane);
  if (!target) {
    return refusal(
      `${action.title} needs one of these lanes: ${action.to.filter((other) => other !== lane).join(', ')}.`,
    );
  }
  return move(action, {
    ...subject,
    request,
    facts,
    target,
    actor,
    text: request.text?.trim() || undefined,
  });
}

/** Stamps steps as rows, and makes sure that folding them has the intended effect. */
export function planSteps(
  { release, mission, workPackage }: Subject,
  steps: readonly Step[],
  facts: Facts,
): Plan | Refusal {
  const { id } = workPackage;
  const target = steps.findLast((step) => 'to' in step)?.to;
  const rows = renderRows(steps, mission, id, facts);
  const own = mission.status.workPackages.get(id)?.transitions ?? [];
  const after = parseLog(rows ?? '', { ...EMPTY_LOG, transitions: own });
  if (after.faults.length > 0) return refusal('The text is too long for the log. Shorten it.');
  const landed = reduce(after, release.fold).workPackages.get(id)?.slots.lane;
  if (rows === undefined || (target && landed !== target)) {
    return refusal(
      `A new row would not count, because the times of ${id} in ${logPath(mission)} are out of order or not times at all. Mend their "at" values first.`,
      { leftToCli: true },
    );
  }
  const eventIds = after.transitions.slice(own.length).map((row) => row.id);
  return { ok: true, workPackage: id, lane: target ?? workPackage.lane, rows, eventIds };
}

function move(action: Action, situation: Situation): Plan | Refusal {
  const { workPackage, request, facts, text, actor } = situation;
  if (action.text && !text) {
    return refusal(`${action.title} needs ${action.text === 'reason' ? 'a reason' : 'feedback'}.`, {
      needs: 'text',
    });
  }
  const objections = [...(action.gates ?? []), notAnothersReview].flatMap(
    (gate) => gate(situation) ?? [],
  );
  const firm = objections.find(({ needs }) => needs !== 'confirmation');
  if (firm) return firm;
  if (objections.length > 0) {
    return refusal(objections.map(({ reason }) => reason).join(' '), { needs: 'confirmation' });
  }

  const cycle =
    action.text === 'feedback' ? reviewCycleOf(workPackage, facts.nextCycle) : undefined;
  const steps = stepsFor(action, situation, cycle?.pointer);
  // The action's own gates have vouched for the work; the lanes still judge each row.
  const vouched = { workspace: 'worktree', subtasksComplete: true, implementationEvidence: true };
  for (const step of steps) {
    const objection = 'to' in step && refuseTransition(step.from, step.to, { ...step, ...vouched });
    if (objection) return refusal(objection);
  }
  const plan = planSteps(situation, steps, facts);
  if (!plan.ok || !cycle || !text) return plan;
  const feedback = {
    reviewer: actor,
    now: facts.now,
    text,
    affectedFiles: request.affectedFiles ?? [],
  };
  return {
    ...plan,
    reviewCycle: { path: cycle.path, text: renderReviewCycle(workPackage, cycle.number, feedback) },
  };
}

function markSubtasks(
  subject: Subject,
  marks: Readonly<Record<string, boolean>>,
  actor: string,
  facts: Facts,
): Plan | Refusal {
  const { id, subtasks } = subject.workPackage;
  const roster = subtasks.map((subtask) => subtask.id);
  const ids = Object.keys(marks);
  const unknown = ids.filter((other) => !roster.includes(other));
  if (ids.length === 0 || unknown.length > 0) {
    const cause =
      unknown.length > 0
        ? `${id} has no subtask ${excerpt(listed(unknown))}.`
        : 'No subtask was named.';
    return refusal(`${cause} Choose from ${excerpt(listed(roster))}.`);
  }
  const states = Object.entries(marks).map(
    ([subtask, done]) => [subtask, subtaskMark(done)] as const,
  );
  return planSteps(subject, [{ actor, delta: { subtasks: Object.fromEntries(states) } }], facts);
}
