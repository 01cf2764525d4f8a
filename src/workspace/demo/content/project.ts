import type { FileSet } from '../story.ts';

export const PROJECT_MINUTES_AGO = 2880;

export const TRIP = `export interface Expense {
  title: string;
  paidBy: string;
  sharedBy: string[];
  /** The day it was paid, as YYYY-MM-DD. */
  day: string;
  amount: number;
}

export interface Trip {
  name: string;
  members: string[];
  expenses: Expense[];
}
`;

/** Tally, an invented product, before its first mission. */
export const PROJECT_FILES: FileSet = {
  'README.md': `# Tally

Tally keeps track of who paid for what on a trip, and works out who owes whom.

This is Kitty Board's demo project. Its history is invented, but its files,
branches and worktrees are real, so every action works. Open Kitty Board from
the activity bar and, in "Multi-currency trips":

1. Review WP05. One of its changes is outside the files that it owns.
2. Claim WP10, whose dependencies are met. Then try WP11, which must wait.
3. Read why WP08 was sent back, and why WP07 is blocked.
`,
  'package.json': `{
  "name": "tally",
  "private": true,
  "type": "module",
  "scripts": { "test": "node --test" }
}
`,
  'tsconfig.json': `{
  "compilerOptions": {
    "module": "nodenext",
    "strict": true,
    "noEmit": true,
    "allowImportingTsExtensions": true
  }
}
`,
  '.gitattributes': '* text=auto eol=lf\n',
  '.gitignore': 'node_modules/\n.worktrees/\n.kittify/runtime/\n.kittify/workspaces/\n',
  '.kittify/metadata.yaml': `spec_kitty:
  schema_version: 3
  version: 3.2.6
`,
  '.kittify/config.yaml': `project:
  slug: tally
vcs:
  type: git
agents:
  available:
    - claude
    - codex
    - gemini
  auto_commit: true
`,
  '.kittify/charter/charter.md': `# Tally's charter

## Principles

1. **Money is exact.** Amounts are whole minor units. Balances always add up to zero.
2. **It works offline.** Nothing that a traveller does waits for the network.
3. **The past stays put.** A saved expense changes only when someone edits it.

## Quality gates

- TypeScript in strict mode, with tests beside the code.
- The tool that wrote a work package does not review it.
`,
  'src/trips/trip.ts': TRIP,
};
