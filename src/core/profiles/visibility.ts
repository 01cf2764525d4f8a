import type { Problem } from '../problem.ts';
import { isRecord } from '../text/values.ts';
import type { AgentProfile } from './profile.ts';
import type { YamlSource } from './yaml-source.ts';

/** Why a project does not offer a profile. */
export type Hidden = 'inactive' | 'language';

export const WHY_HIDDEN: Readonly<Record<Hidden, string>> = {
  inactive: 'This profile is not activated in the project, so it is never suggested.',
  language:
    'This profile is for languages that the project does not use, so it is never suggested.',
};

export interface Visibility {
  /** Undefined means all. */
  readonly activated?: ReadonlySet<string>;
  readonly deactivated?: ReadonlySet<string>;
  /** In lower case. Empty when the project's languages are not known. */
  readonly languages: ReadonlySet<string>;
  readonly problems: readonly Problem[];
}

/** The first of `settings` that has a list decides it. */
export function readVisibility(settings: readonly YamlSource[], charter?: YamlSource): Visibility {
  const problems: Problem[] = [];
  const ids = (key: string): Set<string> | undefined => {
    for (const source of settings) {
      const value = source.data?.[key];
      if (Array.isArray(value)) return new Set(texts(value));
      if (value == null) continue;
      const message = `"${key}" is ignored. Write it as a list of profile ids.`;
      problems.push(...source.locate([{ severity: 'warning', at: [key], message }]));
    }
    return undefined;
  };
  const catalog = charter?.data?.catalog;
  const languages = texts(isRecord(catalog) ? catalog.languages : []);
  return {
    activated: ids('activated_agent_profiles'),
    deactivated: ids('deactivated_agent_profiles'),
    languages: new Set(languages.map((language) => language.toLowerCase())),
    problems,
  };
}

export function whyHidden(profile: AgentProfile, visibility: Visibility): Hidden | undefined {
  const { activated, deactivated, languages } = visibility;
  const id = profile['profile-id'];
  if (activated?.has(id) === false || deactivated?.has(id)) return 'inactive';
  const scope = new Set(profile.applies_to_languages.map((language) => language.toLowerCase()));
  const isScoped = scope.size > 0 && !scope.has('any') && !scope.has('all');
  return isScoped && languages.size > 0 && scope.isDisjointFrom(languages) ? 'language' : undefined;
}

function texts(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];
}
