import * as vscode from 'vscode';
import * as z from 'zod';
import type { ProfileEntry } from '../../core/profiles/catalog.ts';
import { compareText } from '../../core/text/values.ts';
import { excerpt } from '../../core/text/wording.ts';
import type { Needs } from '../services.ts';
import { plain } from '../support/plain-text.ts';
import { RESOLVED_SCHEME } from './resolved-scheme.ts';

export interface ProfileRef {
  /** The project root's absolute path. */
  readonly project: string;
  readonly profile: string;
}

const argumentSchema = z.object({ project: z.string(), profile: z.string().optional() });

/** The address of a profile's resolved, read-only text. */
export function resolvedUri({ project, profile }: ProfileRef): vscode.Uri {
  return vscode.Uri.from({
    scheme: RESOLVED_SCHEME,
    path: `/${excerpt(profile).replaceAll('/', '-')}.resolved.yaml`,
    query: new URLSearchParams({ project, profile }).toString(),
  });
}

/** What a command's argument names. It is a reference, a tree node or a resolved text's address. */
export function profileRefFrom(argument: unknown): Partial<ProfileRef> {
  const isUri = argument instanceof vscode.Uri;
  const data = isUri ? Object.fromEntries(new URLSearchParams(argument.query)) : argument;
  return argumentSchema.safeParse(data).data ?? {};
}

/** The root of the project that the argument names, or of the one that the person chooses. */
export async function resolveProject(
  { store }: Needs<'store'>,
  argument: unknown,
  title: string,
): Promise<string | undefined> {
  await store.ready();
  const { project } = profileRefFrom(argument);
  const items = store.projects
    .filter(({ root }) => project === undefined || root === project)
    .map(({ name, root }) => ({ label: plain(name), description: plain(root), root }));
  if (items.length === 0) throw new Error('That Spec Kitty project is not in this workspace.');
  if (items.length === 1) return items[0]?.root;
  return (await vscode.window.showQuickPick(items, { title, placeHolder: 'Choose a project' }))
    ?.root;
}

/** `fits` narrows what is offered. A reference that was given is not checked against it. */
export async function resolveProfile(
  services: Needs<'store' | 'profiles'>,
  argument: unknown,
  title: string,
  fits: (entry: ProfileEntry) => boolean = () => true,
): Promise<ProfileRef | undefined> {
  const project = await resolveProject(services, argument, title);
  const { profile } = profileRefFrom(argument);
  if (project === undefined) return undefined;
  if (profile !== undefined) return { project, profile };
  const items = [...(await services.profiles.catalog(project)).entries.values()]
    .filter(fits)
    .sort((a, b) => compareText(a.id, b.id))
    .map((entry) => ({
      label: plain(excerpt(entry.id)),
      description: plain(excerpt([...(entry.profile?.roles ?? []), entry.layer].join(' · '))),
      detail: plain(excerpt(entry.profile?.purpose ?? entry.broken ?? '', 160)),
      ref: { project, profile: entry.id },
    }));
  if (items.length === 0) {
    void vscode.window.showInformationMessage(`There is no profile that ${title} applies to.`);
    return undefined;
  }
  const options = { title, placeHolder: 'Choose a profile', matchOnDescription: true };
  return (await vscode.window.showQuickPick(items, options))?.ref;
}
