import type { AffectedFile } from '../actions/request.ts';
import { compareText } from '../text/values.ts';
import type { LineComment } from './draft.ts';

/** "12" or "12-18" */
export function lineRange({ startLine, endLine }: LineComment): string {
  return startLine === endLine ? `${startLine}` : `${startLine}-${endLine}`;
}

export function inFileOrder(comments: readonly LineComment[]): LineComment[] {
  return comments.toSorted((a, b) => compareText(a.path, b.path) || a.startLine - b.startLine);
}

/** The body and the `affected_files` of a review cycle. */
export function composeFeedback(
  summary: string,
  comments: readonly LineComment[],
): { text: string; affectedFiles: AffectedFile[] } {
  const ordered = inFileOrder(comments);
  const sections = ordered.map((comment) => {
    const place = `${comment.path.replaceAll(/[\r\n]/g, ' ')}:${lineRange(comment)}`;
    const ticks = fenceFor(place, 1);
    const padding = ticks.length > 1 ? ' ' : '';
    const side = comment.side === 'before' ? ' (before the change)' : '';
    const heading = `## ${ticks}${padding}${place}${padding}${ticks}${side}`;
    return [heading, codeBlock(comment), comment.text.trim()].join('\n\n');
  });
  return {
    text: [summary.trim(), ...sections].filter(Boolean).join('\n\n'),
    // Lines of the earlier version would point at the wrong code in the file as it is now.
    affectedFiles: ordered.map((comment) => ({
      path: comment.path,
      ...(comment.side === 'after' && { lineRange: lineRange(comment) }),
    })),
  };
}

/** The quoted code as Markdown, in a fence that nothing in it can close. */
export function codeBlock({ path, quote }: LineComment): string {
  const fence = fenceFor(quote, 3);
  return `${fence}${/\.(\w+)$/.exec(path)?.[1] ?? ''}\n${quote}\n${fence}`;
}

function fenceFor(text: string, shortest: number): string {
  const runs = text.match(/`+/g) ?? [];
  return '`'.repeat(runs.reduce((most, { length }) => Math.max(most, length + 1), shortest));
}

/** The line, counted from 1, where a comment's code starts in another version of its file. */
export function relocate({ quote, startLine }: LineComment, text: string): number | undefined {
  const lines = text.split(/\r\n?|\n/);
  const quoted = quote.split('\n');
  const distance = (line: number): number => Math.abs(line - startLine);
  return lines
    .flatMap((_, at) => (quoted.every((line, n) => lines[at + n] === line) ? [at + 1] : []))
    .sort((a, b) => distance(a) - distance(b))[0];
}
