import { lineAt } from './lines.ts';

export interface Frontmatter {
  readonly yaml: string;
  /** Where `yaml` starts in the file: as an offset, and as a line counted from 1. */
  readonly offset: number;
  readonly firstLine: number;
  readonly body: string;
}

/** Splits Markdown at its `---` fences. Undefined when either fence is missing. */
export function splitFrontmatter(text: string): Frontmatter | undefined {
  const opening = /^\s*---[ \t]*(?:\r\n|\r|\n)/.exec(text);
  if (!opening) return undefined;
  const offset = opening[0].length;
  const fence = /^[ \t]*---[ \t]*$/gm;
  fence.lastIndex = offset;
  const closing = fence.exec(text);
  if (!closing) return undefined;
  return {
    yaml: text.slice(offset, closing.index),
    offset,
    firstLine: lineAt(text, offset),
    body: text.slice(fence.lastIndex).trimStart(),
  };
}
