import { placeOf } from '../problem.ts';
import { isPlanning, type DecideNextContext, type RunRequest } from './context.ts';
import type { RunEngine } from './engine.ts';
import { builtInStep, SOFTWARE_DEV } from './families.ts';
import { catchUp, failuresOf } from './position.ts';
import type { TemplateStep } from './template.ts';
import {
  acceptFinding,
  hasOpenWork,
  planFinding,
  stepFinding,
  workFinding,
  type Finding,
} from './verdicts.ts';

export interface Conclusion {
  readonly finding: Finding;
  /** The run as the request leaves it. Without one, the run stays as it was. */
  readonly engine?: RunEngine;
  /** Why the request was not carried out. */
  readonly refusal?: string;
}

/** The first phase to conclude ends the call. */
export function runPhases(context: DecideNextContext): Conclusion {
  return (
    bootstrap(context) ??
    dependencyGate(context) ??
    compositionDispatch(context) ??
    materialize(context)
  );
}

/** Stops at a run or template that cannot be read. Work packages give advice without either. */
function bootstrap(context: DecideNextContext): Conclusion | undefined {
  const { problems, request, mission, run } = context;
  const [first] = problems;
  if (!first) return undefined;
  if (!request && !isPlanning(mission, run)) {
    return { finding: hasOpenWork(context) ? workFinding(context) : acceptFinding(context) };
  }
  const reason = `${placeOf(first)}: ${first.message}`;
  const failures = problems.map((problem) => ({ ...problem, about: 'run' as const }));
  return { finding: { kind: 'blocked', need: 'repair', reason, failures }, refusal: reason };
}

/** Holds a mission at its work packages, and a software-dev run at a step whose guard fails. */
function dependencyGate(context: DecideNextContext): Conclusion | undefined {
  if (!context.request) return adviceFromWorkPackages(context);
  const step = stepToLeave(context);
  if (!step || context.family !== SOFTWARE_DEV) return undefined;
  if (step.id === 'accept' && hasOpenWork(context)) return { finding: workFinding(context) };
  if (failuresOf(context, step).length === 0) return undefined;
  return { finding: planFinding(context, context.engine) };
}

/** Completes a step that is done under a profile, if its guard lets it. */
function compositionDispatch(context: DecideNextContext): Conclusion | undefined {
  const step = stepToLeave(context);
  if (!step || !(step.isComposed || builtInStep(context.family, step.id))) return undefined;
  const [failure] = failuresOf(context, step);
  if (!failure) return moveOn(context, context.engine.complete(step.id));
  return { finding: { ...stepFinding(context, step), kind: 'blocked', reason: failure.message } };
}

/** Applies whatever request is left, then plans. */
function materialize(context: DecideNextContext): Conclusion {
  const { request, engine } = context;
  if (!request) return { finding: planFinding(context, catchUp(context)) };
  switch (request.kind) {
    case 'advance': {
      const step = stepToLeave(context);
      return moveOn(context, step ? engine.complete(step.id) : engine);
    }
    case 'fail':
      return fail(context, request);
    case 'answer':
      return answer(context, request);
    case 'recover':
      return context.run
        ? moveOn(context, engine.recover().issue())
        : refuse(context, 'This mission has no run to recover.');
  }
}

function adviceFromWorkPackages(context: DecideNextContext): Conclusion | undefined {
  const { mission, run, engine, family } = context;
  if (isPlanning(mission, run)) return undefined;
  // A run that stopped before the work began has been left behind, and holds nothing up.
  const position = catchUp(context, engine.isStuck ? engine.recover() : engine);
  const isLeftBehind = position.completedSteps.length > engine.completedSteps.length;
  const { kind } = position.plan;
  if (run && (kind === 'question' || (engine.isStuck && !isLeftBehind))) return undefined;
  if (hasOpenWork(context)) return { finding: workFinding(context) };
  // Only the steps of software-dev, or a run that is kept up, can say what follows the work.
  const knowsMore = family === SOFTWARE_DEV ? run || kind !== 'finished' : run && !isLeftBehind;
  return { finding: knowsMore ? planFinding(context, position) : acceptFinding(context) };
}

/** The issued step that an advance reports on. A run that lags only catches up. */
function stepToLeave(context: DecideNextContext): TemplateStep | undefined {
  const { request, engine } = context;
  const { plan } = engine;
  if (request?.kind !== 'advance' || plan.kind !== 'step') return undefined;
  return plan.step.id === engine.issuedStep && catchUp(context) === engine ? plan.step : undefined;
}

function moveOn(context: DecideNextContext, from: RunEngine): Conclusion {
  const engine = catchUp(context, from).issue();
  return { finding: planFinding(context, engine), engine };
}

function fail(context: DecideNextContext, request: RunRequest & { kind: 'fail' }): Conclusion {
  const { mission, run, engine } = context;
  const isAtIssuedStep = engine.issuedStep !== undefined && isPlanning(mission, run);
  const current = isAtIssuedStep ? engine : catchUp(context).issue();
  const { plan } = current;
  return plan.kind === 'step'
    ? moveOn(context, current.stop(plan.step.id, request.result ?? 'failed', request.note))
    : refuse(context, 'No step is open, so none can fail.');
}

function answer(context: DecideNextContext, request: RunRequest & { kind: 'answer' }): Conclusion {
  const asking = catchUp(context).issue();
  const { plan } = asking;
  if (plan.kind !== 'question' || plan.question.id !== request.question) {
    return refuse(context, 'That question is no longer open.');
  }
  const engine = request.takeOwnership ? asking.takeOwnership() : asking;
  const text = request.answer.trim();
  const objection = engine.objectionTo(plan.question, text);
  return objection
    ? refuse(context, objection)
    : moveOn(context, engine.answer(plan.question, text));
}

function refuse(context: DecideNextContext, refusal: string): Conclusion {
  return { finding: planFinding(context, context.engine), refusal };
}
