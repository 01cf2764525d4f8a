import * as vscode from 'vscode';
import { laneState } from '../../core/lanes/lane-states.ts';
import { splitAgent } from '../../core/missions/assignment.ts';
import { homePath } from '../../core/missions/mission.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import { assignmentEdit } from '../../core/profiles/assignment-edit.ts';
import { counted, excerpt } from '../../core/text/wording.ts';
import type { Needs } from '../services.ts';
import { fileUri, missionDocument } from '../support/documents.ts';
import { plain } from '../support/plain-text.ts';
import { resolveWorkPackages } from '../support/references.ts';
import { pickForWork, type PickNeeds } from './pick-for-work.ts';
import { profileRefFrom } from './profile-refs.ts';

const TITLE = 'Assign Profile';

/** Sets `agent_profile` in each work package's file. A reference may carry the `profile` too. */
export async function assignProfile(
  services: PickNeeds,
  argument: unknown,
  selection: unknown,
): Promise<void> {
  if (!services.store.isTrusted) throw new Error('Trust this workspace to assign profiles.');
  const workPackages = await chosenWork(services, argument, selection);
  if (workPackages.length === 0) return;
  const id =
    profileRefFrom(argument).profile ??
    (await pickForWork(services, TITLE, workPackages, 'implementer'));
  if (id === undefined) return;

  const notes: string[] = [];
  for (const workPackage of workPackages) {
    const note = (await write(services, workPackage, id)) ?? overruled(workPackage, id);
    if (note) notes.push(note);
  }
  if (notes.length > 0) {
    void vscode.window.showWarningMessage(plain(excerpt(notes.join(' '), 600)));
    return;
  }
  const done = `${id ? `Assigned ${excerpt(id)} to` : 'Cleared the profile of'} ${counted(workPackages.length, 'work package')}`;
  vscode.window.setStatusBarMessage(`$(check) ${plain(done)}`, 4000);
}

async function chosenWork(
  { store }: Needs<'store'>,
  argument: unknown,
  selection: unknown,
): Promise<WorkPackage[]> {
  const uri = vscode.window.activeTextEditor?.document.uri;
  const given = argument ?? (uri && missionDocument(store, uri)?.workPackage?.ref);
  return resolveWorkPackages(
    store,
    [given, selection],
    TITLE,
    ({ file, lane }) => file !== undefined && !laneState(lane).isTerminal,
  );
}

/** Resolves to the reason when the file could not be changed. */
async function write(
  { store, profiles }: Needs<'store' | 'profiles'>,
  { ref, file }: WorkPackage,
  id: string,
): Promise<string | undefined> {
  const mission = store.mission(ref);
  if (!mission || !file) return `${excerpt(ref.workPackage)} has no file.`;
  const path = homePath(mission, file.path);
  const uri = fileUri(ref.project, path);
  const unsaved = vscode.workspace.textDocuments.find(
    (document) => document.isDirty && document.uri.toString() === uri.toString(),
  );
  if (!unsaved) {
    const written = await profiles.assign(ref.project, path, id);
    await store.reload(ref);
    return written.ok ? undefined : written.reason;
  }
  // Writing beneath unsaved changes would make the person choose between them and ours.
  const assignment = assignmentEdit(unsaved.getText(), id);
  if (!assignment.ok) return `${path} was not changed. ${assignment.reason}`;
  const { start, end, text } = assignment.edit;
  const edit = new vscode.WorkspaceEdit();
  edit.replace(uri, new vscode.Range(unsaved.positionAt(start), unsaved.positionAt(end)), text);
  return (await vscode.workspace.applyEdit(edit))
    ? `${file.id} has unsaved changes, and its profile is now one of them. Save the file to use it.`
    : `${path} changed meanwhile. Try again.`;
}

function overruled({ id, file }: WorkPackage, profile: string): string | undefined {
  const { profileId } = splitAgent(file?.authored.agent);
  return profileId && profileId !== profile
    ? `The "agent" key of ${id} names ${excerpt(profileId)}, which wins over "agent_profile". Edit that key too.`
    : undefined;
}
