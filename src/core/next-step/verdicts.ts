import { laneState } from '../lanes/lane-states.ts';
import { stillHolds } from '../missions/endings.ts';
import { META_FILE } from '../missions/meta.ts';
import { homePath } from '../missions/mission.ts';
import { TASKS_FOLDER } from '../missions/work-package-file.ts';
import { holderOf, isBeingImplemented } from '../missions/work-package.ts';
import { counted, excerpt, listed } from '../text/wording.ts';
import type { DecideNextContext } from './context.ts';
import type { Need, Verdict } from './decision.ts';
import type { RunEngine } from './engine.ts';
import { actionOf, builtInStep, isWorkStep, SOFTWARE_DEV } from './families.ts';
import { finalized, waitingWork } from './guards.ts';
import { failuresOf } from './position.ts';
import { runPaths } from './run-files.ts';
import { guardFailure, type GuardFailure } from './snapshot.ts';
import type { TemplateStep } from './template.ts';
import { isSettled, selectWorkPackage, standingOf } from './work-packages.ts';

export interface Finding extends Verdict {
  readonly failures?: readonly GuardFailure[];
}

const NAMED_AT_MOST = 3;

/** Puts a run's plan into words. */
export function planFinding(context: DecideNextContext, engine: RunEngine): Finding {
  const { plan, run } = engine;
  const blocked = (need: Need, path: string, reason: string): Finding => ({
    kind: 'blocked',
    need,
    reason,
    step: run.template.steps.find(({ id }) => !engine.completedSteps.includes(id))?.id,
    failures: [guardFailure('run', path, 1, reason)],
  });
  const paths = runPaths(run.id);
  switch (plan.kind) {
    case 'step':
      return isWorkStep(context.family, plan.step.id) && hasOpenWork(context)
        ? workFinding(context)
        : stepFinding(context, plan.step);
    case 'question': {
      const { question } = plan;
      const reason = excerpt(question.text, 200);
      return { kind: 'decision_required', need: 'answer', reason, step: question.step, question };
    }
    case 'stopped': {
      const why = excerpt(plan.reason, 200).replace(/\.$/, '');
      return blocked(
        'recovery',
        paths.state,
        `The run stays stopped until it is recovered (${why}).`,
      );
    }
    case 'drifted': {
      const reason =
        'The template changed after this run began, so recover the run to go on with its own copy.';
      return blocked('recovery', paths.state, reason);
    }
    case 'unreachable': {
      const ids = excerpt(listed(plan.steps.map(({ id }) => id)));
      const path = context.run ? paths.template : homePath(context.mission, META_FILE);
      return blocked(
        'repair',
        path,
        `No step can start, so correct "depends_on" for ${ids} in the template.`,
      );
    }
    case 'finished':
      return { kind: 'terminal', need: 'nothing', reason: 'Every step is complete.' };
  }
}

export function hasOpenWork({ snapshot }: DecideNextContext): boolean {
  return !snapshot.statusFacts.workPackages.every(isSettled);
}

export function stepFinding(context: DecideNextContext, step: TemplateStep): Finding {
  const { family } = context;
  if (step.id === 'accept') return acceptFinding(context, step);
  const failures = failuresOf(context, step);
  return unlessLogIsUnseen(context, {
    kind: 'step',
    need: 'planning',
    reason: stepReason(context, step, failures),
    step: step.id,
    action: actionOf(family, step.id),
    profile: step.profile ?? builtInStep(family, step.id)?.profile,
    instructions: step.instructions,
    failures,
  });
}

/** Work packages that look unfinalized may well be finalized, in a log that cannot be seen. */
function unlessLogIsUnseen({ mission }: DecideNextContext, finding: Finding): Finding {
  const looksUnfinalized = finding.failures?.[0]?.about === 'notFinalized';
  if (!mission.logPlace.isStandIn || !looksUnfinalized) return finding;
  const reason = 'The coordination branch cannot be read, so how far the work has come is unknown.';
  const line = mission.meta.coordinationLine;
  const failure = guardFailure('unreadable', homePath(mission, META_FILE), line, reason);
  return { kind: 'blocked', need: 'repair', reason, step: finding.step, failures: [failure] };
}

