import type { ProfileFileData } from './profile.ts';
import { BUILT_IN, MANAGER, type Shipped } from './shipped-data.ts';

/** The one shipped profile that the CLI does not have. */
export const OWN_PROFILE = MANAGER.id;

/** The lowest layer, so that real work packages resolve where no CLI is installed. */
export const SHIPPED_PROFILES = [...BUILT_IN, MANAGER].map(asFile);

/** Kept apart from the profiles, like the CLI's graph, so that a project's graph can overrule it. */
export const SHIPPED_PARENTS = BUILT_IN.flatMap(({ id, parent }) =>
  parent ? [[id, parent] as const] : [],
);

function asFile(shipped: Shipped): ProfileFileData {
  const list = (items?: string): string[] => items?.split(', ') ?? [];
  const context = {
    languages: list(shipped.languages),
    frameworks: list(shipped.frameworks),
    'file-patterns': list(shipped.files),
    'domain-keywords': list(shipped.keywords),
  };
  return {
    'profile-id': shipped.id,
    name: shipped.name,
    roles: list(shipped.roles),
    purpose: shipped.purpose,
    'routing-priority': shipped.priority,
    'max-concurrent-tasks': shipped.limit ?? 5,
    specialization: { 'primary-focus': shipped.focus, 'avoidance-boundary': shipped.avoids },
    'directive-references': list(shipped.directives).map((code) => ({ code })),
    ...(shipped.keywords && { 'specialization-context': context }),
    ...(shipped.parent && { applies_to_languages: context.languages }),
    ...(shipped.sentinel && { sentinel: true }),
  };
}
