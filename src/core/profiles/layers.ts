import type { Problem } from '../problem.ts';
import { excerpt } from '../text/wording.ts';
import { missingForCli, notingSkip, reasonsToSkip, SKIPPED } from './cli-compatibility.ts';
import { statedFields, topKeyOf, withCanonicalKeys, type Stated } from './fields.ts';
import type { FolderRules } from './folders.ts';
import type { Layer, Origin } from './profile.ts';
import { OWN_PROFILE, SHIPPED_PROFILES } from './shipped-profiles.ts';
import type { Finding, YamlSource } from './yaml-source.ts';

export interface ProfileFolder extends FolderRules {
  readonly layer: Exclude<Layer, 'shipped'>;
  /** In path order. */
  readonly files: readonly YamlSource[];
}

export interface Field {
  readonly value: unknown;
  /** Several for a list that is united with a parent's. */
  readonly origins: readonly Origin[];
}

export type Fields = ReadonlyMap<string, Field>;

/** One id after its layers are merged, before inheritance and defaults. */
export interface Definition {
  readonly fields: Fields;
  /** Lowest layer first. */
  readonly sources: readonly Origin[];
}

export interface MergedLayers {
  readonly definitions: ReadonlyMap<string, Definition>;
  /** Ids that the CLI itself ships, and so lets a partial file override. */
  readonly builtInIds: ReadonlySet<string>;
  readonly problems: readonly Problem[];
}

interface ProfileFile extends Stated {
  readonly source: YamlSource;
  readonly isWhole: boolean;
}

/** Merges folders, lowest first, onto the shipped profiles. */
export function mergeLayers(folders: readonly ProfileFolder[]): MergedLayers {
  const definitions = new Map<string, Definition>();
  for (const data of SHIPPED_PROFILES) {
    const profile = data['profile-id'];
    definitions.set(profile, amend(undefined, statedFields(data), { layer: 'shipped', profile }));
  }
  let builtInIds = new Set(definitions.keys().filter((id) => id !== OWN_PROFILE));
  const problems: Problem[] = [];
  for (const folder of folders) {
    const { layer, replacesSections } = folder;
    const files = readFolder(folder, builtInIds, problems);
    if (layer === 'installed') builtInIds = new Set(files.keys());
    for (const [profile, file] of files) {
      // As in the CLI, a whole profile in a later org pack stands in for that of an earlier one.
      const isRestated = layer === 'org' && file.isWhole && !builtInIds.has(profile);
      const below = layer === 'installed' || isRestated ? undefined : definitions.get(profile);
      const origin = { layer, profile, path: file.source.path };
      definitions.set(profile, amend(below, file, origin, replacesSections));
    }
  }
  return { definitions, builtInIds, problems };
}

function amend(
  below: Definition | undefined,
  stated: Stated,
  origin: Origin,
  replacesSections = false,
): Definition {
  const fields = new Map(
    below?.fields
      .entries()
      .filter(([field]) => !(replacesSections && stated.keys.has(topKeyOf(field)))),
  );
  for (const [field, value] of stated.fields) fields.set(field, { value, origins: [origin] });
  return { fields, sources: [...(below?.sources ?? []), origin] };
}

/** The last file with each id. */
function readFolder(
  { layer, files, isReadByCli }: ProfileFolder,
  builtInIds: ReadonlySet<string>,
  problems: Problem[],
): Map<string, ProfileFile> {
  const byId = new Map<string, ProfileFile>();
  const skipped = isReadByCli ? ` ${SKIPPED}.` : '';
  for (const source of files) {
    problems.push(
      ...source.problems.map((fault) => ({ ...fault, message: fault.message + skipped })),
    );
    if (!source.data) continue;
    const data = withCanonicalKeys(source.data);
    const stated = statedFields(data);
    const id = stated.fields.get('profile-id');
    if (typeof id !== 'string') {
      const message = `The profile has no id. Add a line such as "profile-id: my-profile".${skipped}`;
      problems.push(...source.locate([{ severity: 'error', at: ['profile-id'], message }]));
      continue;
    }
    const findings: readonly Finding[] = isReadByCli
      ? [...stated.findings.map(notingSkip), ...reasonsToSkip(source.data, builtInIds.has(id))]
      : stated.findings;
    // The CLI's own profiles are not the user's to mend.
    if (layer !== 'installed') problems.push(...source.locate(findings));
    const earlier = byId.get(id)?.source;
    if (earlier) {
      const message = `The id "${excerpt(id)}" is a duplicate: ${source.path} has it too and is used instead. Change one of the ids.`;
      problems.push(...earlier.locate([{ severity: 'error', at: ['profile-id'], message }]));
    }
    byId.set(id, { ...stated, source, isWhole: missingForCli(data).length === 0 });
  }
  return byId;
}
