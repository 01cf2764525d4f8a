import type { Mission } from '../missions/mission.ts';
import type { Problem } from '../problem.ts';
import { RunEngine, type OperationalContext } from './engine.ts';
import { familyOf, isTasksStep } from './families.ts';
import { newRunState, type FrozenTemplate, type Run } from './run-files.ts';
import type { ArtifactPresenceSnapshot } from './snapshot.ts';
import type { Template } from './template.ts';
import { hasBegun, isFinalized } from './work-packages.ts';

export type RunRequest =
  | { readonly kind: 'advance' }
  | { readonly kind: 'fail'; readonly result?: 'failed' | 'blocked'; readonly note?: string }
  | {
      readonly kind: 'answer';
      /** The id of the question that was shown. */
      readonly question: string;
      readonly answer: string;
      /** Become the mission's owner if the run has none, which an audit needs. */
      readonly takeOwnership?: boolean;
    }
  | { readonly kind: 'recover' };

/** What the ports gathered about a mission. */
export interface MissionFacts {
  readonly mission: Mission;
  readonly snapshot: ArtifactPresenceSnapshot;
  readonly run: Run | undefined;
  /** The run's frozen template, else the one that a new run would freeze. */
  readonly template: Template | undefined;
  /** Why the run or the template could not be read. */
  readonly problems: readonly Problem[];
  readonly promptExists: (path: string) => boolean;
}

export interface DecideNextContext extends MissionFacts {
  readonly family: string;
  /** Undefined when only asking. */
  readonly request: RunRequest | undefined;
  /** Over the run on disk, or over one that starts now and is kept only for a request. */
  readonly engine: RunEngine;
}

/** The identity of the run to start if the mission has none. */
export interface NewRun {
  readonly id: string;
  readonly frozen: FrozenTemplate;
}

export function createContext(
  facts: MissionFacts,
  request: RunRequest | undefined,
  operation: OperationalContext,
  { id, frozen }: NewRun,
): DecideNextContext {
  const { mission, run } = facts;
  const family = familyOf(mission.meta);
  const start = (): RunEngine => {
    const state = newRunState(id, family, mission.ref.mission, frozen);
    const template = facts.template ?? { key: family, steps: [], source: '' };
    return new RunEngine({ id, state, template, frozen, hasDrifted: false }, operation).start();
  };
  const engine = run ? new RunEngine(run, operation) : start();
  return Object.freeze({ ...facts, family, request, engine });
}

/**
 * Whether the planning documents still decide. Finalized work packages settle them, unless a run
 * has yet to pass its tasks step and no work has begun.
 */
export function isPlanning(mission: Mission, run: Run | undefined): boolean {
  const workPackages = [...mission.workPackages.values()];
  const isRunAtTasks = isTasksStep(familyOf(mission.meta), run?.state.issued_step_id);
  return !workPackages.some(isRunAtTasks ? hasBegun : isFinalized);
}
