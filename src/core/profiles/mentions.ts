import { normalizeId } from '../missions/work-package-id.ts';
import { splitFrontmatter } from '../text/frontmatter.ts';
import { PROFILE_LIMITS } from './limits.ts';
import { canonicalKey } from './yaml-source.ts';

// Text that is being typed is rarely valid YAML, so this reads lines and does not parse.

export type FileKind = 'workPackage' | 'tasks' | 'profile' | 'template';
export type Subject = 'profile' | 'workPackage' | 'requirement' | 'directive';

/** Offsets are in the file's text. */
export interface Word {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

export interface Mention extends Word {
  readonly subject: Subject;
  readonly id: string;
  /** Its key says what it is. Otherwise it counts only if something has the id. */
  readonly isCertain: boolean;
}

/** What surrounds a place in a file. */
export interface Spot {
  readonly line: Word;
  /** Empty between words. */
  readonly word: Word;
  readonly isYaml: boolean;
  /** The nearest key whose value holds it, and the top-level key of its lines. In kebab case. */
  readonly key?: string;
  readonly topKey?: string;
  /** What its key says belongs here. */
  readonly expects?: Subject;
}

const EXPECTED: Readonly<Record<FileKind, Readonly<Record<string, Subject>>>> = {
  workPackage: {
    'agent-profile': 'profile',
    'profile-id': 'profile',
    dependencies: 'workPackage',
    'depends-on': 'workPackage',
    'requirement-refs': 'requirement',
  },
  tasks: {},
  profile: {
    'profile-id': 'profile',
    'specializes-from': 'profile',
    code: 'directive',
    directives: 'directive',
    'directive-references': 'directive',
  },
  template: { 'agent-profile': 'profile' },
};

const SHAPES: readonly (readonly [Subject, RegExp, (text: string) => string])[] = [
  ['workPackage', /\b[Ww][Pp]\d+[a-z]?\b/g, normalizeId],
  ['requirement', /\b(?:N?FR|C)-\d+\b/gi, (text) => text.toUpperCase()],
  ['directive', /\b[A-Z][A-Z\d]*_[A-Z\d_]+\b|(?<=\b[Dd]irective[ -]|DIRECTIVE-)\d{3}\b/g, String],
];

const WORD = /[\p{L}\p{M}\p{N}_-]+(?:\.[\p{L}\p{M}\p{N}_-]+)*/gu;
const KEY = /(?<=^|[\s{,"'])([\w-]+)["']?[ \t]*:(?=\s|$)/g;

/** Undefined on a line that is over the limit. */
export function spotAt(text: string, offset: number, kind: FileKind): Spot | undefined {
  const line = lineAround(text, offset);
  if (line.text.length > PROFILE_LIMITS.lineLength) return undefined;
  const word = matchAt(line, offset, WORD) ?? { text: '', start: offset, end: offset };
  const yaml = yamlSpan(text, kind);
  if (!yaml || offset < yaml.start || offset > yaml.end) return { line, word, isYaml: false };

  const before = text.slice(line.start, word.start);
  const keys = keysAround(text.slice(yaml.start, line.start), line.text, before);
  const isKey = /^["']?[ \t]*:(?:\s|$)/.test(text.slice(word.end, line.end));
  const isComment = /(?:^|\s)#/.test(before);
  const key = isKey || isComment ? '' : (keys.inner ?? '');
  // The profile is the third part of "tool:model:profile:role".
  const isInAgent = key === 'agent' && /agent["']?\s*:\s+[^:]*:[^:]*:$/.test(before);
  const expected = Object.hasOwn(EXPECTED[kind], key) ? EXPECTED[kind][key] : undefined;
  return {
    line,
    word,
    isYaml: true,
    key: keys.inner,
    topKey: keys.top,
    expects: isInAgent ? 'profile' : expected,
  };
}

/** The id at an offset, if the text there could be one. */
export function mentionAt({ line, word, expects }: Spot, offset: number): Mention | undefined {
  const isWholeWord = expects === 'profile' || expects === 'directive';
  for (const [subject, shape, idOf] of isWholeWord ? [] : SHAPES) {
    const match = matchAt(line, offset, shape);
    if (match) return { ...match, subject, id: idOf(match.text), isCertain: subject === expects };
  }
  if (!/[\p{L}\p{N}]/u.test(word.text) || word.text === 'null') return undefined;
  if (isWholeWord) {
    // YAML reads an unquoted 10 and 010 alike.
    const isNumber = expects === 'directive' && /^\d+$/.test(word.text);
    const id = isNumber ? word.text.padStart(3, '0') : word.text;
    return { ...word, subject: expects, id, isCertain: true };
  }
  // In prose, one plain word such as "reviewer" is no id.
  return word.text.includes('-')
    ? { ...word, subject: 'profile', id: word.text, isCertain: false }
    : undefined;
}

/** The headings of tasks.md that open a work package's section. Lines count from 0. */
export function workPackageHeadings(tasks: string): { id: string; line: number }[] {
  let inCode = false;
  return tasks.split(/\r\n?|\n/).flatMap((text, line) => {
    if (/^[ \t]*```/.test(text)) inCode = !inCode;
    const id = /^#{1,6}[ \t]+\**(?:Work Package[ :]+)?(WP\d+[a-z]?)\b/i.exec(text)?.[1];
    return id && !inCode ? { id: normalizeId(id), line } : [];
  });
}

function yamlSpan(text: string, kind: FileKind): { start: number; end: number } | undefined {
  if (kind === 'profile' || kind === 'template') return { start: 0, end: text.length };
  const frontmatter = splitFrontmatter(text);
  return (
    frontmatter && {
      start: frontmatter.offset,
      end: frontmatter.offset + frontmatter.yaml.length - 1,
    }
  );
}

function lineAround(text: string, offset: number): Word {
  const start = offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
  const next = text.indexOf('\n', offset);
  const line = text.slice(start, next === -1 ? undefined : next).replace(/\r$/, '');
  return { text: line, start, end: start + line.length };
}

function matchAt(line: Word, offset: number, shape: RegExp): Word | undefined {
  return line.text
    .matchAll(shape)
    .map(({ 0: text, index }) => ({
      text,
      start: line.start + index,
      end: line.start + index + text.length,
    }))
    .find(({ start, end }) => start <= offset && offset <= end);
}

/** The key whose value goes on after `before`, and the top-level key above it. */
function keysAround(above: string, line: string, before: string): { inner?: string; top?: string } {
  const keysIn = (text: string): string[] =>
    Array.from(text.slice(0, PROFILE_LIMITS.lineLength).matchAll(KEY), ([, key = '']) =>
      canonicalKey(key),
    );
  // A list may be as far left as its key, so a dash counts as indentation.
  const depthOf = (text: string): number => /^[ \t]*(?:-(?:[ \t]+|$))?/.exec(text)?.[0].length ?? 0;
  let inner = keysIn(before).at(-1);
  let top = keysIn(line)[0];
  let depth = depthOf(line);
  for (const text of depth > 0 ? above.split(/\r?\n/).reverse() : []) {
    if (/^\s*(?:#|$)/.test(text) || depthOf(text) >= depth) continue;
    depth = depthOf(text);
    top = keysIn(text)[0];
    inner ??= top;
    if (depth === 0) break;
  }
  return { inner, top };
}
