import { command, menuItem, type Contributions } from '../contributions.ts';

export const contributions: Contributions = {
  commands: [command('openBoard', 'Open Board', 'project')],
  menus: {
    commandPalette: [menuItem('openBoard', 'kittyBoard.state == ready')],
    'view/title': [
      menuItem(
        'openBoard',
        'view == kittyBoard.lanes && kittyBoard.state == ready',
        'navigation@1',
      ),
    ],
    'view/item/context': ['inline@0', '0_open@0'].map((group) =>
      menuItem('openBoard', 'view =~ /^kittyBoard\\./ && viewItem == mission', group),
    ),
  },
};
