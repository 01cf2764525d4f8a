import type { Mission } from '../../core/missions/mission.ts';
import { cycleNumbers, reviewCycleOf } from '../../core/missions/review-cycles.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import type { Files } from '../files/files.ts';
import type { Store } from './store.ts';

export interface ReviewCycleFile {
  readonly number: number;
  readonly files: Files;
  /** Relative to the project's root. */
  readonly path: string;
}

/** Newest first. A coordinated mission may have a cycle beside its log or beside its work packages. */
export async function findReviewCycles(
  store: Store,
  mission: Mission,
  workPackage: WorkPackage,
): Promise<ReviewCycleFile[]> {
  const { folder } = reviewCycleOf(workPackage, 1);
  const cycles = new Map<number, ReviewCycleFile>();
  for (const place of [mission.logPlace, mission.home]) {
    const files = await store.filesOf(mission, place);
    for (const number of cycleNumbers(files.list(`${place.folder}/${folder}`))) {
      const path = `${place.folder}/${reviewCycleOf(workPackage, number).path}`;
      cycles.set(number, { number, files, path });
    }
  }
  return [...cycles.values()].sort((a, b) => b.number - a.number);
}
