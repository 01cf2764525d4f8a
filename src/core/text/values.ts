export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Truthiness as the CLI, written in Python, judges it: empty lists and maps are false too. */
export function isTruthy(value: unknown): boolean {
  return typeof value === 'object' && value !== null ? Object.keys(value).length > 0 : !!value;
}

export function isFilled(text: string | null | undefined): text is string {
  return text != null && text.trim() !== '';
}

/** Orders text by code point, as the CLI does. `<` alone misplaces characters above U+FFFF. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  let index = 0;
  while (a.charCodeAt(index) === b.charCodeAt(index)) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}

/** For searching: without letter case or accents. */
export function folded(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}

/** Whether a value from a file may become one part of a path or of a branch name. */
export function isSafeSegment(text: string): boolean {
  return /^[A-Za-z0-9][\w.-]*$/.test(text) && !text.includes('..');
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
