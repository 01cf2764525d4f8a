import type { Role } from '../lanes/lane.ts';
import type { WorkPackage } from '../missions/work-package.ts';
import { builtInStep, SOFTWARE_DEV } from '../next-step/families.ts';
import type { ProfileCatalog } from './catalog.ts';
import { suggestProfiles, type MatchOptions, type Suggestion } from './matching.ts';
import { taskContextOf } from './task-context.ts';
import { plannedProfileId } from './workload.ts';

export interface ProfileQuestion {
  /** None for a step that has no work package. Several are treated as one task. */
  readonly workPackages?: readonly WorkPackage[];
  /** Without one, the primary role of the default profile is wanted. */
  readonly role?: string;
  /** The step's own profile. */
  readonly defaultProfile?: string;
}

interface Surroundings extends Pick<MatchOptions, 'workload'> {
  /** Files that the owned globs cover. */
  readonly existingFiles?: readonly string[];
}

export interface ProfileChoices {
  /** The id that the work packages agree on, if it suits the role. It leads `fitting`. */
  readonly planned: string | undefined;
  /** Best first. */
  readonly fitting: readonly Suggestion[];
  /** Every other profile that the project offers, sentinels last. */
  readonly others: readonly Suggestion[];
}

const STEPS: Readonly<Record<Role, string>> = { implementer: 'implement', reviewer: 'review' };

/** The step in which a role works on a work package, and the profile that Spec Kitty gives it. */
export function stepOfRole(role: Role): { id: string; profile: string | undefined } {
  return { id: STEPS[role], profile: builtInStep(SOFTWARE_DEV, STEPS[role])?.profile };
}

export function ownedFilesOf(workPackages: readonly WorkPackage[] = []): string[] {
  return workPackages.flatMap(({ file }) => file?.ownedFiles ?? []);
}

/** What to offer a person who must choose a profile. */
export function profileChoices(
  catalog: ProfileCatalog,
  { workPackages = [], defaultProfile, ...question }: ProfileQuestion,
  { workload, existingFiles = [] }: Surroundings = {},
): ProfileChoices {
  const role = question.role ?? catalog.profile(defaultProfile ?? '')?.roles[0];
  const task = taskContextOf(
    {
      title: workPackages.map(({ title }) => title).join(' '),
      ownedFiles: [...ownedFilesOf(workPackages), ...existingFiles],
      tags: workPackages.flatMap(({ file }) => file?.tags ?? []),
    },
    catalog,
  );
  const suggest = (wanted: { role?: string; profileId?: string }): Suggestion[] =>
    suggestProfiles(catalog, { ...task, ...wanted }, { workload, defaultProfile });

  const planned = sharedPlan(catalog, workPackages, role);
  const forRole = suggest({ role, profileId: planned });
  // A mission's step may name a profile of any role. That is deliberate, so only a plan outranks it.
  const fallback = catalog.profile(defaultProfile ?? '')?.['profile-id'];
  const isMissing = fallback !== undefined && !forRole.some(({ id }) => id === fallback);
  const fitting = isMissing
    ? forRole.toSpliced(planned ? 1 : 0, 0, ...suggest({ profileId: fallback }))
    : forRole;
  const sentinels = catalog.entries
    .values()
    .flatMap(({ id, profile }) => (profile?.sentinel ? suggest({ profileId: id }) : []));
  const offered = new Set(fitting.map(({ id }) => id));
  const others = [...suggest({}), ...sentinels].filter(({ id }) => !offered.has(id));
  return { planned, fitting, others };
}

/** A plan names who does the work, so it says nothing of the reviewer unless it names one. */
function sharedPlan(
  catalog: ProfileCatalog,
  workPackages: readonly WorkPackage[],
  role: string | undefined,
): string | undefined {
  const [profile, ...rest] = new Set(
    workPackages.map((workPackage) => catalog.profile(plannedProfileId(workPackage) ?? '')),
  );
  const suits = role === 'implementer' || profile?.roles[0] === role;
  return rest.length === 0 && suits ? profile?.['profile-id'] : undefined;
}
