import { compareText } from '../text/values.ts';

/** The id that a file in `tasks/` stands for, or undefined when it is no work package. */
export function idFromFileName(name: string): string | undefined {
  const id = /\.md$/i.test(name) ? /^WP\d+[a-z]*(?=[-._ ])/i.exec(name)?.[0] : undefined;
  return id && normalizeId(id);
}

export function normalizeId(id: string): string {
  return id.replace(/^wp(?=\d)/i, 'WP');
}

export function isIdTheCliAccepts(id: string): boolean {
  return /^WP\d{2,}$/.test(id);
}

/** By number, so that WP100 follows WP11. */
export function compareIds(a: string, b: string): number {
  return parseInt(a.slice(2), 10) - parseInt(b.slice(2), 10) || compareText(a, b);
}
