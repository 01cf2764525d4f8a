import type { MissionStory } from '../story.ts';
import { AGENTS } from './agents.ts';

const SPLIT = `/** Shares out an amount in minor units. The first shares take what does not divide. */
export function split(amount: number, ways: number): number[] {
  const share = Math.floor(amount / ways);
  const left = amount - share * ways;
  return Array.from({ length: ways }, (_, index) => share + (index < left ? 1 : 0));
}
`;

export const BALANCES = `import { split } from '../split/split.ts';
import type { Trip } from '../trips/trip.ts';

/** What each member is owed. A negative balance is a debt. */
export function balances(trip: Trip): Map<string, number> {
  const owed = new Map(trip.members.map((member) => [member, 0]));
  const add = (member: string, amount: number) => owed.set(member, (owed.get(member) ?? 0) + amount);

  for (const expense of trip.expenses) {
    const shares = split(expense.amount, expense.sharedBy.length);
    add(expense.paidBy, expense.amount);
    expense.sharedBy.forEach((member, index) => add(member, -shares[index]));
  }
  return owed;
}
`;

const SETTLE = `/** The next payment to make: from the largest debtor to the largest creditor. */
export function nextPayment(balances: Map<string, number>) {
  const sorted = [...balances].sort(([, a], [, b]) => a - b);
  const [from, debt] = sorted[0];
  const [to, credit] = sorted[sorted.length - 1];
  return credit > 0 ? { from, to, amount: Math.min(-debt, credit) } : undefined;
}
`;

export const FAIR_SPLITS: MissionStory = {
  id: '01MBEW2K7TQ4N8C3VD5H9RXF6A',
  slug: 'fair-splits-01MBEW2K',
  title: 'Fair splits',
  purpose: 'Share every expense to the cent, and say who should pay whom',
  coordinated: false,
  plannedMinutesAgo: 2760,
  merged: { minutesAgo: 2280, number: 1 },
  documents: {
    'spec.md': `# Fair splits

A bill of 10.00 shared three ways must not lose a cent.

## Requirements

- **FR-001**: The shares of an expense add up to its amount, and differ by one cent at most.
- **FR-002**: Each member has a balance, and a trip's balances add up to zero.
- **FR-003**: Tally suggests payments until every balance is zero.
`,
    'plan.md': `# Plan: Fair splits

Three pure functions over whole cents, each built on the last: split, balances and next payment.
`,
  },
  workPackages: [
    {
      id: 'WP01',
      name: 'split',
      title: 'Split an amount to the cent',
      goal: 'Divide an amount so that no cent is lost or made up.',
      dependencies: [],
      requirements: ['FR-001'],
      owns: 'src/split',
      subtasks: { T001: 'Divide into whole cents', T002: 'Hand out the remainder' },
      planned: AGENTS.claude,
      steps: [
        { minutesAgo: 2745, kind: 'start' },
        {
          minutesAgo: 2721,
          kind: 'commit',
          message: 'feat(WP01): split amounts',
          files: { 'src/split/split.ts': SPLIT },
        },
        { minutesAgo: 2719, kind: 'tick', count: 2 },
        { minutesAgo: 2718, kind: 'submit', note: 'Remainders go to the first shares.' },
        { minutesAgo: 2690, kind: 'review', reviewer: AGENTS.codexReviewer },
        { minutesAgo: 2681, kind: 'approve', note: 'Shares add up for refunds too.' },
        { minutesAgo: 2283, kind: 'merge' },
      ],
    },
    {
      id: 'WP02',
      name: 'balances',
      title: 'Balances for each member',
      goal: 'Add up what each member paid and what each one used.',
      dependencies: ['WP01'],
      requirements: ['FR-002'],
      owns: 'src/balances',
      subtasks: { T003: 'Credit the payer', T004: 'Debit everyone who shared' },
      planned: AGENTS.codex,
      steps: [
        { minutesAgo: 2670, kind: 'start' },
        {
          minutesAgo: 2612,
          kind: 'commit',
          message: 'feat(WP02): add balances',
          files: { 'src/balances/balances.ts': BALANCES },
        },
        { minutesAgo: 2610, kind: 'tick', count: 2 },
        { minutesAgo: 2608, kind: 'submit', note: 'Members without expenses stay at zero.' },
        { minutesAgo: 2560, kind: 'review', reviewer: AGENTS.claudeReviewer },
        { minutesAgo: 2547, kind: 'approve', note: 'Balances sum to zero.' },
        { minutesAgo: 2282, kind: 'merge' },
      ],
    },
    {
      id: 'WP03',
      name: 'payments',
      title: 'Suggest the next payment',
      goal: 'Name one payment that brings the trip closest to settled.',
      dependencies: ['WP02'],
      requirements: ['FR-003'],
      owns: 'src/settle',
      subtasks: { T005: 'Match debtor and creditor', T006: 'Stop when all are even' },
      planned: AGENTS.gemini,
      steps: [
        { minutesAgo: 2520, kind: 'start' },
        {
          minutesAgo: 2449,
          kind: 'commit',
          message: 'feat(WP03): suggest payments',
          files: { 'src/settle/next-payment.ts': SETTLE },
        },
        { minutesAgo: 2446, kind: 'tick', count: 2 },
        { minutesAgo: 2445, kind: 'submit', note: 'Largest debt first.' },
        { minutesAgo: 2350, kind: 'review', reviewer: AGENTS.claudeReviewer },
        { minutesAgo: 2334, kind: 'approve', note: 'Each payment clears at least one balance.' },
        { minutesAgo: 2281, kind: 'merge' },
      ],
    },
  ],
};
