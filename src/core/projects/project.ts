import type { Mission } from '../missions/mission.ts';
import type { Problem } from '../problem.ts';
import type { ProjectSettings } from './settings.ts';

/** An immutable view of one project. A change makes a new one, which shares the untouched missions. */
export interface Project {
  /** The absolute path of the primary checkout. */
  readonly root: string;
  readonly name: string;
  readonly settings: ProjectSettings;
  /** By folder name. */
  readonly missions: ReadonlyMap<string, Mission>;
}

export function problemsOf({ settings, missions }: Project): Problem[] {
  return [...settings.problems, ...missions.values().flatMap((mission) => mission.problems)];
}
