import { META_FILE } from '../missions/meta.ts';
import { homePath, type Mission } from '../missions/mission.ts';
import { inFile, placeOf } from '../problem.ts';
import { resolveCommitTarget } from './commit-target.ts';
import {
  createContext,
  type DecideNextContext,
  type MissionFacts,
  type NewRun,
  type RunRequest,
} from './context.ts';
import { stepOrBlocked, type Decision } from './decision.ts';
import { SYSTEM, type OperationalContext, type RunEvent } from './engine.ts';
import { builtInStep, builtInSteps, familyOf, isWorkStep } from './families.ts';
import { runPhases, type Conclusion } from './phases.ts';
import { catchUp, failuresOf } from './position.ts';
import type { Run } from './run-files.ts';

export interface RunChange {
  readonly run: Run;
  readonly events: readonly RunEvent[];
}

export type Outcome =
  | { readonly ok: true; readonly decision: Decision; readonly change: RunChange | undefined }
  | { readonly ok: false; readonly reason: string };

/** Asking plans on a run that is never kept. */
const UNKEPT_RUN: NewRun = { id: '', frozen: { path: '', hash: '' } };

/** The next step, as things stand. */
export function advise(facts: MissionFacts): Decision {
  const context = createContext(facts, undefined, { actor: SYSTEM, now: 0 }, UNKEPT_RUN);
  return decisionOf(context, runPhases(context));
}

/** The answer for a mission that is over. It needs no facts, so nothing is read for it. */
export function adviseWhenOver(mission: Mission): Decision {
  const family = familyOf(mission.meta);
  return {
    kind: 'terminal',
    need: 'nothing',
    reason: mission.isFinished
      ? 'Every work package is done or canceled.'
      : 'The mission is merged.',
    ref: mission.ref,
    family,
    steps: (builtInSteps(family) ?? []).map(({ id, title, profile }) => ({
      id,
      title,
      profile,
      isComplete: true,
    })),
    run: undefined,
    commitTarget: resolveCommitTarget(mission),
    problems: [],
    guardFailures: [],
  };
}

/** The decision after a request, and what must be written to make it so. */
export function decideNext(
  facts: MissionFacts,
  request: RunRequest,
  operation: OperationalContext,
  newRun: NewRun,
): Outcome {
  const { mission } = facts;
  const damage = inFile(homePath(mission, META_FILE), mission.meta.faults).find(
    ({ severity }) => severity === 'error',
  );
  // A new run would freeze the steps of a guessed mission type for good.
  if (!facts.run && damage) return { ok: false, reason: `${placeOf(damage)}: ${damage.message}` };
  const context = createContext(facts, request, operation, newRun);
  const conclusion = runPhases(context);
  const { engine, refusal, finding } = conclusion;
  if (refusal !== undefined) return { ok: false, reason: refusal };
  // A run that cannot take its first step would only freeze the faulty template.
  if (!facts.run && engine?.plan.kind === 'unreachable') {
    return { ok: false, reason: finding.reason };
  }
  const change =
    engine && engine.run !== facts.run ? { run: engine.run, events: engine.events } : undefined;
  return { ok: true, decision: decisionOf(context, conclusion), change };
}

function decisionOf(context: DecideNextContext, conclusion: Conclusion): Decision {
  const { mission, family, problems } = context;
  const { failures = [], ...verdict } = conclusion.finding;
  const engine = conclusion.engine ?? context.engine;
  const position = catchUp(context, engine.isStuck ? engine.recover() : engine);
  const completed = new Set(position.completedSteps);
  const steps = engine.run.template.steps.map((step) => ({
    id: step.id,
    title: step.title,
    profile: step.profile ?? builtInStep(family, step.id)?.profile,
    // A rejection opens a step again, though the run has passed it.
    isComplete:
      completed.has(step.id) &&
      step.id !== verdict.step &&
      !(isWorkStep(family, step.id) && failuresOf(context, step).length > 0),
  }));
  const run = (context.run ?? conclusion.engine) && {
    id: engine.run.id,
    issuedStep: engine.issuedStep,
    lags: position.completedSteps.length > engine.completedSteps.length,
    isStuck: engine.isStuck,
    canDrift: engine.run.state.template_path !== engine.run.frozen.path,
    inputs: engine.run.state.inputs,
    owner: engine.owner,
  };
  const commitTarget = resolveCommitTarget(mission, verdict.workPackage);
  const envelope = { ...verdict, ref: mission.ref, family, steps, run, commitTarget, problems };
  return stepOrBlocked(envelope, failures, context.promptExists);
}
