import { ACTIONS, type ActionId } from '../actions/action-table.ts';
import { cliArguments } from '../actions/cli-arguments.ts';
import type { ActionRequest } from '../actions/request.ts';
import type { Role } from '../lanes/lane.ts';
import type { Mission } from '../missions/mission.ts';
import type { WorkPackage } from '../missions/work-package.ts';
import { stepTitle, type Decision } from '../next-step/decision.ts';
import { SOFTWARE_DEV } from '../next-step/families.ts';
import type { GuardFailure } from '../next-step/snapshot.ts';
import { placeOf } from '../problem.ts';
import type { ProfileCatalog } from '../profiles/catalog.ts';
import { stepOfRole } from '../profiles/choices.ts';
import type { Release } from '../projects/version.ts';
import { commandLine } from '../terminals/launch.ts';
import { excerpt } from '../text/wording.ts';
import { CHAT_AGENT, slashCommand } from './agents.ts';
import { TAKING } from './job.ts';
import { profileBlocks } from './profile-text.ts';
import { TOOL_NAMES } from './tool-inputs.ts';

export interface Briefing {
  readonly release: Release;
  readonly mission: Mission;
  readonly decision: Decision;
  readonly catalog: ProfileCatalog;
  /** An id, or "" for none. */
  readonly profile: string;
  /** Undefined for a prompt that any agent may be given. */
  readonly agent: string | undefined;
  /** The absolute path of the checkout to work in. */
  readonly cwd: string;
}

export interface WorkPackageTexts {
  readonly file: string | undefined;
  /** The latest review cycle. */
  readonly feedback: string | undefined;
}

export interface Work extends WorkPackageTexts {
  readonly workPackage: WorkPackage;
  readonly role: Role;
  /** When false, the agent must claim it first. */
  readonly isClaimed: boolean;
}

/** The whole prompt for a step that has no work package. */
export function stepPrompt(briefing: Briefing): string {
  const { release, mission, decision, agent } = briefing;
  const { family, action, reason, instructions, guardFailures } = decision;
  const command = action && family === SOFTWARE_DEV && slashCommand(release, agent, action);
  return document([
    `# ${stepTitle(decision)}: ${excerpt(mission.meta.title)}`,
    `You have one step of a Spec Kitty mission. ${reason}`,
    places(briefing),
    mission.meta.purpose && `The mission's purpose: ${mission.meta.purpose}`,
    instructions?.trim(),
    ...inputBlocks(decision),
    command &&
      `Follow your \`${command}\` command for this step. The mission exists, so do not create another.`,
    ...failureBlocks(guardFailures),
    ...profileOf(briefing),
    '## When you have finished',
    'Commit what you wrote, say what you did, and stop. The next step is for the user to choose.',
  ]);
}

/** The whole prompt for implementing, reworking or reviewing a work package. */
export function workPrompt(briefing: Briefing, work: Work): string {
  const { release, mission, decision, agent, cwd } = briefing;
  const { workPackage, role, isClaimed, file, feedback } = work;
  const { id, title } = workPackage;
  const isReview = role === 'reviewer';
  const claim = `${slashCommand(release, agent, stepOfRole(role).id)} ${id} --mission ${mission.ref.mission}`;
  const duty = isReview
    ? `Review the work on ${id} against its description below. Do not mend it yourself.`
    : `Implement ${id} as described below${feedback ? ', and settle each point of the review feedback' : ''}.`;
  return document([
    `# ${isReview ? 'Review' : feedback ? 'Rework' : 'Implement'} ${id}: ${excerpt(title)}`,
    `${duty} Other agents may be at work in this project, so leave every other work package alone.`,
    places({ mission, cwd: isClaimed ? cwd : undefined }),
    isClaimed
      ? `${id} is claimed for you as "${agent}". Do not claim it again.`
      : `${id} is not claimed for you yet. Begin with your \`${claim}\` command, and work in the folder that it names.`,
    decision.workPackage === id && decision.instructions?.trim(),
    ...failureBlocks(decision.guardFailures.filter(({ about }) => about !== 'workPackage')),
    ...(feedback ? ['## The latest review feedback', fenced(feedback, 'markdown')] : []),
    ...(file ? ['## The work package', fenced(file, 'markdown')] : []),
    ...profileOf(briefing),
    '## When you have finished',
    ...closingBlocks(briefing, work),
  ]);
}

function closingBlocks({ release, agent }: Briefing, { workPackage, role }: Work): string[] {
  const held = { ...workPackage, lane: ACTIONS[TAKING[role]].to[0] ?? workPackage.lane };
  const line = (action: ActionId, fields: Partial<ActionRequest> = {}): string => {
    const request = { ...workPackage.ref, ...fields, action, actor: agent };
    return commandLine(['spec-kitty', ...cliArguments(release, held, request, 'FEEDBACK_FILE')]);
  };
  const open = workPackage.subtasks
    .filter(({ done }) => !done)
    .map(({ id }) => [id, true] as const);
  const ticks =
    open.length > 0 ? [line('markSubtasks', { subtasks: Object.fromEntries(open) })] : [];
  const blocks =
    role === 'reviewer'
      ? [
          'If the work is right, approve it:',
          fenced(line('approve'), 'sh'),
          'Otherwise write what must change into a file outside the repository, and send the work back:',
          fenced(line('requestChanges'), 'sh'),
        ]
      : ['Commit your work, then submit it:', fenced([...ticks, line('submit')].join('\n'), 'sh')];
  return agent === CHAT_AGENT
    ? [
        ...blocks,
        `If you have the ${TOOL_NAMES.runAction} tool, use it in place of these commands.`,
      ]
    : blocks;
}

function places({ mission, cwd }: { mission: Mission; cwd?: string }): string {
  return [
    `- Mission: ${mission.ref.mission}`,
    `- Its documents: ${mission.home.folder}, in the project at ${mission.ref.project}`,
    ...(cwd ? [`- Work in: ${cwd}`] : []),
  ].join('\n');
}

function inputBlocks({ run }: Decision): string[] {
  const { mission_slug: _, ...inputs } = run?.inputs ?? {};
  const lines = Object.entries(inputs).map(([key, value]) => `- ${key}: ${JSON.stringify(value)}`);
  return lines.length > 0 ? ['## Answers given so far', lines.join('\n')] : [];
}

function failureBlocks(failures: readonly GuardFailure[]): string[] {
  const points = failures.map((failure) => `- ${placeOf(failure)}: ${failure.message}`);
  return points.length > 0 ? ['## What this step still lacks', points.join('\n')] : [];
}

/** A sentinel only marks work as a person's, and is no persona. */
function profileOf({ catalog, profile }: Briefing): string[] {
  const resolved = catalog.profile(profile);
  return resolved && !resolved.sentinel ? profileBlocks(resolved, catalog) : [];
}

/** The fence is longer than any in the text, so that quoted text cannot pass for ours. */
function fenced(text: string, language: string): string {
  const longest = text.matchAll(/`+/g).reduce((most, [run]) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text.trim()}\n${fence}`;
}

function document(blocks: readonly (string | false | null | undefined)[]): string {
  return `${blocks.filter(Boolean).join('\n\n').replace(/\r\n?/g, '\n')}\n`;
}
