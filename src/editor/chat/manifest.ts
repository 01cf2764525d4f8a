import * as z from 'zod';
import { ACTIONS } from '../../core/actions/action-table.ts';
import { CHAT_AGENT } from '../../core/hand-over/agents.ts';
import {
  TOOL_ACTIONS,
  TOOL_INPUTS,
  TOOL_NAMES,
  type ToolId,
} from '../../core/hand-over/tool-inputs.ts';
import type { Contributions } from '../contributions.ts';

const actionList = TOOL_ACTIONS.map((id) => {
  const { to, text } = ACTIONS[id];
  const effect = to.length > 0 ? `to ${to.join(' or ')}` : 'no move';
  return `${id} (${effect}${text ? `, needs the ${text} as text` : ''})`;
}).join(', ');

function tool(id: ToolId, reference: string, words: Record<string, string>): object {
  const { $schema: _, ...inputSchema } = z.toJSONSchema(TOOL_INPUTS[id]);
  return {
    name: TOOL_NAMES[id],
    toolReferenceName: reference,
    ...words,
    canBeReferencedInPrompt: true,
    tags: ['spec-kitty'],
    when: 'kittyBoard.state == ready',
    inputSchema,
  };
}

export const contributions: Contributions = {
  languageModelTools: [
    tool('readBoard', 'kittyBoard', {
      displayName: 'Read the Spec Kitty Board',
      icon: '$(project)',
      userDescription: 'Missions, and the lane of each work package.',
      modelDescription:
        "Reads the Spec Kitty board. Without a mission, lists the unfinished missions, most recently active first. With one, lists its work packages with each one's lane, holder and unmet dependencies.",
    }),
    tool('readWorkPackage', 'kittyWorkPackage', {
      displayName: 'Read a Work Package',
      icon: '$(file)',
      userDescription: "A work package's text, state and review feedback.",
      modelDescription:
        'Reads one Spec Kitty work package: its text, lane, subtasks, last moves, latest review feedback, and the actions that apply to it now.',
    }),
    tool('nextStep', 'kittyNextStep', {
      displayName: 'Ask for the Next Step',
      icon: '$(compass)',
      userDescription: 'What to do next, and why.',
      modelDescription:
        "Says what to do next in Spec Kitty, and writes nothing. With a mission, gives its step, the reason and what the step still lacks. Without one, ranks every unfinished mission's step.",
    }),
    tool('runAction', 'kittyAction', {
      displayName: 'Act on a Work Package',
      icon: '$(arrow-right)',
      userDescription: 'Moves a work package or marks its subtasks, once you confirm.',
      modelDescription: `Changes one Spec Kitty work package, as "${CHAT_AGENT}", once the user confirms. Use it in place of editing the status log. Actions: ${actionList}. A refusal says why; tell the user, and do not work round it.`,
    }),
  ],
};
