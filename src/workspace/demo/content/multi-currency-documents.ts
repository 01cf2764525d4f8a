import type { FileSet } from '../story.ts';

export const DOCUMENTS: FileSet = {
  'spec.md': `# Multi-currency trips

A trip from Lisbon to Tokyo is paid for in euros and yen. Today its members convert each receipt
by hand, at whatever rate they find, and then argue about the result.

## Scenarios

1. A member enters a dinner of ¥12,400. Everyone sees it in yen, and their balance in euros.
2. A bank charged a worse rate than the day's. The payer enters that rate for this one expense.
3. The trip ends. Each member settles up in the currency of their choice.

## Functional requirements

| ID | Requirement |
| --- | --- |
| FR-001 | Every expense has a currency, and is stored in that currency's minor units. |
| FR-002 | Tally keeps a rate for each currency and day. A day without one takes the last before it. |
| FR-003 | An amount is converted at the rate of its day, and rounded once. |
| FR-004 | Amounts are written as the reader's locale writes them. |
| FR-005 | Balances are in the trip's home currency, and still add up to zero. |
| FR-006 | A currency can be chosen by code or name, with the keyboard alone. |
| FR-007 | New rates arrive each day without anyone asking. |
| FR-008 | A phone can fetch a day's rates, to work offline. |
| FR-009 | Expenses saved before this change keep their value. |
| FR-010 | The payer can replace the rate of one expense. |
| FR-011 | Members can settle up in any currency of the trip. |
| FR-012 | The user guide explains which rate applies. |

## Out of scope

Moving money. Tally only says who should pay whom.
`,
  'plan.md': `# Plan: Multi-currency trips

Store what was paid, and convert only when adding up. See [the research](research.md) for the
reasons, and [the contract](contracts/rates.yaml) for the one new endpoint.

| Layer | Folders | Work packages |
| --- | --- | --- |
| Money | currency, rates, convert | WP01, WP02, WP03 |
| Trips | balances, migrations, overrides, settle | WP05, WP09, WP10, WP11 |
| Server | import, api | WP07, WP08 |
| Page | format, web | WP04, WP06, WP12 |
| Guide | docs | WP13 |

## Risks

- Rounding each share apart would leave balances a cent from zero. Convert first, then split.
- The rate feed may need a paid key.
`,
  'research.md': `# Research: Multi-currency trips

## Which day's rate?

**Decision:** the day of the expense. With today's rate, old balances would drift every morning,
which the charter forbids.

## How many rates?

**Decision:** one for each currency and day, against the euro. Any pair follows from two of them.

## Decimals

Not every currency has two. The yen has none and the Kuwaiti dinar has three.
`,
  'contracts/rates.yaml': `openapi: 3.1.0
info: { title: Tally rates, version: 1.0.0 }
paths:
  /rates/{currency}/{day}:
    get:
      parameters:
        - { name: currency, in: path, required: true, schema: { type: string } }
        - { name: day, in: path, required: true, schema: { type: string, format: date } }
      responses:
        '200': { description: Units of the currency that one euro buys }
        '400': { description: The currency is unknown or the day is no date }
        '404': { description: There is no rate on or before that day }
`,
  'checklists/requirements.md': `# Checklist: requirements

- [x] Every requirement can be tested
- [x] Rounding is defined
- [x] Days without a rate are covered
- [x] Existing data is covered
- [ ] The rate feed's terms allow us to store its rates
`,
};
