import * as vscode from 'vscode';
import type { WorkPackageRef } from '../../core/missions/refs.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import { describeMode, kindOf, type FileChange } from '../../core/review/changes.ts';
import type { LineComment } from '../../core/review/draft.ts';
import { inFileOrder, lineRange } from '../../core/review/feedback.ts';
import { isOutOfBounds } from '../../core/review/ownership.ts';
import { excerpt } from '../../core/text/wording.ts';
import type { BriefItem } from '../../workspace/review/brief.ts';
import { plain } from '../support/plain-text.ts';
import { rowUri } from './documents.ts';
import type { Review } from './reviews.ts';

/** A row of the Review view. What it holds beyond a tree item is for its commands. */
export interface Row extends vscode.TreeItem {
  readonly ref?: WorkPackageRef;
  readonly children?: Row[];
  readonly file?: FileChange;
  readonly stored?: LineComment;
  readonly source?: BriefItem;
}

const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
const TOOLTIP_LENGTH = 2000;

export function reviewRows(
  review: Review,
  workPackage: WorkPackage,
  comments: readonly LineComment[],
): Row[] {
  const { ref, changes, brief } = review;
  const files = changes.files.map((file) => fileRow(file, workPackage));
  const strays = changes.files.filter((file) => isStray(file, workPackage)).length;
  const done = brief.subtasks.filter(({ isDone }) => isDone).length;

  const group = (
    label: string,
    children: Row[],
    state = Collapsed,
    description = `${children.length}`,
  ): Row[] =>
    children.length > 0
      ? [
          {
            id: `${ref.mission} ${ref.workPackage} ${label}`,
            label,
            description,
            collapsibleState: state,
            children: children.map((row, at) => ({
              ...row,
              ref,
              id: `${ref.mission} ${ref.workPackage} ${label} ${row.id ?? at}`,
              command: {
                command: 'kittyBoard.openReviewRow',
                title: 'Open',
                arguments: [{ ...row, ref }],
              },
            })),
          },
        ]
      : [];
  const subtasks = brief.subtasks.map((item) =>
    briefRow(item, item.isDone ? 'pass' : 'circle-large-outline'),
  );
  return [
    ...group('Subtasks', subtasks, Collapsed, `${done} of ${subtasks.length} done`),
    ...group(
      'Requirements',
      brief.requirements.map((item) => briefRow(item, 'law')),
    ),
    ...group(
      'Earlier Feedback',
      brief.feedback.map((item) => briefRow(item, 'request-changes')),
    ),
    ...group('Files', files, Expanded, `${files.length}${strays ? ` · ${strays} not owned` : ''}`),
    ...group('Draft Comments', inFileOrder(comments).map(commentRow), Expanded),
  ];
}

function isStray({ before, path }: FileChange, workPackage: WorkPackage): boolean {
  return [path, before?.path ?? path].some((one) => isOutOfBounds(workPackage, one));
}

function fileRow(file: FileChange, workPackage: WorkPackage): Row {
  const { path, before, after, part, parts } = file;
  const kind = kindOf(file);
  const stray = isStray(file, workPackage);
  const mode = describeMode(file);
  const sentences = [
    `${kind}: ${path}${mode ? ` (${mode})` : ''}`,
    kind === 'Renamed' && `It was ${before?.path}.`,
    stray && `It is outside the owned files of ${workPackage.id}.`,
    after?.onDisk && 'It is not committed yet.',
    parts > 1 && 'Other work changed it between these parts.',
  ].filter(Boolean);
  const details = [
    stray && 'not owned',
    after?.onDisk && 'uncommitted',
    mode,
    parts > 1 && `part ${part} of ${parts}`,
    path.split('/').slice(0, -1).join('/'),
  ];
  return {
    id: `${part} ${path}`,
    file,
    resourceUri: rowUri(file),
    iconPath: stray
      ? new vscode.ThemeIcon('warning', new vscode.ThemeColor('list.warningForeground'))
      : vscode.ThemeIcon.File,
    description: plain(details.filter(Boolean).join(' · ')),
    tooltip: sentences.join('\n'),
    accessibilityInformation: { label: sentences.join(' ') },
  };
}

function commentRow(stored: LineComment): Row {
  return {
    id: stored.id,
    stored,
    label: plain(excerpt(stored.text)),
    description: plain(`${stored.path.split('/').at(-1)}:${lineRange(stored)}`),
    tooltip: `${stored.path}:${lineRange(stored)}\n${stored.text.slice(0, TOOLTIP_LENGTH)}`,
    iconPath: new vscode.ThemeIcon('comment-draft'),
    contextValue: 'reviewComment',
  };
}

function briefRow(source: BriefItem, icon: string): Row {
  const { name, text, isDone } = source;
  const state = isDone === undefined ? '' : isDone ? ', done' : ', not done';
  return {
    source,
    label: plain(excerpt(name)),
    description: plain(excerpt(text, 200)),
    tooltip: `${name}${state}\n${text.slice(0, TOOLTIP_LENGTH)}`.trim(),
    iconPath: new vscode.ThemeIcon(icon),
  };
}