function stepReason(
  { family, engine, request }: DecideNextContext,
  step: TemplateStep,
  failures: readonly GuardFailure[],
): string {
  const title = `"${excerpt(step.title)}"`;
  if (failures[0]?.about === 'notFinalized') {
    return 'The work packages are written, so finalize them.';
  }
  if (failures.some(({ about }) => about !== 'missingArtifact' && about !== 'sources')) {
    return `${title} has ${counted(failures.length, 'point')} to settle before the mission can go on.`;
  }
  if (!request && step.id === engine.issuedStep && failures.length === 0) {
    return `${title} is under way, so advance the run when it is finished.`;
  }
  return `Next, ${builtInStep(family, step.id)?.aim ?? `do ${title}`}.`;
}

export function acceptFinding(context: DecideNextContext, step?: TemplateStep): Finding {
  const { mission, family } = context;
  const isAccepted = stillHolds(mission, 'acceptedAt');
  const done =
    mission.workPackages.size > 0 && !hasOpenWork(context)
      ? 'No work package is open'
      : 'The earlier steps are complete';
  return {
    kind: 'step',
    need: 'acceptance',
    reason: isAccepted
      ? 'The mission is accepted, so merge it.'
      : `${done}, so accept the mission.`,
    step: 'accept',
    action: isAccepted ? 'merge' : 'accept',
    profile: step?.profile ?? builtInStep(family, 'accept')?.profile,
    instructions: step?.instructions,
  };
}

/** The work package to take up, or what all the open ones wait for. */
export function workFinding(context: DecideNextContext): Finding {
  const { mission, snapshot, engine } = context;
  const selection = selectWorkPackage(snapshot.statusFacts.workPackages);
  if (!selection) return unlessLogIsUnseen(context, waitingFinding(context));
  const { workPackage, step } = selection;
  const { id, file } = workPackage;
  const holder = excerpt(holderOf(workPackage) ?? 'Somebody', 40);
  const [need, reason]: [Need, string] =
    step === 'review'
      ? ['review', `${standingOf(workPackage)}.`]
      : isBeingImplemented(workPackage)
        ? ['patience', `${holder} is implementing ${id}, and no other work package can start.`]
        : ['implementation', `${id} can start, since it waits for no other work package.`];
  const inTemplate = engine.run.template.steps.find((each) => each.id === step);
  return {
    kind: 'step',
    need,
    reason,
    step,
    action: step,
    workPackage: id,
    profile: inTemplate?.profile ?? builtInStep(SOFTWARE_DEV, step)?.profile,
    instructions: inTemplate?.instructions,
    promptFile: homePath(mission, file?.path ?? `${TASKS_FOLDER}/${id}.md`),
  };
}

function waitingFinding({ snapshot }: DecideNextContext): Finding {
  const open = snapshot.statusFacts.workPackages.filter((each) => !isSettled(each));
  const isInReview = open.some(({ lane }) => laneState(lane).heldBy === 'reviewer');
  // Causes come before the work packages that only wait for them.
  const standings = open
    .toSorted((a, b) => a.waitingFor.length - b.waitingFor.length)
    .map(standingOf);
  const rest = standings.splice(NAMED_AT_MOST).length;
  return {
    kind: 'blocked',
    need: isInReview ? 'patience' : 'unblocking',
    reason: `Nothing can start: ${listed(rest > 0 ? [...standings, `${rest} more cannot move`] : standings)}.`,
    step: isInReview ? 'review' : 'implement',
    failures: [...finalized(snapshot), ...waitingWork(snapshot)],
  };
}
