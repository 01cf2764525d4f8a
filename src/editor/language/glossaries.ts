import * as vscode from 'vscode';
import { laneState } from '../../core/lanes/lane-states.ts';
import { homePath } from '../../core/missions/mission.ts';
import { parseRequirements, SPEC_FILE } from '../../core/missions/requirements.ts';
import type { ProfileEntry } from '../../core/profiles/catalog.ts';
import { directiveCode } from '../../core/profiles/directives.ts';
import type { Subject } from '../../core/profiles/mentions.ts';
import { describeDirective } from '../../core/profiles/profile-details.ts';
import { excerpt, listed } from '../../core/text/wording.ts';
import { readText } from '../../workspace/files/files.ts';
import { detailsMarkdown } from '../assignments/details-markdown.ts';
import { resolvedUri } from '../profiles/profile-refs.ts';
import type { Needs } from '../services.ts';
import { fileUri } from '../support/documents.ts';
import type { HelpDocument } from './help-documents.ts';

/** Something that a file can name by its id. */
export interface Term {
  readonly id: string;
  /** Beside the id in a list of completions. */
  readonly summary: string;
  /** It has a hover and a definition, but is no use as a completion. */
  readonly isUnlisted?: boolean;
  /** How prose spells it, if not as `id`. */
  readonly inProse?: string;
  hover(): vscode.MarkdownString | Promise<vscode.MarkdownString>;
  definition(): vscode.Location | undefined;
}

/** The terms of one subject, as one file sees them. */
export interface Glossary {
  readonly itemKind: vscode.CompletionItemKind;
  all(): Term[];
  find(id: string): Term | undefined;
  /** The hover for an id that nothing has. */
  unknown(id: string): vscode.MarkdownString | Promise<vscode.MarkdownString>;
}

export type GlossaryNeeds = Needs<'store' | 'profiles' | 'assignments'>;
type Open = (services: GlossaryNeeds, document: HelpDocument) => Promise<Glossary | undefined>;

const at = (uri: vscode.Uri, line = 1): vscode.Location =>
  new vscode.Location(uri, new vscode.Position(line - 1, 0));

const note = (heading: string, ...lines: string[]): vscode.MarkdownString =>
  detailsMarkdown({ heading, sections: [{ lines }] });

function terms<T>(
  items: ReadonlyMap<string, T>,
  termOf: (item: T, id: string) => Term,
  keyOf = (id: string): string => id,
): Pick<Glossary, 'all' | 'find'> {
  return {
    all: () => Array.from(items, ([id, item]) => termOf(item, id)),
    find(id) {
      const item = items.get(keyOf(id));
      return item && termOf(item, keyOf(id));
    },
  };
}

const profile: Open = async ({ profiles, assignments }, { project, uri }) => {
  const catalog = await profiles.catalog(project);
  const filesOf = ({ sources }: ProfileEntry): vscode.Uri[] =>
    sources.flatMap(({ path }) => (path ? fileUri(project, path) : []));
  const isThisFile = ({ fsPath }: vscode.Uri): boolean => fsPath === uri.fsPath;
  return {
    itemKind: vscode.CompletionItemKind.User,
    ...terms(
      catalog.entries,
      (entry, id) => ({
        id,
        summary: entry.profile?.roles.join(', ') ?? '',
        isUnlisted: !entry.profile || filesOf(entry).some(isThisFile),
        hover: () => assignments.profileHover(project, id),
        definition() {
          // From a profile's own file, this leads to what it overrides.
          const files = filesOf(entry);
          const own = files.findIndex(isThisFile);
          const file = (own === -1 ? files : files.slice(0, own)).at(-1);
          return at(file ?? resolvedUri({ project, profile: id }));
        },
      }),
      (id) => catalog.find(id)?.id ?? id,
    ),
    unknown: (id) => assignments.profileHover(project, id),
  };
};

const directive: Open = async ({ profiles }, { project }) => ({
  itemKind: vscode.CompletionItemKind.Constant,
  ...terms(
    (await profiles.catalog(project)).directives,
    (item, id) => ({
      id,
      summary: item.title,
      inProse: item.id,
      hover: () => detailsMarkdown(describeDirective(item)),
      definition: () => (item.path ? at(fileUri(project, item.path)) : undefined),
    }),
    directiveCode,
  ),
  unknown: (id) => note('Unknown directive', `No directive has the code "${excerpt(id)}".`),
});

const workPackage: Open = async ({ assignments }, { project, mission, workPackage: own }) =>
  mission && {
    itemKind: vscode.CompletionItemKind.Reference,
    ...terms(mission.workPackages, (item, id) => ({
      id,
      summary: `${laneState(item.lane).label} · ${item.title}`,
      isUnlisted: item === own,
      hover: () => assignments.hover(item),
      definition: () => item.file && at(fileUri(project, homePath(mission, item.file.path))),
    })),
    unknown: (id) => note('Unknown work package', `This mission has no ${excerpt(id)}.`),
  };

const requirement: Open = async ({ store }, { project, mission }) => {
  if (!mission) return undefined;
  const path = homePath(mission, SPEC_FILE);
  const spec = readText(await store.filesOf(mission), path)?.text ?? '';
  const coverage = (id: string): string => {
    const covering = [...mission.workPackages.values()]
      .filter(({ file }) => file?.requirementRefs.some((ref) => ref.toUpperCase() === id))
      .map((item) => `${item.id} (${laneState(item.lane).label})`);
    return covering.length > 0
      ? `Covered by ${listed(covering)}.`
      : 'No work package lists it in requirement_refs.';
  };
  return {
    itemKind: vscode.CompletionItemKind.Interface,
    ...terms(parseRequirements(spec).declared, ({ text, line }, id) => {
      const summary = text.replace(/\*\*|`/g, '');
      return {
        id,
        summary,
        hover: () => note(id, excerpt(summary, 600), coverage(id)),
        definition: () => at(fileUri(project, path), line),
      };
    }),
    unknown: (id) => note('Unknown requirement', `${SPEC_FILE} does not declare ${excerpt(id)}.`),
  };
};

/** Each resolves to undefined in a file where its subject has no meaning. */
export const GLOSSARIES: Readonly<Record<Subject, Open>> = {
  workPackage,
  requirement,
  profile,
  directive,
};
