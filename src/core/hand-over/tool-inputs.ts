import * as z from 'zod';
import { ACTION_IDS, ACTIONS } from '../actions/action-table.ts';
import { LIMITS } from '../limits.ts';

export const TOOL_NAMES = {
  readBoard: 'kittyBoard_readBoard',
  readWorkPackage: 'kittyBoard_readWorkPackage',
  nextStep: 'kittyBoard_nextStep',
  runAction: 'kittyBoard_runAction',
} as const;

export type ToolId = keyof typeof TOOL_NAMES;

/** Forcing a move is for a person alone. */
export const TOOL_ACTIONS = ACTION_IDS.filter((id) => !ACTIONS[id].forces);

const project = z
  .string()
  .optional()
  .describe("The project's root. Needed only when several projects have a mission of that name.");
const mission = z.string().describe("The mission's folder name under kitty-specs.");
const workPackage = z.string().describe('An id such as WP01.');

const laneChoices = TOOL_ACTIONS.flatMap((id) => (ACTIONS[id].to.length > 1 ? ACTIONS[id].to : []));

/** Strict, so that a model which passes `actor` or `confirmed` is told that it cannot. */
export const TOOL_INPUTS = {
  readBoard: z.strictObject({ project, mission: mission.optional() }),
  readWorkPackage: z.strictObject({ project, mission, workPackage }),
  nextStep: z.strictObject({ project, mission: mission.optional() }),
  runAction: z.strictObject({
    project,
    mission,
    workPackage,
    action: z.enum(TOOL_ACTIONS),
    text: z
      .string()
      .max(LIMITS.logLineLength)
      .optional()
      .describe('The reason, or the review feedback in Markdown.'),
    lane: z
      .enum(laneChoices)
      .optional()
      .describe('The target of an action that has several. The default is the first.'),
    subtasks: z
      .object({})
      .catchall(z.boolean())
      .optional()
      .describe('For markSubtasks: each subtask id, and whether it is done.'),
  }),
} satisfies Record<ToolId, z.ZodType>;

export type ToolInput<Id extends ToolId> = z.output<(typeof TOOL_INPUTS)[Id]>;

/** Throws a message that a model can act on. */
export function parseToolInput<Id extends ToolId>(id: Id, input: unknown): ToolInput<Id> {
  const { data, error } = TOOL_INPUTS[id].safeParse(input);
  if (error) throw new Error(z.prettifyError(error));
  return data as ToolInput<Id>;
}
