import type { WorkPackageTexts } from '../../core/hand-over/prompt.ts';
import { homePath, type Mission } from '../../core/missions/mission.ts';
import { cycleNumbers, reviewCycleOf } from '../../core/missions/review-cycles.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import { readText } from '../files/files.ts';
import type { Store } from '../store/store.ts';

export async function readWorkPackageTexts(
  store: Store,
  mission: Mission,
  workPackage: WorkPackage,
): Promise<WorkPackageTexts> {
  const { folder } = reviewCycleOf(workPackage, 1);
  // A clone of a coordinated mission has its review cycles only beside the log.
  const copies = await Promise.all(
    [mission.logPlace, mission.home].map(async (place) => {
      const files = await store.filesOf(mission, place);
      const numbers = cycleNumbers(files.list(`${place.folder}/${folder}`));
      return numbers.map((number) => ({ files, place, number }));
    }),
  );
  const latest = copies
    .flat()
    .sort((a, b) => a.number - b.number)
    .at(-1);
  const { file } = workPackage;
  return {
    file: file && readText(await store.filesOf(mission), homePath(mission, file.path))?.text,
    feedback:
      latest &&
      readText(
        latest.files,
        `${latest.place.folder}/${reviewCycleOf(workPackage, latest.number).path}`,
      )?.text,
  };
}
