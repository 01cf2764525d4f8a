import type { ProfileCatalog } from './catalog.ts';
import type { TaskContext } from './matching.ts';

export interface TaskDescription {
  readonly title: string;
  readonly ownedFiles: readonly string[];
  readonly tags: readonly string[];
}

const CODE = byExtension({
  c: 'c h',
  cpp: 'cc cpp hpp',
  csharp: 'cs',
  css: 'css scss',
  go: 'go',
  html: 'html',
  java: 'java',
  javascript: 'js jsx mjs cjs vue svelte',
  kotlin: 'kt kts',
  php: 'php',
  python: 'py pyi',
  ruby: 'rb',
  rust: 'rs',
  swift: 'swift',
  typescript: 'ts tsx mts cts',
});
const TEXT = byExtension({ markdown: 'md mdx', yaml: 'yaml yml' });
const FRAMEWORKS = byExtension({ react: 'jsx tsx', svelte: 'svelte', vue: 'vue' });
/** In a title these are more often plain words than names. */
const EVERYDAY_WORDS = new Set(['c', 'express', 'go', 'rich', 'swift']);
const LONGEST_PHRASE = 3;

/** What a work package's files, tags and title say about its task. The caller adds the role. */
export function taskContextOf(task: TaskDescription, catalog: ProfileCatalog): TaskContext {
  const tags = task.tags.map((tag) => tag.trim().toLowerCase());
  const phrases = phrasesOf(task.title);
  const names = [...tags, ...phrases.filter((phrase) => !EVERYDAY_WORDS.has(phrase))];
  const contexts = Array.from(
    catalog.entries.values(),
    ({ profile }) => profile?.['specialization-context'],
  );
  const named = (kind: 'languages' | 'frameworks', more: Iterable<string>): string | undefined => {
    const stated = contexts.flatMap((context) => context?.[kind] ?? []);
    const known = new Set([...more, ...stated.map((name) => name.toLowerCase())]);
    return names.find((name) => known.has(name));
  };
  const extensions = task.ownedFiles.flatMap(extensionsOf);
  return {
    // Notes and settings beside code do not make a task a writing task.
    language:
      commonest(extensions, CODE) ??
      named('languages', CODE.values()) ??
      commonest(extensions, TEXT),
    framework: named('frameworks', []) ?? commonest(extensions, FRAMEWORKS),
    filePatterns: task.ownedFiles,
    keywords: [...new Set([...tags, ...phrases])],
  };
}

function byExtension(extensions: Record<string, string>): Map<string, string> {
  return new Map(
    Object.entries(extensions).flatMap(([name, list]) =>
      list.split(' ').map((extension) => [extension, name] as const),
    ),
  );
}

/** "ts" for a.ts, and both for *.{ts,tsx}. */
function extensionsOf(path: string): string[] {
  return /\.\{?([\w,]+)\}?$/.exec(path.toLowerCase())?.[1]?.split(',') ?? [];
}

function commonest(extensions: string[], names: Map<string, string>): string | undefined {
  const found = extensions.flatMap((extension) => names.get(extension) ?? []);
  return [...Map.groupBy(found, (name) => name)].sort(
    ([, a], [, b]) => b.length - a.length,
  )[0]?.[0];
}

/** A title's words, and its short runs of words in both spellings: "root cause", "root-cause". */
function phrasesOf(title: string): string[] {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+(?:\.js\b)?/gu) ?? [];
  return words.flatMap((_, start) =>
    words.slice(start, start + LONGEST_PHRASE).flatMap((_, last, run) => {
      const phrase = run.slice(0, last + 1);
      return [phrase.join(' '), phrase.join('-')];
    }),
  );
}
