import { DEFAULT_COMMANDS } from '../../core/hand-over/agents.ts';
import { command, menuItem, type Contributions } from '../contributions.ts';
import { ON_MISSION_ROW } from '../next-step/manifest.ts';

// Between them, these four actions cover the lanes in which work is ready for an agent or held by one.
const contextMenu = (key: string): ReturnType<typeof menuItem> =>
  menuItem(
    'handToAgent',
    `isWorkspaceTrusted && ${key} =~ /\\bcan:(start|release|review|approve)\\b/`,
    '0_handOver@1',
  );

export const contributions: Contributions = {
  commands: [
    command('handToAgent', 'Hand to Agent…', 'hubot'),
    command('showAgentTerminal', "Show Agent's Terminal", 'terminal'),
  ],
  menus: {
    commandPalette: [
      menuItem('handToAgent', 'isWorkspaceTrusted && kittyBoard.state == ready'),
      menuItem('showAgentTerminal', 'kittyBoard.hasAgentTerminals'),
    ],
    'view/item/context': [
      contextMenu('viewItem'),
      menuItem('handToAgent', `isWorkspaceTrusted && ${ON_MISSION_ROW}`, '0_handOver@1'),
    ],
    'webview/context': [contextMenu('kittyBoardItem')],
  },
  settings: {
    'kittyBoard.agentCommands': {
      type: 'object',
      default: DEFAULT_COMMANDS,
      additionalProperties: { type: 'array', items: { type: 'string' }, minItems: 1 },
      // No workspace, and no container that a workspace describes, can choose what runs.
      scope: 'application',
      markdownDescription:
        "Each agent's program and arguments, by the name under which it claims work. No shell is used. `{prompt}` stands for a sentence that names the prompt file, and `{promptFile}` for that file's path.",
    },
  },
};
