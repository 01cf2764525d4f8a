import { compareText } from './values.ts';

/** JSON as the CLI stores a document: sorted keys, two spaces, raw UTF-8, a final newline. */
export function jsonDocument(value: unknown): string {
  return `${serialize(value, '\n')}\n`;
}

/** JSON as the CLI stores a log row: sorted keys, one line, ASCII only, a final newline. */
export function jsonLine(value: unknown): string {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${serialize(value).replace(/[\u007f-\uffff]/g, escape)}\n`;
}

// Keys are emitted by hand because an object always lists integer-like keys first.
function serialize(value: unknown, newline?: string): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value ?? null);
  const inner = newline && `${newline}  `;
  const items = Array.isArray(value)
    ? value.map((item) => serialize(item, inner))
    : Object.entries(value)
        .filter(([, item]) => item !== undefined)
        .sort(([a], [b]) => compareText(a, b))
        .map(([key, item]) => `${JSON.stringify(key)}: ${serialize(item, inner)}`);
  const body =
    inner && items.length > 0 ? inner + items.join(`,${inner}`) + newline : items.join(', ');
  return Array.isArray(value) ? `[${body}]` : `{${body}}`;
}
