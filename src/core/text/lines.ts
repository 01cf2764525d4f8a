/** The line, counted from 1, that holds an offset. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at !== -1 && at < offset; at = text.indexOf('\n', at + 1)) {
    line++;
  }
  return line;
}

/** The line, counted from 1, of a pattern's first match. */
export function lineOf(text: string, pattern: RegExp): number | undefined {
  const offset = text.search(pattern);
  return offset === -1 ? undefined : lineAt(text, offset);
}
