import { laneColorId, laneState } from '../../core/lanes/lane-states.ts';
import { LANES } from '../../core/lanes/lane.ts';
import { command, menuItem, type Contributions } from '../contributions.ts';

const DEMO = '[Open the Demo Project](command:kittyBoard.openDemo)';

const welcome = (state: string, ...paragraphs: string[]): object => ({
  view: 'kittyBoard.lanes',
  when: `kittyBoard.state == ${state}`,
  contents: paragraphs.join('\n'),
});

export const contributions: Contributions = {
  viewsContainers: {
    activitybar: [{ id: 'kittyBoard', title: 'Spec Kitty', icon: 'media/kitty-board.svg' }],
  },
  views: [
    { id: 'kittyBoard.lanes', name: 'Lanes', icon: '$(list-tree)', order: 20, initialSize: 3 },
  ],
  viewsWelcome: [
    welcome(
      'noFolder',
      'Open a Spec Kitty project to see its work packages.',
      '[Open Folder](command:workbench.action.files.openFolder)',
      DEMO,
    ),
    welcome(
      'noProject',
      'This workspace has no Spec Kitty project: no folder in it holds kitty-specs or .kittify. Run "spec-kitty init" in a terminal to start one.',
      DEMO,
    ),
    welcome(
      'noMissions',
      'This project has no missions yet. Ask your coding agent to run /spec-kitty.specify, and the mission appears here.',
      DEMO,
    ),
  ],
  colors: LANES.map(laneState).map(({ lane, label, color }) => ({
    id: laneColorId(lane),
    description: `The colour of the ${label} lane.`,
    defaults: { light: color, dark: color, highContrast: color, highContrastLight: color },
  })),
  commands: [command('openWorkPackage', 'Go to Work Package…', 'search')],
  menus: {
    commandPalette: [menuItem('openWorkPackage', 'kittyBoard.state == ready')],
    'view/title': [
      menuItem(
        'openWorkPackage',
        'view == kittyBoard.lanes && kittyBoard.state == ready',
        'navigation@2',
      ),
      menuItem('refresh', 'view == kittyBoard.lanes', 'navigation@3'),
    ],
  },
};
