import { command, menuItem, type Contributions } from '../contributions.ts';

const whereOffered = (name: string): ReturnType<typeof menuItem> =>
  menuItem(name, `isWorkspaceTrusted && kittyBoard.stepOffers =~ /\\b${name}\\b/`);

export const ON_MISSION_ROW = 'view =~ /^kittyBoard\\./ && viewItem =~ /^mission\\b/';
const HAS_PROJECT = 'kittyBoard.state =~ /ready|noMissions/';

export const contributions: Contributions = {
  commands: [
    command('whatNext', 'What Next?', 'compass'),
    command('advanceRun', 'Advance Run'),
    command('reportFailure', 'Report a Failure…'),
    command('answerQuestion', 'Answer Question…'),
    command('recoverRun', 'Recover Run'),
    command('initProject', 'Set Up Spec Kitty Here…'),
    command('newMission', 'New Mission…', 'add'),
    command('finalizeTasks', 'Finalize Tasks'),
  ],
  menus: {
    commandPalette: [
      menuItem('whatNext', 'kittyBoard.state != noFolder'),
      ...['advanceRun', 'reportFailure', 'answerQuestion', 'recoverRun', 'finalizeTasks'].map(
        whereOffered,
      ),
      menuItem('initProject', 'isWorkspaceTrusted && kittyBoard.state == noProject'),
      menuItem('newMission', `isWorkspaceTrusted && ${HAS_PROJECT}`),
    ],
    'view/title': [
      menuItem('whatNext', 'view == kittyBoard.lanes && kittyBoard.state == ready', 'navigation@1'),
      menuItem('newMission', `view == kittyBoard.lanes && isWorkspaceTrusted && ${HAS_PROJECT}`),
    ],
    'view/item/context': [menuItem('whatNext', ON_MISSION_ROW, '0_handOver@0')],
  },
};
