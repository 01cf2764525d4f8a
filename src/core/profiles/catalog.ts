import type { Problem } from '../problem.ts';
import { excerpt, listed } from '../text/wording.ts';
import { currentId } from './aliases.ts';
import { directiveCode, readDirectives, type Directive } from './directives.ts';
import { MODES, nested, topKeyOf } from './fields.ts';
import { inherit } from './inheritance.ts';
import { mergeLayers, type Fields, type ProfileFolder } from './layers.ts';
import { PROFILE_LIMITS } from './limits.ts';
import { ancestry, parentLinks } from './lineage.ts';
import { nearest } from './nearest.ts';
import { profileSchema, type AgentProfile, type Layer, type Origin } from './profile.ts';
import { stepProfiles, type StepProfile } from './steps.ts';
import { readVisibility, WHY_HIDDEN, whyHidden, type Hidden } from './visibility.ts';
import type { KeyPath, YamlSource } from './yaml-source.ts';

/** A project's files. Lists run from the lowest layer to the highest. */
export interface CatalogInput {
  readonly folders?: readonly ProfileFolder[];
  /** The graph files of each layer. */
  readonly graphs?: readonly (readonly YamlSource[])[];
  readonly installedDirectives?: readonly YamlSource[];
  readonly directives?: readonly YamlSource[];
  /** Mission templates and workflows. */
  readonly templates?: readonly YamlSource[];
  /** Files that may hold activation lists. */
  readonly settings?: readonly YamlSource[];
  readonly charter?: YamlSource;
  /** Those met while finding the files. */
  readonly problems?: readonly Problem[];
}

export interface ProfileEntry {
  readonly id: string;
  /** The highest layer that states anything about it. */
  readonly layer: Layer;
  /** Its files, lowest layer first. */
  readonly sources: readonly Origin[];
  /** Whether the CLI ships a profile with this id. */
  readonly isBuiltIn: boolean;
  /** Nearest first. Empty when the chain is broken. */
  readonly ancestors: readonly string[];
  /** Undefined when it cannot be resolved, and `broken` then says why. */
  readonly profile?: AgentProfile;
  readonly broken?: string;
  readonly hidden?: Hidden;
  /** Where each value of `profile` came from, by "key" or "section.key". Defaults have no entry. */
  readonly origins: ReadonlyMap<string, readonly Origin[]>;
}

/** Everything known about one project's profiles at one moment. */
export class ProfileCatalog {
  /** Broken and hidden profiles too, in the order loaded. */
  readonly entries: ReadonlyMap<string, ProfileEntry>;
  /** By the code that profiles use. */
  readonly directives: ReadonlyMap<string, Directive>;
  /** The steps of the project's own templates that name a profile. */
  readonly steps: readonly StepProfile[];
  /** The files that were read as profiles or templates, by path from the project's root. */
  readonly fileKinds: ReadonlyMap<string, 'profile' | 'template'>;
  readonly problems: readonly Problem[];

