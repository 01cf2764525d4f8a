import { isPlanning, type DecideNextContext } from './context.ts';
import type { RunEngine } from './engine.ts';
import { builtInStep, isWorkStep, SOFTWARE_DEV } from './families.ts';
import { evaluateGuards } from './guards.ts';
import type { GuardFailure } from './snapshot.ts';
import type { TemplateStep } from './template.ts';
import { isFinalized, isSettled } from './work-packages.ts';

/** What keeps a step from being left. As in the CLI, a plain step that the family does not know has no guard. */
export function failuresOf(
  context: DecideNextContext,
  step: TemplateStep,
): readonly GuardFailure[] {
  const isGuarded = step.isComposed || builtInStep(context.family, step.id) !== undefined;
  return isGuarded ? evaluateGuards(context.snapshot, step.id) : [];
}

/**
 * Completes the steps that the artifacts show to be done, up to the first failing guard, audit or
 * pending question. This gives the position of a mission whose run is missing or stale.
 */
export function catchUp(context: DecideNextContext, from = context.engine): RunEngine {
  let engine = from;
  for (let { plan } = engine; 'step' in plan && plan.step; { plan } = engine) {
    if (!isShownDone(context, plan.step, plan.step.id === from.issuedStep)) break;
    engine = engine.complete(plan.step.id);
  }
  return engine;
}

function isShownDone(context: DecideNextContext, step: TemplateStep, isIssued: boolean): boolean {
  const { family, mission, run, engine } = context;
  const { steps } = engine.run.template;
  const later = steps.slice(steps.indexOf(step) + 1);
  const isBeforeWork =
    family === SOFTWARE_DEV &&
    step.id !== 'implement' &&
    later.some(({ id }) => id === 'implement');
  if (isBeforeWork && !isPlanning(mission, run)) return true;
  // A file exists before it is finished, so an issued step stays open until a later one shows.
  const speaksForItself = !isIssued || isWorkStep(family, step.id);
  const hasEvidence =
    (speaksForItself && hasLeftTrace(context, step)) ||
    later.some((other) => hasLeftTrace(context, other));
  return hasEvidence && failuresOf(context, step).length === 0;
}

function hasLeftTrace({ family, snapshot }: DecideNextContext, { id }: TemplateStep): boolean {
  const { workPackages } = snapshot.statusFacts;
  if (isWorkStep(family, id)) {
    return workPackages.some(isFinalized) && (id === 'implement' || workPackages.every(isSettled));
  }
  const artifacts = builtInStep(family, id)?.artifacts ?? [];
  return artifacts.some((artifact) => snapshot.presentArtifacts.has(artifact));
}
