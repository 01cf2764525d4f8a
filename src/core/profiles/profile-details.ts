import { asSections, type Details, type DetailsSection } from '../missions/assignment-details.ts';
import type { WorkPackage } from '../missions/work-package.ts';
import { excerpt } from '../text/wording.ts';
import type { ProfileCatalog } from './catalog.ts';
import type { Directive } from './directives.ts';
import { loadByProfile } from './matching.ts';
import { currentProfileId, plannedProfileId } from './workload.ts';

type Workload = ReadonlyMap<string, number>;

const PROSE_LENGTH = 240;
const DIRECTIVES_SHOWN = 12;

/** What every hover says about a profile id, be it known or not. */
export function describeProfile(catalog: ProfileCatalog, id: string, workload: Workload): Details {
  const { heading, lines } = summary(catalog, id);
  const entry = catalog.find(id);
  if (!entry?.profile) return { heading, sections: [{ lines }] };
  const { profile, layer, ancestors } = entry;
  const load = loadByProfile(catalog, workload).get(entry.id) ?? 0;
  const most = profile['max-concurrent-tasks'];
  const titles = catalog.directivesOf(profile).map(({ title }) => excerpt(title));
  const steps = catalog.steps.filter((step) => catalog.find(step.profile) === entry);
  const prose = (value: string | readonly string[], separator = ', '): string =>
    excerpt([value].flat().join(separator), PROSE_LENGTH);
  const rows = [
    ['Role', prose(profile.roles)],
    ['Lineage', prose([`${entry.id} (${layer})`, ...ancestors], ' ← ')],
    ['Load', `${load} of ${most} active${load >= most ? ', at its limit' : ''}`],
    ['Focus', prose(profile.specialization['primary-focus'])],
    ['Avoids', prose(profile.specialization['avoidance-boundary'], '; ')],
    ['Directives', abridged(titles)],
    ['Steps', prose([...new Set(steps.map((step) => step.id))])],
  ].filter(([, value]) => value);
  return { heading, sections: [{ lines, table: { rows } }] };
}

/** The profile at work on a work package. If the plan named another, that one follows in brief. */
export function profileSections(
  workPackage: WorkPackage,
  catalog: ProfileCatalog,
  workload: Workload,
): DetailsSection[] {
  const [first, planned] = [currentProfileId(workPackage), plannedProfileId(workPackage)];
  if (!first) return [];
  const idOf = (id: string): string => catalog.find(id)?.id ?? id;
  const other = planned && idOf(planned) !== idOf(first) && summary(catalog, planned);
  return [
    ...asSections(describeProfile(catalog, first, workload)),
    ...(other ? [{ ...other, heading: `Planned: ${other.heading}` }] : []),
  ];
}

export function describeDirective({ id, title, intent, enforcement }: Directive): Details {
  const lines = [intent ?? [], enforcement ? `Enforcement: ${enforcement}` : []].flat();
  return {
    heading: `${excerpt(title)} · ${excerpt(id)}`,
    sections: [{ lines: lines.map((line) => excerpt(line, 600)) }],
  };
}

function summary(catalog: ProfileCatalog, id: string): { heading: string; lines: string[] } {
  const entry = catalog.find(id);
  const lines = [
    catalog.whyUnusable(id),
    entry && entry.id !== id.trim() && `"${excerpt(id)}" is this profile's id in Spec Kitty 3.1.`,
    entry?.profile && excerpt(entry.profile.purpose, PROSE_LENGTH),
  ];
  return {
    heading: entry?.profile
      ? excerpt(entry.profile.name)
      : `${entry ? 'Broken' : 'Unknown'} profile`,
    lines: lines.filter((line) => typeof line === 'string'),
  };
}

function abridged(titles: readonly string[]): string {
  const more = titles.length - DIRECTIVES_SHOWN;
  return titles.slice(0, DIRECTIVES_SHOWN).join(' · ') + (more > 0 ? ` · ${more} more` : '');
}
