import type { Commit, History } from './history.ts';
import {
  chronicle,
  implementerOf,
  laneBranch,
  laneId,
  TARGET_BRANCH,
  type Clock,
  type MissionStory,
  type Step,
} from './story.ts';

/** The tip of a work package's lane branch after each of its steps, once there is a branch. */
export type LaneHeads = Map<Step, Commit | undefined>;

/** Makes the branches, commits and merges that a mission's steps tell of. */
export function commitLaneWork(
  history: History,
  mission: MissionStory,
  planning: Commit,
  clock: Clock,
): LaneHeads {
  const heads: LaneHeads = new Map();
  for (const { workPackage, step } of chronicle(mission)) {
    const { id, dependencies } = workPackage;
    const branch = laneBranch(mission, id);
    const made = { time: clock(step.minutesAgo), author: implementerOf(workPackage).tool };
    if (step.kind === 'start' && !history.tip(branch)) {
      history.branch(branch, planning);
      for (const dependency of dependencies) {
        const message = `Merge dependency lane ${laneId(dependency)} into ${laneId(id)}`;
        const merge = history.tip(laneBranch(mission, dependency));
        history.commit(branch, { ...made, message, merge });
      }
    } else if (step.kind === 'commit') {
      history.commit(branch, { ...made, message: step.message, files: step.files });
    } else if (step.kind === 'merge') {
      const message = `Merge ${id}: ${workPackage.title}`;
      const merge = history.tip(branch);
      history.commit(TARGET_BRANCH, { ...made, author: 'user', message, merge });
    }
    heads.set(step, history.tip(branch));
  }
  return heads;
}
