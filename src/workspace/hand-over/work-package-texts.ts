import type { WorkPackageTexts } from '../../core/hand-over/prompt.ts';
import { homePath, type Mission } from '../../core/missions/mission.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import { readText } from '../files/files.ts';
import { findReviewCycles } from '../store/find-review-cycles.ts';
import type { Store } from '../store/store.ts';

export async function readWorkPackageTexts(
  store: Store,
  mission: Mission,
  workPackage: WorkPackage,
): Promise<WorkPackageTexts> {
  const { file } = workPackage;
  const [latest] = await findReviewCycles(store, mission, workPackage);
  return {
    file: file && readText(await store.filesOf(mission), homePath(mission, file.path))?.text,
    feedback: latest && readText(latest.files, latest.path)?.text,
  };
}
