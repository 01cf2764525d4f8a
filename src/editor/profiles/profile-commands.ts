import * as vscode from 'vscode';
import type { ProfileCatalog, ProfileEntry } from '../../core/profiles/catalog.ts';
import { refuseNewId, type DraftRequest } from '../../core/profiles/drafts.ts';
import { ROLES } from '../../core/profiles/profile.ts';
import { excerpt, listed } from '../../core/text/wording.ts';
import type { Needs } from '../services.ts';
import { fileUri, openFile } from '../support/documents.ts';
import { plain } from '../support/plain-text.ts';
import { askLine, askOne } from '../support/questions.ts';
import { resolvedUri, resolveProfile, resolveProject, type ProfileRef } from './profile-refs.ts';

type Services = Needs<'store' | 'profiles'>;

const isOwn = ({ layer }: ProfileEntry): boolean => layer === 'project';
const isUsable = ({ profile }: ProfileEntry): boolean => profile !== undefined;

export async function openProfile(services: Services, argument: unknown): Promise<void> {
  const ref = await resolveProfile(services, argument, 'Open Profile');
  if (ref) await vscode.commands.executeCommand('vscode.open', resolvedUri(ref));
}

export async function editProfile(services: Services, argument: unknown): Promise<void> {
  const ref = await resolveProfile(services, argument, 'Edit Profile');
  if (!ref) return;
  const { entry, path } = await lookUp(services, ref);
  if (path) return openFile(ref.project, path);
  const detail = 'An override is a file in this project that changes only the keys it states.';
  if (
    await vscode.window.showInformationMessage(
      plain(readOnly(entry)),
      { modal: true, detail },
      'Override',
    )
  ) {
    await overrideProfile(services, ref);
  }
}

export async function createProfile(services: Services, argument: unknown): Promise<void> {
  const title = 'Create Profile';
  const project = await resolveProject(services, argument, title);
  const id = project && (await askId(title, await services.profiles.catalog(project)));
  const roles = ROLES.map((label) => ({ label }));
  const role = id && (await askOne(roles, { title, placeHolder: 'Choose its role' }))?.label;
  const purpose =
    role &&
    (await askLine({
      title,
      prompt: 'What is this profile for? One sentence will do.',
      placeHolder: 'Purpose',
      validateInput: (value) => (value.trim() === '' ? 'Enter the purpose first.' : undefined),
    }));
  if (purpose) await add(services, project, { kind: 'create', id, role, purpose });
}

export async function overrideProfile(services: Services, argument: unknown): Promise<void> {
  const fits = (entry: ProfileEntry): boolean => isUsable(entry) && !isOwn(entry);
  const ref = await resolveProfile(services, argument, 'Override Profile', fits);
  if (ref) await add(services, ref.project, { kind: 'override', id: ref.profile });
}

export async function specializeProfile(services: Services, argument: unknown): Promise<void> {
  const ref = await resolveProfile(services, argument, 'Specialize Profile', isUsable);
  if (!ref) return;
  const { project, profile: parent } = ref;
  const title = plain(`Specialize ${excerpt(parent)}`);
  const id = await askId(title, await services.profiles.catalog(project));
  if (id) await add(services, project, { kind: 'specialize', id, parent });
}

export async function deleteProfile(services: Services, argument: unknown): Promise<void> {
  const ref = await resolveProfile(services, argument, 'Delete Profile', isOwn);
  if (!ref) return;
  const { path, entry, catalog } = await lookUp(services, ref);
  if (!path) throw new Error(readOnly(entry));
  const allowed = services.profiles.mayDelete(ref.project, path);
  if (!allowed.ok) throw new Error(allowed.reason);
  const answer = await vscode.window.showWarningMessage(
    plain(`Delete the project's file for ${excerpt(entry.id)}?`),
    { modal: true, detail: plain(`${path}\n${afterDeleting(entry, catalog)}`.trim()) },
    'Delete',
  );
  if (!answer) return;
  // As an edit, this uses the trash where there is one, and closes the file's tab.
  const edit = new vscode.WorkspaceEdit();
  edit.deleteFile(fileUri(ref.project, path));
  if (!(await vscode.workspace.applyEdit(edit))) {
    throw new Error(`${path} was not deleted. Check that it exists and its folder is writable.`);
  }
}

function afterDeleting({ id, sources }: ProfileEntry, catalog: ProfileCatalog): string {
  const below = sources.at(-2);
  if (below) return `The ${below.layer} profile below it applies again.`;
  const children = [...catalog.entries.values()].filter(({ ancestors }) => ancestors.includes(id));
  const names = excerpt(listed(children.map((child) => child.id)), 200);
  return names && `That breaks what inherits from it: ${names}.`;
}

/** `path` is the project's own file for the profile, if it has one. */
async function lookUp(
  { profiles }: Services,
  { project, profile }: ProfileRef,
): Promise<{ path: string | undefined; entry: ProfileEntry; catalog: ProfileCatalog }> {
  const catalog = await profiles.catalog(project);
  const entry = catalog.find(profile);
  if (!entry) throw new Error(catalog.whyUnusable(profile));
  return { path: isOwn(entry) ? entry.sources.at(-1)?.path : undefined, entry, catalog };
}

function readOnly({ id, layer }: ProfileEntry): string {
  return `The ${layer} profile ${excerpt(id)} is read-only.`;
}

async function askId(title: string, catalog: ProfileCatalog): Promise<string | undefined> {
  const id = await askLine({
    title,
    prompt: 'The id by which work packages will name the new profile.',
    placeHolder: 'api-reviewer',
    validateInput(value) {
      const refusal = refuseNewId(value.trim(), catalog);
      return refusal && plain(refusal);
    },
  });
  return id?.trim();
}

async function add({ profiles }: Services, project: string, request: DraftRequest): Promise<void> {
  const written = await profiles.add(project, request);
  if (!written.ok) throw new Error(written.reason);
  await openFile(project, written.path);
}
