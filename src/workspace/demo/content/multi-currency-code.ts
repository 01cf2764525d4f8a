import type { FileSet } from '../story.ts';
import { BALANCES } from './fair-splits.ts';
import { TRIP } from './project.ts';

// The files that each commit of the multi-currency mission writes.

const RATES = `import type { Currency } from '../currency/currency.ts';

/** What one euro bought of each currency, day by day. */
export class Rates {
  readonly #days = new Map<Currency, Map<string, number>>();

  set(currency: Currency, day: string, rate: number): void {
    this.#days.set(currency, (this.#days.get(currency) ?? new Map()).set(day, rate));
  }

  on(currency: Currency, day: string): number | undefined {
    if (currency === 'EUR') return 1;
    return this.#days.get(currency)?.get(day);
  }
}
`;

const ENDPOINT = `import { isCurrency } from '../currency/currency.ts';
import type { Rates } from '../rates/rates.ts';

export function getRate(rates: Rates, currency: string, day: string): Response {
  if (!isCurrency(currency)) return new Response('Unknown currency', { status: 400 });
  return Response.json({ rate: rates.on(currency, day) });
}
`;

export const CODE = {
  currencies: {
    'src/currency/currency.ts': `/** The decimals of each currency's minor unit. */
export const DECIMALS = { EUR: 2, GBP: 2, USD: 2, CHF: 2, JPY: 0, KWD: 3 };

export type Currency = keyof typeof DECIMALS;

export interface Money {
  amount: number;
  currency: Currency;
}

export const isCurrency = (code: string): code is Currency => Object.hasOwn(DECIMALS, code);
`,
  },
  rates: { 'src/rates/rates.ts': RATES },
  ratesOnWeekends: {
    'src/rates/rates.ts': RATES.replace(
      '    return this.#days.get(currency)?.get(day);',
      `    const known = [...(this.#days.get(currency) ?? [])].filter(([since]) => since <= day);
    return known.sort(([a], [b]) => a.localeCompare(b)).at(-1)?.[1];`,
    ),
    'src/rates/rates.test.ts': `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Rates } from './rates.ts';

test("a Sunday takes Friday's rate", () => {
  const rates = new Rates();
  rates.set('JPY', '2026-05-08', 160);
  rates.set('JPY', '2026-05-11', 162);
  assert.equal(rates.on('JPY', '2026-05-10'), 160);
});
`,
  },
  convert: {
    'src/convert/convert.ts': `import { DECIMALS, type Currency, type Money } from '../currency/currency.ts';
import type { Rates } from '../rates/rates.ts';

/** Converts by way of the euro, and rounds once. */
export function convert(money: Money, to: Currency, day: string, rates: Rates): Money {
  const source = rates.on(money.currency, day);
  const target = rates.on(to, day);
  if (!source || !target) throw new Error('There is no rate for ' + day);
  const scale = 10 ** (DECIMALS[to] - DECIMALS[money.currency]);
  return { amount: Math.round((money.amount * scale * target) / source), currency: to };
}
`,
  },
  format: {
    'src/format/format.ts': `import { DECIMALS, type Money } from '../currency/currency.ts';

export function format({ amount, currency }: Money, locale: string): string {
  const style = new Intl.NumberFormat(locale, { style: 'currency', currency });
  return style.format(amount / 10 ** DECIMALS[currency]);
}
`,
  },
  homeBalances: {
    'src/trips/trip.ts': `import type { Currency } from '../currency/currency.ts';\n\n${TRIP}`
      .replace('  amount: number;\n', '$&  currency: Currency;\n')
      .replace('  name: string;\n', '$&  homeCurrency: Currency;\n'),
    'src/balances/home-amount.ts': `import { convert } from '../convert/convert.ts';
import type { Rates } from '../rates/rates.ts';
import type { Expense, Trip } from '../trips/trip.ts';

/** An expense's worth in the trip's home currency, on the day it was paid. */
export function homeAmount(expense: Expense, trip: Trip, rates: Rates): number {
  if (expense.currency === trip.homeCurrency) return expense.amount;
  return convert(expense, trip.homeCurrency, expense.day, rates).amount;
}
`,
    'src/balances/balances.ts': `import type { Rates } from '../rates/rates.ts';\n${BALANCES}`
      .replace("/trip.ts';\n", "$&import { homeAmount } from './home-amount.ts';\n")
      .replace('is owed.', 'is owed, in the home currency.')
      .replace('(trip: Trip)', '(trip: Trip, rates: Rates)')
      .replaceAll('expense.amount', 'amount')
      .replace('    const shares', '    const amount = homeAmount(expense, trip, rates);\n$&'),
  },
  homeBalancesTest: {
    'src/balances/balances.test.ts': `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Rates } from '../rates/rates.ts';
import type { Expense, Trip } from '../trips/trip.ts';
import { balances } from './balances.ts';

test('a dinner in yen is owed in euros', () => {
  const rates = new Rates();
  rates.set('JPY', '2026-05-08', 160);
  const members = ['payer', 'guest'];
  const paid = { title: 'Dinner', paidBy: 'payer', sharedBy: members, day: '2026-05-08' };
  const dinner: Expense = { ...paid, amount: 12_400, currency: 'JPY' };
  const trip: Trip = { name: 'Tokyo', homeCurrency: 'EUR', members, expenses: [dinner] };

  assert.deepEqual([...balances(trip, rates).values()], [3875, -3875]);
});
`,
  },
  picker: {
    'src/web/picker/search.ts': `import { DECIMALS } from '../../currency/currency.ts';

/** The currencies whose code or name holds what was typed. */
export function search(typed: string, locale: string): string[] {
  const names = new Intl.DisplayNames(locale, { type: 'currency' });
  const label = (code: string) => (code + ' ' + names.of(code)).toLowerCase();
  return Object.keys(DECIMALS).filter((code) => label(code).includes(typed.toLowerCase()));
}
`,
  },
  feed: {
    'src/import/feed.ts': `import { isCurrency } from '../currency/currency.ts';
import type { Rates } from '../rates/rates.ts';

export function storeFeed(feed: { date: string; rates: Record<string, number> }, rates: Rates) {
  for (const [code, rate] of Object.entries(feed.rates)) {
    if (isCurrency(code)) rates.set(code, feed.date, rate);
  }
}
`,
  },
  endpoint: { 'src/api/rates.ts': ENDPOINT },
  endpointNotFound: {
    'src/api/rates.ts': ENDPOINT.replace(
      '  return Response.json({ rate: rates.on(currency, day) });',
      `  const rate = rates.on(currency, day);
  return rate ? Response.json({ rate }) : new Response('No rate yet', { status: 404 });`,
    ),
  },
} satisfies Record<string, FileSet>;
