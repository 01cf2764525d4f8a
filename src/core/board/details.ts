import { ACTIONS, type ActionId } from '../actions/action-table.ts';
import { legalActions, primaryActions } from '../actions/offers.ts';
import type { Lane } from '../lanes/lane.ts';
import { parseTaskBoxes } from '../missions/task-boxes.ts';
import { subtaskMark, type Subtask, type WorkPackage } from '../missions/work-package.ts';
import { byTimeAndId } from '../status-log/reducer.ts';
import { slotText, type Annotation } from '../status-log/rows.ts';
import { splitFrontmatter } from '../text/frontmatter.ts';
import { instantOf } from '../text/time.ts';
import { excerpt, listed } from '../text/wording.ts';

/** What the details pane shows beyond the card. */
export interface CardDetails {
  readonly key: string;
  readonly actions: readonly { id: ActionId; title: string; icon: string }[];
  /** Absent when only the log knows the work package. */
  readonly prompt?: Prose;
  readonly subtasks: readonly (Subtask & { readonly title: string })[];
  readonly canMarkSubtasks: boolean;
  readonly ownedFiles: readonly string[];
  /** Both newest first. */
  readonly reviews: readonly (Prose & { readonly round: number })[];
  readonly history: readonly HistoryEntry[];
}

/** Markdown from a file, whose path is relative to the project's root. */
export interface Prose {
  readonly path: string;
  readonly markdown: string;
}

export interface HistoryEntry {
  readonly line: number;
  readonly at?: number;
  readonly actor: string;
  /** The lane that it entered. Absent for a note. */
  readonly lane?: Lane;
  readonly isForced?: boolean;
  readonly text?: string;
}

/** A planning document, or a folder of them. */
export interface MissionDocument {
  readonly label: string;
  readonly paths: readonly string[];
}

/** More than this is slow to draw, and nobody reads it in a side pane. */
const LONGEST_PROSE = 100_000;

export function proseOf(path: string, text: string): Prose {
  const body = splitFrontmatter(text)?.body ?? text;
  const markdown =
    body.length > LONGEST_PROSE
      ? `${body.slice(0, LONGEST_PROSE)}\n\n*The rest is too long to show here. Open the file to read it.*`
      : body;
  return { path, markdown };
}

export function makeDetails(
  workPackage: WorkPackage,
  tasksText: string,
  read: Pick<CardDetails, 'key' | 'prompt' | 'reviews'>,
): CardDetails {
  const titles = new Map([
    ...titlesIn(`${tasksText}\n${read.prompt?.markdown ?? ''}`),
    ...(parseTaskBoxes(tasksText).get(workPackage.id) ?? []).map(
      ({ id, title }) => [id, title] as const,
    ),
  ]);
  return {
    ...read,
    // The pane has checkboxes of its own for the action that moves nothing.
    actions: primaryActions(workPackage)
      .filter((id) => ACTIONS[id].to.length > 0)
      .map((id) => ({ id, title: ACTIONS[id].title, icon: ACTIONS[id].icon })),
    subtasks: workPackage.subtasks.map((subtask) => ({
      ...subtask,
      title: excerpt(titles.get(subtask.id) ?? '', 200).replace(/\*\*|`/g, ''),
    })),
    canMarkSubtasks: legalActions(workPackage).includes('markSubtasks'),
    ownedFiles: workPackage.file?.ownedFiles ?? [],
    history: historyOf(workPackage),
  };
}

/** Where planners put a subtask's title after its id, least reliable first. */
const TITLED = [
  /^(?:[-*+] (?:\[.\] )?|\d+\. )?\**(?:Subtask )?(T\d+[a-z]?)\b[* :.—–-]*(.*)/gm,
  /^\| ?\**(T\d+[a-z]?)\b[* ]*\|([^|\n]*)/gm,
  /^#{2,5} (?:Subtask )?(T\d+[a-z]?)\b[ :.—–-]*(.*)/gm,
];

/** Ids with titles, of which the last for an id is the best. */
function titlesIn(markdown: string): (readonly [id: string, title: string])[] {
  return TITLED.flatMap((pattern) => [...markdown.matchAll(pattern)].reverse())
    .map(([, id = '', title = '']) => [id, title.trim()] as const)
    .filter(([, title]) => title !== '');
}

function historyOf({ moves, annotations }: WorkPackage): HistoryEntry[] {
  const rows = [
    ...moves.map((row) => ({ row, lane: row.to, isForced: row.force, text: row.reason })),
    ...annotations.map((row) => ({ row, text: noteOf(row) })).filter(({ text }) => text),
  ];
  return rows
    .sort((a, b) => byTimeAndId(b.row, a.row))
    .map(({ row, text, ...move }) => ({
      ...move,
      line: row.line,
      at: instantOf(row.at),
      actor: excerpt(row.actor),
      text: text ? excerpt(text, 600) : undefined,
    }));
}

function noteOf({ delta }: Annotation): string {
  const marks = Object.entries(delta.subtasks ?? {});
  const sentence = (verb: string, done: boolean): string => {
    const ids = marks.filter(([, mark]) => (mark === subtaskMark(true)) === done).map(([id]) => id);
    return ids.length > 0 ? `${verb} ${listed(ids)}.` : '';
  };
  return [sentence('Finished', true), sentence('Reopened', false), slotText(delta.note)]
    .filter(Boolean)
    .join(' ');
}
