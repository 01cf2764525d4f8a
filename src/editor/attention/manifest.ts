import type { Contributions } from '../contributions.ts';

export const NEEDS_YOU = 'kittyBoard.needsYou';

export const contributions: Contributions = {
  views: [
    {
      id: NEEDS_YOU,
      name: 'Needs You',
      icon: '$(inbox)',
      order: 10,
      // Shown while missions load too, so that the views below it do not jump.
      when: '!kittyBoard.state || kittyBoard.state == ready',
      initialSize: 2,
    },
  ],
  viewsWelcome: [
    {
      view: NEEDS_YOU,
      when: 'kittyBoard.state == ready',
      contents:
        'Nothing needs you. Work shows here when it is blocked, stalled, or ready to review, claim or accept.',
    },
  ],
  settings: {
    'kittyBoard.notifications': {
      type: 'boolean',
      default: true,
      scope: 'application',
      description: 'Show a notification when somebody else submits or blocks a work package.',
    },
  },
};
