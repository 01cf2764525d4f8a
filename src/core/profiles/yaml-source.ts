import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, type Document } from 'yaml';
import type * as z from 'zod';
import { inFile, type Fault, type Problem, type TextFile } from '../problem.ts';
import { parseYamlMapping } from '../text/yaml.ts';
import { PROFILE_LIMITS } from './limits.ts';

export type KeyPath = readonly PropertyKey[];

/** A fault at a key, before its line is looked up. */
export interface Finding extends Omit<Fault, 'line'> {
  readonly at: KeyPath;
}

/** Both spellings of a key are read. One key exists only with underscores. */
export function canonicalKey(key: string): string {
  const kebab = key.replaceAll('_', '-');
  return kebab === 'applies-to-languages' ? 'applies_to_languages' : kebab;
}

/** A YAML file whose keys can be traced to lines. Positions are slow, so they wait until asked for. */
export class YamlSource {
  readonly path: string;
  readonly data: Record<string, unknown> | undefined;
  /** Problems with the file's bytes or syntax. */
  readonly problems: readonly Problem[];
  readonly #text: string;
  readonly #lines = new LineCounter();
  #document: Document | undefined;

  constructor(path: string, { text, faults }: TextFile) {
    const parsed = text === undefined ? undefined : parseYamlMapping(text);
    this.path = path;
    this.data = parsed?.data;
    this.problems = inFile(path, parsed?.fault ? [...faults, parsed.fault] : faults);
    this.#text = text ?? '';
  }

  /** The line of a key, or of the nearest key around it that is written. */
  lineOf(at: KeyPath): number {
    this.#document ??= parseDocument(this.#text, { lineCounter: this.#lines, uniqueKeys: false });
    let node: unknown = this.#document.contents;
    let start = this.#document.contents?.range?.[0] ?? 0;
    for (const step of at) {
      const isStep = ({ key }: { key: unknown }): boolean =>
        isScalar(key) && canonicalKey(String(key.value)) === canonicalKey(String(step));
      const pair = isMap(node) ? node.items.findLast(isStep) : undefined;
      const marker = isSeq(node) ? node.items[Number(step)] : pair?.key;
      if (!isNode(marker)) break;
      start = marker.range?.[0] ?? start;
      node = pair ? pair.value : marker;
    }
    return this.#lines.linePos(start).line;
  }

  locate(findings: readonly Finding[]): Problem[] {
    return findings
      .slice(0, PROFILE_LIMITS.problemsPerFile)
      .map(({ at, ...fault }) => ({ ...fault, path: this.path, line: this.lineOf(at) }));
  }
}

/** What is wrong with a value, such as "expected string, received number". */
export function causeOf(issue: z.core.$ZodIssue): string {
  const first = issue.code === 'invalid_union' ? issue.errors[0]?.[0] : undefined;
  return (first ?? issue).message.replace(/^[A-Z][a-z]+ [a-z]+: /, '');
}
