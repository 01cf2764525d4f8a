import { command, type Contributions } from '../contributions.ts';

export const WALKTHROUGH = 'gettingStarted';

interface Step {
  /** Also names its picture. */
  readonly id: string;
  readonly title: string;
  readonly text: string;
  readonly picture: string;
  /** Button titles, by the command that each runs. Running any of them completes the step. */
  readonly actions: Readonly<Record<`kittyBoard.${string}`, string>>;
}

const STEPS: readonly Step[] = [
  {
    id: 'demo',
    title: 'Open the demo project',
    text: 'It is a small app whose agents are halfway through a mission. It needs nothing but git, and it is yours to break. Trust its folder when asked, or it stays read-only.',
    picture: 'A project with three missions, each with its progress',
    actions: { 'kittyBoard.openDemo': 'Open the Demo Project' },
  },
  {
    id: 'board',
    title: 'Move a card on the board',
    text: 'Each card is a work package. Pick one up and the lanes that may take it light up. In the demo, drag WP10 of Multi-currency trips to Claimed.',
    picture: 'A card on its way from one lane to the next',
    actions: { 'kittyBoard.openBoard': 'Open the Board' },
  },
  {
    id: 'needs-you',
    title: 'See what needs you',
    text: 'One list holds what is blocked, stalled or waiting, across all missions. In the demo, rest the pointer on WP07 to see why it is blocked.',
    picture: 'A list of blocked, stalled and waiting work',
    actions: { 'kittyBoard.needsYou.focus': 'Show Needs You' },
  },
  {
    id: 'review',
    title: 'Review a work package',
    text: 'Read its changes and comment on lines. Then approve it, or send it back with your comments. In the demo, WP05 is waiting.',
    picture: 'Changed lines with a comment',
    actions: { 'kittyBoard.openChanges': 'Open Changes' },
  },
  {
    id: 'next-step',
    title: 'Hand the next step to an agent',
    text: 'Every mission knows its next step and what that still lacks. Hand it over to start your coding agent on it, or to copy its prompt.',
    picture: "A mission's steps, leading to an agent's terminal",
    actions: { 'kittyBoard.whatNext': 'What Next?', 'kittyBoard.handToAgent': 'Hand to Agent' },
  },
];

export const contributions: Contributions = {
  commands: [command('getStarted', 'Get Started')],
  walkthroughs: [
    {
      id: WALKTHROUGH,
      title: 'Get Started with Kitty Board',
      description: 'Follow, review and direct the coding agents of a Spec Kitty project.',
      steps: STEPS.map(({ id, title, text, picture, actions }) => ({
        id,
        title,
        description: [
          text,
          ...Object.entries(actions).map(([name, label]) => `[${label}](command:${name})`),
        ].join('\n'),
        media: { svg: `media/walkthrough/${id}.svg`, altText: picture },
        completionEvents: Object.keys(actions).map((name) => `onCommand:${name}`),
      })),
    },
  ],
};
