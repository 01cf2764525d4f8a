import { LANES_FILE, WORKTREES_FOLDER } from '../../core/missions/execution-lanes.ts';
import { META_FILE } from '../../core/missions/meta.ts';
import { FOLD_3 } from '../../core/status-log/folds.ts';
import { parseLog } from '../../core/status-log/log-parser.ts';
import { reduce } from '../../core/status-log/reducer.ts';
import { LOG_FILE, SNAPSHOT_FILE } from '../../core/status-log/rows.ts';
import { renderSnapshot } from '../../core/status-log/status-json.ts';
import { jsonDocument } from '../../core/text/sorted-json.ts';
import { timestamp } from '../../core/text/time.ts';
import { inMission, lanesJson, meta, planningFiles } from './documents.ts';
import type { Commit, History } from './history.ts';
import { commitLaneWork } from './lane-work.ts';
import { MissionLog } from './mission-log.ts';
import {
  laneBranch,
  laneId,
  MISSION_TYPE,
  missionBranch,
  TARGET_BRANCH,
  type Clock,
  type FileSet,
  type MissionStory,
} from './story.ts';

/** What a mission needs beyond its commits. */
export interface Leftovers {
  worktrees: { path: string; branch: string }[];
  untracked: FileSet;
  mergedBranches: string[];
}

/** Commits a mission from its planning to the present, in the places where the CLI would. */
export async function commitMission(
  history: History,
  mission: MissionStory,
  clock: Clock,
): Promise<Leftovers> {
  const { slug, coordinated, merged } = mission;
  const commit = (branch: string, time: number, message: string, files: FileSet): Commit =>
    history.commit(branch, { time, author: 'user', message, files });

  const planned = clock(mission.plannedMinutesAgo);
  const before = history.tip(TARGET_BRANCH);
  const planning = commit(TARGET_BRANCH, planned, `Plan ${slug}`, planningFiles(mission, clock));
  // A coordination branch forks before there is anything to plan, so it lacks those files.
  if (!merged) history.branch(missionBranch(mission), (coordinated && before) || planning);
  await history.write();

  const lanes = inMission(mission, { [LANES_FILE]: lanesJson(mission, planning.id, clock) });
  commit(TARGET_BRANCH, planned, `Finalize the tasks of ${slug}`, lanes);
  const heads = commitLaneWork(history, mission, planning, clock);
  await history.write();

  const log = new MissionLog(mission, heads, clock);
  commit(
    coordinated ? missionBranch(mission) : TARGET_BRANCH,
    log.lastTime,
    `chore(spec-kitty): record the status of ${slug}`,
    { ...log.reviewCycles, ...statusFiles(mission, log.text) },
  );

  const started = mission.workPackages
    .map(({ id }) => ({ suffix: laneId(id), branch: laneBranch(mission, id) }))
    .filter(({ branch }) => history.tip(branch));
  if (merged) {
    const time = clock(merged.minutesAgo);
    const closing = { mission_number: merged.number, merged_at: timestamp(time) };
    const files = { [META_FILE]: jsonDocument({ ...meta(mission, clock), ...closing }) };
    commit(TARGET_BRANCH, time, `Close ${slug}`, inMission(mission, files));
    return { worktrees: [], untracked: {}, mergedBranches: started.map(({ branch }) => branch) };
  }
  const coordination = coordinated ? [{ suffix: 'coord', branch: missionBranch(mission) }] : [];
  return {
    worktrees: [...coordination, ...started].map(({ suffix, branch }) => ({
      path: `${WORKTREES_FOLDER}/${slug}-${suffix}`,
      branch,
    })),
    untracked: coordinated ? log.reviewCycles : {},
    mergedBranches: [],
  };
}

function statusFiles(mission: MissionStory, text: string): FileSet {
  const log = parseLog(text);
  const number = mission.merged?.number ?? null;
  const snapshot = renderSnapshot({
    status: reduce(log, FOLD_3),
    meta: mission.coordinated ? undefined : { number, type: MISSION_TYPE },
    generation: 1,
  });
  return inMission(mission, { [LOG_FILE]: text, [SNAPSHOT_FILE]: snapshot });
}
