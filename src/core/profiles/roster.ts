import type { WorkPackage } from '../missions/work-package.ts';
import type { Project } from '../projects/project.ts';
import { compareText } from '../text/values.ts';
import type { ProfileCatalog, ProfileEntry } from './catalog.ts';
import { heldWork } from './workload.ts';

/** A profile in the inheritance tree, with the work that it holds. */
export interface RosterEntry {
  readonly id: string;
  /** Undefined for an id that held work names and no profile has. */
  readonly entry: ProfileEntry | undefined;
  readonly workPackages: readonly WorkPackage[];
  readonly children: readonly RosterEntry[];
  /** It or a descendant holds work. */
  readonly isBusy: boolean;
  /** The project has a file for it or for a descendant. */
  readonly isCustom: boolean;
}

/** The roots of the tree. At each level the busy come first, then the project's own, and hidden ones last. */
export function rosterOf(catalog: ProfileCatalog, project: Project | undefined): RosterEntry[] {
  const work = Map.groupBy(heldWork(project), ([id]) => catalog.find(id)?.id ?? id);
  const ids = new Set([...catalog.entries.keys(), ...work.keys()]);
  const byParent = Map.groupBy(ids, (id) => catalog.entries.get(id)?.ancestors[0]);
  const below = (parent: string | undefined): RosterEntry[] =>
    (byParent.get(parent) ?? [])
      .map((id) => {
        const entry = catalog.entries.get(id);
        const workPackages = work.get(id)?.flatMap(([, held]) => held) ?? [];
        const children = below(id);
        const isBusy = workPackages.length > 0 || children.some((child) => child.isBusy);
        const isCustom = entry?.layer === 'project' || children.some((child) => child.isCustom);
        return { id, entry, workPackages, children, isBusy, isCustom };
      })
      .sort(
        (a, b) =>
          Number(b.isBusy) - Number(a.isBusy) ||
          Number(b.isCustom) - Number(a.isCustom) ||
          Number(Boolean(a.entry?.hidden)) - Number(Boolean(b.entry?.hidden)) ||
          compareText(a.id, b.id),
      );
  return below(undefined);
}
