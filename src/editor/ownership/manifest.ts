import { command, menuItem, type Contributions } from '../contributions.ts';

const NAMES = ['openWorktreeTerminal', 'openWorktreeWindow'];

const contextMenu = (key: string): ReturnType<typeof menuItem>[] =>
  NAMES.map((name, at) =>
    menuItem(name, `isWorkspaceTrusted && ${key} =~ /^workPackage/`, `0_open@${at + 2}`),
  );

export const contributions: Contributions = {
  commands: [
    command('openWorktreeTerminal', 'Open Worktree in Terminal', 'terminal'),
    command('openWorktreeWindow', 'Open Worktree in New Window', 'empty-window'),
  ],
  menus: {
    commandPalette: NAMES.map((name) =>
      menuItem(name, 'isWorkspaceTrusted && kittyBoard.state == ready'),
    ),
    'view/item/context': contextMenu('viewItem'),
    'webview/context': contextMenu('kittyBoardItem'),
  },
};
