import { stringify } from 'yaml';
import { isFilled } from '../text/values.ts';
import { excerpt } from '../text/wording.ts';
import type { ProfileCatalog } from './catalog.ts';
import { DESIGN_FOLDER, PROFILE_SUFFIX } from './folders.ts';
import { PROFILE_LIMITS } from './limits.ts';
import type { ProfileFileData } from './profile.ts';

interface NewProfile {
  readonly id: string;
  /** Made from the id when it is missing. */
  readonly name?: string;
}

export type DraftRequest =
  | (NewProfile & { readonly kind: 'create'; readonly purpose: string; readonly role?: string })
  | (NewProfile & {
      readonly kind: 'specialize';
      readonly parent: string;
      readonly purpose?: string;
    })
  | { readonly kind: 'override'; readonly id: string };

export type Draft =
  | { readonly ok: true; readonly path: string; readonly text: string }
  | { readonly ok: false; readonly reason: string };

const KEBAB_CASE = /^[a-z][a-z0-9]*(?:-[a-z0-9]+)*$/;
const HINTS = `
# More keys that you can set:
# routing-priority: 60
# max-concurrent-tasks: 3
# specialization-context:
#   languages: [typescript]
#   domain-keywords: [billing]
`;

/** Why an id cannot be given to a new profile. Suits an input box. */
export function refuseNewId(id: string, catalog: ProfileCatalog): string | undefined {
  if (id.length > PROFILE_LIMITS.newIdLength) {
    return `Use at most ${PROFILE_LIMITS.newIdLength} characters.`;
  }
  if (!KEBAB_CASE.test(id)) {
    return 'Use lower-case words joined by hyphens, such as "api-reviewer".';
  }
  return catalog.entries.has(id)
    ? `"${id}" exists already. Choose another id, or override it.`
    : undefined;
}

/** A new project file. `cliFolder` is where the project's CLI looks for profiles. */
export function draftProfile(
  request: DraftRequest,
  catalog: ProfileCatalog,
  cliFolder: string,
): Draft {
  if (request.kind === 'override') return draftOverride(request.id, catalog, cliFolder);
  const { id, purpose } = request;
  const refusal = refuseNewId(id, catalog);
  if (refusal) return { ok: false, reason: refusal };
  const name = isFilled(request.name)
    ? request.name
    : id.replaceAll('-', ' ').replace(/\b[a-z]/g, (initial) => initial.toUpperCase());
  if (request.kind === 'create') {
    if (!isFilled(purpose)) return { ok: false, reason: 'Say what the profile is for.' };
    const roles = [isFilled(request.role) ? request.role : 'implementer'];
    const specialization = { 'primary-focus': purpose };
    return file(cliFolder, { 'profile-id': id, name, roles, purpose, specialization });
  }
  const parent = catalog.find(request.parent);
  if (!parent?.profile) return unusable(request.parent, catalog);
  const own = isFilled(purpose) ? { purpose } : {};
  return file(DESIGN_FOLDER, { 'profile-id': id, name, 'specializes-from': parent.id, ...own });
}

function draftOverride(id: string, catalog: ProfileCatalog, cliFolder: string): Draft {
  const entry = catalog.find(id);
  if (entry?.layer === 'project') {
    const reason = `The project has a file for this profile. Edit ${entry.sources.at(-1)?.path}.`;
    return { ok: false, reason };
  }
  if (!entry?.profile) return unusable(id, catalog);
  if (entry.isBuiltIn) return file(cliFolder, { 'profile-id': entry.id });
  // The CLI reads a partial file only on top of one of its own profiles.
  const { name, roles, purpose } = entry.profile;
  const specialization = { 'primary-focus': entry.profile.specialization['primary-focus'] };
  return file(cliFolder, { 'profile-id': entry.id, name, roles, purpose, specialization });
}

function unusable(id: string, catalog: ProfileCatalog): Draft {
  return { ok: false, reason: catalog.find(id)?.broken ?? `There is no profile "${excerpt(id)}".` };
}

function file(folder: string, data: ProfileFileData): Draft {
  // An org pack's id may be any text.
  const stem = data['profile-id']
    .slice(0, PROFILE_LIMITS.newIdLength)
    .replace(/[^\p{L}\p{N}_-]/gu, '-');
  return { ok: true, path: `${folder}/${stem}${PROFILE_SUFFIX}`, text: stringify(data) + HINTS };
}
