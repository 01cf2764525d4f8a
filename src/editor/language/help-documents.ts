import * as vscode from 'vscode';
import { SPECS_FOLDER, type Mission } from '../../core/missions/mission.ts';
import { TASKS_FILE } from '../../core/missions/task-boxes.ts';
import { TASKS_FOLDER } from '../../core/missions/work-package-file.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import { PROFILE_SUFFIX, TEMPLATE_NAMES, WORKFLOW_SUFFIX } from '../../core/profiles/folders.ts';
import type { FileKind, Word } from '../../core/profiles/mentions.ts';
import type { Needs } from '../services.ts';
import { missionDocument } from '../support/documents.ts';

/** A file in which we give help. */
export interface HelpDocument {
  readonly kind: FileKind;
  readonly uri: vscode.Uri;
  /** The project's root. */
  readonly project: string;
  readonly mission?: Mission;
  readonly workPackage?: WorkPackage;
}

const selector = (...patterns: string[]): vscode.DocumentFilter[] =>
  patterns.map((pattern) => ({ scheme: 'file', pattern: `**/${pattern}` }));

export const MISSION_FILES = selector(
  `${SPECS_FOLDER}/*/${TASKS_FILE}`,
  `${SPECS_FOLDER}/*/${TASKS_FOLDER}/**`,
);

export const PROFILE_FILES = selector(`*${PROFILE_SUFFIX}`);

/** Names alone. `helpDocument` decides whether such a file is really a project's. */
export const HELP_FILES = [
  ...MISSION_FILES,
  ...PROFILE_FILES,
  ...selector(`*${WORKFLOW_SUFFIX}`, ...TEMPLATE_NAMES),
];

export function helpDocument(
  { store, profiles }: Needs<'store' | 'profiles'>,
  uri: vscode.Uri,
): HelpDocument | undefined {
  const { mission, path, workPackage } = missionDocument(store, uri) ?? {};
  if (mission && (workPackage || path === TASKS_FILE)) {
    const kind = workPackage ? 'workPackage' : 'tasks';
    return { kind, uri, project: mission.ref.project, mission, workPackage };
  }
  const owner = profiles.ownerOf(uri.fsPath);
  return owner && { kind: owner.kind, uri, project: owner.root };
}

export function rangeOf(document: vscode.TextDocument, { start, end }: Word): vscode.Range {
  return new vscode.Range(document.positionAt(start), document.positionAt(end));
}
