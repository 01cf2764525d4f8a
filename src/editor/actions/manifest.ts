import { ACTIONS } from '../../core/actions/action-table.ts';
import { command, menuItem, type Contributions } from '../contributions.ts';
import { ACTION_COMMANDS, type ActionCommand } from './action-commands.ts';

const has = (key: string, token: string): string =>
  `isWorkspaceTrusted && ${key} =~ /\\b${token}\\b/`;

function group({ action }: ActionCommand, order: number): string {
  return `${ACTIONS[action].primaryIn ? '1_move' : '8_setAside'}@${order}`;
}

const contextMenu = (key: string): ReturnType<typeof menuItem>[] =>
  ACTION_COMMANDS.map((entry, order) =>
    menuItem(entry.name, has(key, `can:${entry.action}`), group(entry, order)),
  );

export const contributions: Contributions = {
  commands: ACTION_COMMANDS.map(({ name, title, action }) =>
    command(name, title, ACTIONS[action].icon),
  ),
  menus: {
    commandPalette: ACTION_COMMANDS.map(({ name, action }) =>
      menuItem(name, has('kittyBoard.possibleActions', action)),
    ),
    'view/item/context': [
      ...ACTION_COMMANDS.filter(
        ({ name, action }) => name === action && ACTIONS[action].primaryIn,
      ).map(({ name }, order) =>
        menuItem(name, has('viewItem', `primary:${name}`), `inline@${order}`),
      ),
      ...contextMenu('viewItem'),
    ],
    'webview/context': contextMenu('kittyBoardItem'),
  },
  settings: {
    'kittyBoard.actor': {
      type: 'string',
      default: '',
      scope: 'application',
      description: "Your name in status logs. When empty, git's user name is used.",
    },
  },
};
