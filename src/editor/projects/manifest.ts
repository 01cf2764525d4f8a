import { command, type Contributions } from '../contributions.ts';

export const contributions: Contributions = {
  commands: [
    command('refresh', 'Refresh', 'refresh'),
    command('openDemo', 'Open the Demo Project'),
  ],
  settings: {
    'kittyBoard.packsRoot': {
      type: 'string',
      default: '',
      scope: 'machine',
      markdownDescription:
        "The folder that holds Spec Kitty's `built-in` pack of agent profiles. Set it only if the installed CLI's pack is not found.",
    },
  },
};
