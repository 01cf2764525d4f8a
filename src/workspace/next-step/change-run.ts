import { setTimeout } from 'node:timers/promises';
import type { Mission } from '../../core/missions/mission.ts';
import type { RunRequest } from '../../core/next-step/context.ts';
import { advise, decideNext } from '../../core/next-step/decide.ts';
import type { Decision } from '../../core/next-step/decision.ts';
import type { Actor } from '../../core/next-step/engine.ts';
import { DiskFiles } from '../files/disk-files.ts';
import { gatherFacts, openProjectPorts } from './facts.ts';
import { newRun, saveRun } from './run-lifecycle.ts';
import type { Surroundings } from './template-discovery.ts';

export type RunCommand = RunRequest & {
  readonly actor: Actor;
  /** The step that the user was shown. The command is refused if the mission has moved on since. */
  readonly seenStep?: string;
};

/** When a guard keeps the run where it is, `ok` is true and the decision lists the failures. */
export type RunResult =
  | { readonly ok: true; readonly decision: Decision; readonly hasChanged: boolean }
  | { readonly ok: false; readonly reason: string };

const READ_ATTEMPTS = 3;
const RETRY_MS = 50;

/** Reads the run afresh, decides and writes. */
export async function changeRun(
  mission: Mission,
  command: RunCommand,
  surroundings: Surroundings,
): Promise<RunResult> {
  const { project } = mission.ref;
  const { facts, lookup } = await readWhole(mission, surroundings);
  const { seenStep, actor } = command;
  if (seenStep !== undefined && facts.problems.length === 0 && advise(facts).step !== seenStep) {
    return { ok: false, reason: 'The mission has moved to another step. Look at it again first.' };
  }
  const operation = { actor, now: Date.now() };
  const outcome = decideNext(facts, command, operation, newRun(project, facts.template));
  if (!outcome.ok) return outcome;
  const { decision, change } = outcome;
  // Trying again could report on a step that the other program has only just issued.
  if (change && !saveRun(mission, lookup, change)) {
    return {
      ok: false,
      reason: 'Another program has just changed the run. Look at it again first.',
    };
  }
  return { ok: true, decision, hasChanged: change !== undefined };
}

/** The CLI writes in place, so what looks like damage may be half a file. */
async function readWhole(
  mission: Mission,
  surroundings: Surroundings,
): ReturnType<typeof gatherFacts> {
  const { project } = mission.ref;
  const open = (root: string): DiskFiles => new DiskFiles(root);
  for (let attempt = 1; ; attempt++) {
    const ports = openProjectPorts(open, project, surroundings);
    const read = await gatherFacts(open(project), ports, mission);
    if (!read.lookup.problem || attempt === READ_ATTEMPTS) return read;
    await setTimeout(RETRY_MS);
  }
}