  constructor(input: CatalogInput = {}) {
    const { folders = [], graphs = [], templates = [], settings = [] } = input;
    const { definitions, builtInIds, ...merged } = mergeLayers(folders);
    const links = parentLinks(definitions, graphs);
    const visibility = readVisibility(settings.toReversed(), input.charter);
    const directives = readDirectives(input.installedDirectives ?? [], input.directives ?? []);
    const problems = [
      input,
      merged,
      visibility,
      directives,
      ...graphs.flat(),
      ...templates,
    ].flatMap((part) => part.problems ?? []);
    const profileFiles = folders.flatMap((folder) => folder.files);
    const files = [...profileFiles, ...graphs.flat(), ...templates];
    const fileAt = new Map<string | undefined, YamlSource>(files.map((file) => [file.path, file]));
    const report = (
      message: string,
      place?: { path?: string; at: KeyPath },
      severity: Problem['severity'] = 'error',
    ): void => {
      const finding = { severity, at: place?.at ?? [], message };
      problems.push(...(fileAt.get(place?.path)?.locate([finding]) ?? []));
    };

    let hints = 0;
    const hint = (missing: string, child?: string): string => {
      const others = definitions.keys().filter((id) => id !== child);
      const meant = hints++ < PROFILE_LIMITS.spellingHints ? nearest(missing, others) : undefined;
      return meant ? ` Did you mean "${excerpt(meant)}"?` : '';
    };

    const entries = new Map<string, ProfileEntry>();
    for (const [id, { fields, sources }] of definitions) {
      const { layer = 'shipped', path } = sources.at(-1) ?? {};
      const { ancestors, missing, ...chain } = ancestry(id, links, definitions);
      const broken = chain.broken && chain.broken + (missing ? hint(missing, id) : '');
      const parents = ancestors.flatMap((parent) => definitions.get(parent)?.fields ?? []);
      const resolved: Resolution = broken
        ? { broken, origins: new Map() }
        : resolve(inherit(fields, parents));
      if (broken) report(broken, links.get(id));
      else if (resolved.broken) report(resolved.broken, { path, at: ['profile-id'] });
      const hidden = resolved.profile && whyHidden(resolved.profile, visibility);
      entries.set(id, {
        id,
        layer,
        sources,
        isBuiltIn: builtInIds.has(id),
        ancestors,
        hidden,
        ...resolved,
      });
    }
    this.entries = entries;
    this.directives = directives.directives;
    this.steps = templates.flatMap(stepProfiles);
    for (const step of this.steps.filter(({ profile }) => !this.find(profile))) {
      const message = `The step "${excerpt(step.id)}" names the profile "${excerpt(step.profile)}", which does not exist.`;
      report(message + (hint(step.profile) || ' Create it or name another.'), step, 'warning');
    }
    this.fileKinds = new Map([
      ...profileFiles.map(({ path }) => [path, 'profile'] as const),
      ...templates.map(({ path }) => [path, 'template'] as const),
    ]);
    this.problems = problems;
  }

  /** The entry for an id as a work package or step writes it, which may be an id of 3.1. */
  find(id: string): ProfileEntry | undefined {
    return this.entries.get(currentId(id.trim(), this.entries));
  }

  /** The resolved profile, if the project offers it: undefined when unknown, broken or hidden. */
  profile(id: string): AgentProfile | undefined {
    const entry = this.find(id);
    return entry?.hidden ? undefined : entry?.profile;
  }

  /** The id that an unknown one probably means. */
  nearestId(id: string): string | undefined {
    return nearest(id, this.entries.keys());
  }

  /** Why the project does not offer an id, with the way out. Undefined when it does. */
  whyUnusable(id: string): string | undefined {
    const entry = this.find(id);
    if (entry) return entry.broken ?? (entry.hidden && WHY_HIDDEN[entry.hidden]);
    const meant = this.nearestId(id);
    return `No profile has the id "${excerpt(id)}".${meant ? ` Did you mean "${excerpt(meant)}"?` : ''}`;
  }

  directive(idOrCode: string): Directive | undefined {
    return this.directives.get(directiveCode(idOrCode));
  }

  /** The directives that a profile names in either place, each once. An unknown one has no `directive`. */
  directivesOf(profile: AgentProfile): { code: string; title: string; directive?: Directive }[] {
    const named = [
      ...profile['directive-references'],
      ...profile['context-sources'].directives,
    ].map((item) => (typeof item === 'string' ? { code: item, name: undefined } : item));
    return Array.from(
      Map.groupBy(named, ({ code }) => directiveCode(code)),
      ([code, [first]]) => {
        const directive = this.directive(code);
        return { code, title: directive?.title ?? first?.name ?? code, directive };
      },
    );
  }
}

type Resolution = Pick<ProfileEntry, 'profile' | 'broken' | 'origins'>;

function resolve(fields: Fields): Resolution {
  const data = nested(fields.entries().map(([name, { value }]) => [name, value] as const));
  const { data: profile, error } = profileSchema.safeParse(data);
  if (error) {
    const missing = listed(error.issues.map(({ path }) => `"${String(path[0])}"`));
    const id = excerpt(String(data['profile-id']));
    return { broken: `The profile "${id}" cannot be used. Add ${missing}.`, origins: new Map() };
  }
  const isList = Array.isArray(profile['mode-defaults']);
  const origins = fields
    .entries()
    .map(
      ([name, field]) => [name === MODES && isList ? topKeyOf(name) : name, field.origins] as const,
    );
  return { profile, origins: new Map(origins) };
}
