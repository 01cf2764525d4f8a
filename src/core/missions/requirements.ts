import { normalizeId } from './work-package-id.ts';

export const SPEC_FILE = 'spec.md';

export interface RequirementMention {
  /** In capitals: "FR-001", "NFR-002" or "C-003". */
  readonly id: string;
  /** Counted from 1. */
  readonly line: number;
}

export interface Requirement extends RequirementMention {
  /** The rest of the declaring line, as Markdown. Table cells are joined by " · ". */
  readonly text: string;
}

export interface SpecRequirements {
  /** By id, in the order written. Of two declarations of one id, the first is kept. */
  readonly declared: ReadonlyMap<string, Requirement>;
  /** Ids that a requirements section names in prose and that no line declares. */
  readonly undeclared: readonly RequirementMention[];
}

const ID = String.raw`(?:FR|NFR|C)-\d+`;
const ANY_ID = new RegExp(String.raw`\b${ID}\b`, 'gi');
const HEADING = /^(#{1,6})\s+(.*)/;
const DECLARATIONS = [
  String.raw`^\s*\|\s*[*~]{0,4}(${ID})[*~]{0,4}\s*\|`,
  String.raw`^#{1,6}\s+(?:\*\*)?(${ID})\b`,
  String.raw`^\s*(?:[-*]|\d+\.)\s+(?:\*\*)?(${ID})\b`,
  String.raw`^\s*\*\*(${ID})\b`,
].map((shape) => new RegExp(shape, 'i'));

/** Every requirement id in some text, in capitals. */
export function requirementIdsIn(text: string): string[] {
  return (text.match(ANY_ID) ?? []).map((id) => id.toUpperCase());
}

/** Only functional requirements must be covered by a work package. */
export function isFunctional(id: string): boolean {
  return id.startsWith('FR-');
}

/** Reads spec.md. An id is declared where it opens a table row, heading, list item or bold paragraph. */
export function parseRequirements(spec: string): SpecRequirements {
  const declared = new Map<string, Requirement>();
  const mentioned = new Map<string, RequirementMention>();
  let inRequirements = false;
  for (const [index, text] of spec.split(/\r\n?|\n/).entries()) {
    const line = index + 1;
    const isHeading = HEADING.test(text);
    if (isHeading) inRequirements = /requirement/i.test(text);
    const ids = requirementIdsIn(text);
    const [id] = ids;
    if (id === undefined) continue;
    const opening = DECLARATIONS.map((shape) => shape.exec(text)?.[0]).find(Boolean);
    if (opening) {
      if (!declared.has(id)) declared.set(id, { id, line, text: describe(text, opening) });
    } else if (inRequirements && !isHeading) {
      for (const other of ids) mentioned.set(other, mentioned.get(other) ?? { id: other, line });
    }
  }
  return { declared, undeclared: [...mentioned.values()].filter(({ id }) => !declared.has(id)) };
}

function describe(line: string, opening: string): string {
  const rest = line.slice(opening.length);
  if (opening.endsWith('|')) {
    const cells = rest.split(/(?<!\\)\|/).map((cell) => cell.trim());
    return cells.filter(Boolean).join(' · ');
  }
  const unbolded = opening.includes('**') ? rest.replace('**', '') : rest;
  return unbolded.replace(/^[\s:.—–-]+/, '').trimEnd();
}

/** The requirement ids that tasks.md lists in each work package's section. */
export function parseRequirementRefs(tasks: string): Map<string, RequirementMention[]> {
  const sections = new Map<string, RequirementMention[]>();
  let refs: RequirementMention[] | undefined;
  let inRefsList = false;
  for (const [index, text] of tasks.split(/\r\n?|\n/).entries()) {
    const [, hashes, title = ''] = HEADING.exec(text) ?? [];
    if (hashes) {
      inRefsList = /^\**Requirements?(?: Refs)?[*:\s]*$/i.test(title);
      const id = /^(?:Work Package\s+)?(WP\d+)\b/i.exec(title)?.[1];
      if (id && hashes.length >= 2 && hashes.length <= 4) {
        refs = sections.get(normalizeId(id)) ?? [];
        sections.set(normalizeId(id), refs);
      }
      continue;
    }
    const colon = text.indexOf(':');
    const isLabelled = colon !== -1 && /requirement/i.test(text.slice(0, colon));
    const isListed = inRefsList && /^\s*[-*]\s/.test(text);
    const listing = isListed ? text : isLabelled ? text.slice(colon) : '';
    for (const id of requirementIdsIn(listing)) refs?.push({ id, line: index + 1 });
  }
  return sections;
}
