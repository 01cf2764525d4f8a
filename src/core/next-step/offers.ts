import { isForAgent } from '../hand-over/job.ts';
import type { Decision } from './decision.ts';

/** A command that moves a mission on. */
export interface StepOffer {
  /** After "kittyBoard.". */
  readonly command: string;
  readonly title: string;
  /** A codicon. */
  readonly icon: string;
  readonly effect: string;
  /** Whether the command takes the step's work package and not the mission. */
  readonly isForWorkPackage?: boolean;
}

type Rule = StepOffer & { readonly applies: (decision: Decision) => boolean };

const needsFinalizing = ({ guardFailures }: Decision): boolean =>
  guardFailures[0]?.about === 'notFinalized';

/** Whether advancing would do nothing but bring the run to the step that the files show. */
const isAheadOfRun = ({ kind, run }: Decision): boolean =>
  kind === 'step' && (!run || run.lags || run.issuedStep === undefined);

/** The most fitting comes first. */
const RULES: readonly Rule[] = [
  {
    command: 'answerQuestion',
    title: 'Answer the Question…',
    icon: 'question',
    effect: 'and let the run go on',
    applies: ({ question }) => question !== undefined,
  },
  {
    command: 'recoverRun',
    title: 'Recover the Run',
    icon: 'debug-restart',
    effect: 'issues the step again',
    applies: ({ run }) => run?.isStuck === true,
  },
  {
    command: 'finalizeTasks',
    title: 'Finalize Tasks',
    icon: 'terminal',
    effect: 'runs the CLI in a terminal',
    applies: needsFinalizing,
  },
  {
    command: 'acceptMission',
    title: 'Accept the Mission',
    icon: 'check-all',
    effect: 'runs the CLI in a terminal',
    applies: ({ need, action }) => need === 'acceptance' && action === 'accept',
  },
  {
    command: 'mergeMission',
    title: 'Merge the Mission',
    icon: 'git-merge',
    effect: 'runs the CLI in a terminal',
    applies: ({ need, action }) => need === 'acceptance' && action === 'merge',
  },
  {
    command: 'openChanges',
    title: 'Open Changes',
    icon: 'diff-multiple',
    effect: 'to review it yourself',
    isForWorkPackage: true,
    applies: ({ need }) => need === 'review',
  },
  {
    command: 'handToAgent',
    title: 'Hand to Agent…',
    icon: 'hubot',
    effect: 'with a prompt for this step',
    applies: (decision) => isForAgent(decision) && !needsFinalizing(decision),
  },
  {
    command: 'start',
    title: 'Start It Yourself',
    icon: 'play',
    effect: 'claims it and makes its worktree',
    isForWorkPackage: true,
    applies: ({ need }) => need === 'implementation',
  },
  {
    command: 'advanceRun',
    title: 'Finish This Step',
    icon: 'debug-step-over',
    effect: 'advances the run',
    applies: (decision) =>
      decision.kind === 'step' &&
      !isAheadOfRun(decision) &&
      decision.workPackage === undefined &&
      decision.guardFailures.length === 0,
  },
  {
    command: 'openBoard',
    title: 'Open Board',
    icon: 'project',
    effect: '',
    applies: ({ need }) => need !== 'planning',
  },
  {
    command: 'advanceRun',
    title: 'Advance the Run to This Step',
    icon: 'debug-step-over',
    effect: 'so that "spec-kitty next" goes on from here',
    applies: (decision) =>
      isAheadOfRun(decision) && !decision.run?.isStuck && decision.problems.length === 0,
  },
  {
    command: 'reportFailure',
    title: 'Report a Failure…',
    icon: 'error',
    effect: 'stops the run',
    applies: ({ kind, run }) => kind === 'step' && run !== undefined && !run.isStuck,
  },
  {
    command: 'recoverRun',
    title: 'Tie the Run to Its Own Template',
    icon: 'pin',
    effect: 'if the CLI loses it after an upgrade or a move',
    applies: ({ run }) => run?.canDrift === true && !run.isStuck,
  },
];

export function offersFor(decision: Decision): StepOffer[] {
  return RULES.filter(({ applies }) => applies(decision));
}

export function isOffered(command: string, decision: Decision): boolean {
  return RULES.some((rule) => rule.command === command && rule.applies(decision));
}
