// Intl would do these, but its first use costs tens of milliseconds of the editor's start.

/** "WP01, WP02 and WP03" */
export function listed(items: Iterable<string>, conjunction: 'and' | 'or' = 'and'): string {
  const all = [...items];
  return all.length > 1
    ? `${all.slice(0, -1).join(', ')} ${conjunction} ${all.at(-1)}`
    : all.join('');
}

/** "1 file", "2 files" */
export function counted(count: number, noun: string): string {
  return `${count < 1000 ? count : count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** A span of milliseconds in its largest whole unit: "<1m", "45m", "3h", "12d". */
export function duration(milliseconds: number): string {
  const minutes = Math.floor(milliseconds / 60_000);
  if (minutes < 1) return '<1m';
  if (minutes < 60) return `${minutes}m`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)}h` : `${Math.floor(minutes / 1440)}d`;
}

/** Workspace text cut to one short line, for labels and messages. */
export function excerpt(text: string, length = 80): string {
  const line = text
    .slice(0, length * 4)
    .replace(/\s+/g, ' ')
    .trim();
  return line.length > length ? `${line.slice(0, length - 1).toWellFormed()}…` : line;
}
