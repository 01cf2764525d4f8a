import type { MissionRef } from '../missions/refs.ts';
import type { Problem } from '../problem.ts';
import { excerpt } from '../text/wording.ts';
import type { CommitTarget } from './commit-target.ts';
import type { Question } from './engine.ts';
import { guardFailure, type GuardFailure } from './snapshot.ts';

/** What would move a mission on. With `patience`, somebody is already at work on it. */
export type Need =
  | 'answer'
  | 'recovery'
  | 'repair'
  | 'unblocking'
  | 'review'
  | 'acceptance'
  | 'implementation'
  | 'planning'
  | 'patience'
  | 'nothing';

export interface StepStatus {
  readonly id: string;
  readonly title: string;
  readonly isComplete: boolean;
  /** Its default agent profile. */
  readonly profile: string | undefined;
}

export interface RunStatus {
  readonly id: string;
  readonly issuedStep: string | undefined;
  /** The artifacts show steps as complete that the run does not. Advancing catches up. */
  readonly lags: boolean;
  /** It failed, was rejected or drifted. Recovering lifts that. */
  readonly isStuck: boolean;
  /** It follows a template other than its own copy, so an upgrade of the CLI can stop it there. */
  readonly canDrift: boolean;
  /** The values that its steps have asked for, by key. */
  readonly inputs: Readonly<Record<string, unknown>>;
  /** The only one who may answer an audit. */
  readonly owner: string | undefined;
}

/** What a phase concludes about a mission. */
export interface Verdict {
  readonly kind: 'step' | 'decision_required' | 'blocked' | 'terminal';
  readonly need: Need;
  /** One sentence for a person. It may quote workspace text. */
  readonly reason: string;
  readonly step?: string;
  /** The Spec Kitty command that does the step. */
  readonly action?: string;
  readonly workPackage?: string;
  /** The step's default agent profile. */
  readonly profile?: string;
  /** The template's own words for whoever does the step. */
  readonly instructions?: string;
  /** The work package's file, relative to the project's root. */
  readonly promptFile?: string;
  readonly question?: Question;
}

/** A verdict with everything around it: what every decision is built from. */
export interface DecisionEnvelope extends Verdict {
  readonly ref: MissionRef;
  readonly family: string;
  readonly steps: readonly StepStatus[];
  /** Undefined until somebody advances the mission, and for a finished one. */
  readonly run: RunStatus | undefined;
  readonly commitTarget: CommitTarget;
  /** Damage in the run files or the template, whether or not it blocks. */
  readonly problems: readonly Problem[];
}

export interface Decision extends DecisionEnvelope {
  /** For a step, what it still lacks. When blocked, what is in the way. */
  readonly guardFailures: readonly GuardFailure[];
}

/** The API's form of a decision. */
export interface NextStepSummary extends Pick<Verdict, 'kind' | 'step' | 'action' | 'workPackage'> {
  readonly guardFailures: { readonly message: string }[];
}

/** Builds every decision. A step with no prompt to hand over becomes blocked. */
export function stepOrBlocked(
  envelope: DecisionEnvelope,
  guardFailures: readonly GuardFailure[],
  promptExists: (path: string) => boolean,
): Decision {
  const { kind, promptFile, workPackage } = envelope;
  if (kind !== 'step' || promptFile === undefined || promptExists(promptFile)) {
    return { ...envelope, guardFailures };
  }
  const reason = `${workPackage} is in the log but has no file, so restore the file or cancel it.`;
  return {
    ...envelope,
    kind: 'blocked',
    need: 'repair',
    reason,
    action: undefined,
    promptFile: undefined,
    guardFailures: [
      ...guardFailures,
      guardFailure('missingArtifact', promptFile, undefined, reason),
    ],
  };
}

/** The step's name for a person, such as "Plan" or "Review WP03". */
export function stepTitle({ steps, step, action, workPackage, kind }: Decision): string {
  const known = steps.find(({ id }) => id === step)?.title ?? step;
  const title = action === 'merge' ? 'Merge' : known;
  if (title === undefined) return kind === 'terminal' ? 'Finished' : 'Blocked';
  return excerpt(workPackage ? `${title} ${workPackage}` : title);
}

export function summarize(decision: Decision): NextStepSummary {
  const { kind, step, action, workPackage, guardFailures } = decision;
  return {
    kind,
    ...(step !== undefined && { step }),
    ...(action !== undefined && { action }),
    ...(workPackage !== undefined && { workPackage }),
    guardFailures: guardFailures.map(({ message }) => ({ message })),
  };
}
