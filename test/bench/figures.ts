import { setTimeout } from 'node:timers/promises';
import type { BenchWindow } from './bench-window.ts';

/** One row of the table. */
export interface Figure {
  readonly what: string;
  readonly value: number;
  readonly text: string;
  readonly target?: { readonly text: string; readonly isMet: boolean };
}

export interface Measure {
  /** What `--only` takes. */
  readonly name: string;
  /** `live` measures write to the generated live mission; `large` ones need the wide and long ones. */
  readonly needs: 'any' | 'live' | 'large';
  readonly run: (window: BenchWindow) => Promise<Figure[]>;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}

export function amount(what: string, value: number, unit: string, limit?: number): Figure {
  const rounded = value.toLocaleString('en', { maximumFractionDigits: value < 10 ? 1 : 0 });
  const target =
    limit === undefined ? undefined : { text: `${limit} ${unit}`, isMet: value <= limit };
  return { what, value, text: `${rounded} ${unit}`, target };
}

/** The median of some times, with the worst beside it. */
export function timing(what: string, samples: readonly number[], limit?: number): Figure {
  const figure = amount(what, median(samples), 'ms', limit);
  const worst = `worst of ${samples.length}: ${Math.round(Math.max(...samples))}`;
  return samples.length > 1 ? { ...figure, text: `${figure.text} (${worst})` } : figure;
}

/** The rest keeps one sample from being batched or throttled together with the one before. */
export async function sample(
  count: number,
  take: (turn: number) => Promise<number>,
  restMs = 300,
): Promise<number[]> {
  const samples = [];
  for (let turn = 0; turn < count; turn++) {
    await setTimeout(restMs);
    samples.push(await take(turn));
  }
  return samples;
}

export function markdownTable(rows: readonly (readonly string[])[]): string {
  const [head = [], ...body] = rows;
  const widths = head.map((_, at) => Math.max(3, ...rows.map((row) => row[at]?.length ?? 0)));
  return [head, widths.map((width) => '-'.repeat(width)), ...body]
    .map((row) => `| ${widths.map((width, at) => (row[at] ?? '').padEnd(width)).join(' | ')} |`)
    .join('\n');
}
