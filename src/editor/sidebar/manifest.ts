import { laneColorId, laneState } from '../../core/lanes/lane-states.ts';
import { LANES } from '../../core/lanes/lane.ts';
import { command, menuItem, type Contributions } from '../contributions.ts';

const DEMO =
  'New to this? [Open the demo project](command:kittyBoard.openDemo) or [take the tour](command:kittyBoard.getStarted).';
const NO_PROJECT = 'This workspace has no Spec Kitty project.';
const NO_MISSIONS = 'This project has no missions yet.';
const NO_CLI = [
  "Starting one takes the spec-kitty command, which is not on the editor's PATH.",
  '[How to Install Spec Kitty](https://github.com/Priivacy-ai/spec-kitty#readme)',
];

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
    { id: 'kittyBoard.lanes', name: 'Lanes', icon: '$(list-tree)', order: 20, initialSize: 8 },
  ],
  viewsWelcome: [
    { view: 'kittyBoard.lanes', when: '!kittyBoard.state', contents: 'Looking for missions…' },
    welcome(
      'noFolder',
      'Open a Spec Kitty project to see its work packages.',
      '[Open Folder](command:workbench.action.files.openFolder)',
      DEMO,
    ),
    welcome(
      'noProject && !kittyBoard.lacksCli',
      NO_PROJECT,
      '[Set Up Spec Kitty Here](command:kittyBoard.initProject)',
      DEMO,
    ),
    welcome('noProject && kittyBoard.lacksCli', NO_PROJECT, ...NO_CLI, DEMO),
    welcome(
      'noMissions && !kittyBoard.lacksCli',
      `${NO_MISSIONS} Start one here, or ask your coding agent to run /spec-kitty.specify.`,
      '[New Mission](command:kittyBoard.newMission)',
      DEMO,
    ),
    welcome('noMissions && kittyBoard.lacksCli', NO_MISSIONS, ...NO_CLI, DEMO),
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
