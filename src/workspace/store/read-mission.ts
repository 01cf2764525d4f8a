import { stillHolds } from '../../core/missions/endings.ts';
import { LANES_FILE, parseLanePlan } from '../../core/missions/execution-lanes.ts';
import { META_FILE, parseMeta, type MissionMeta } from '../../core/missions/meta.ts';
import { missionProblems } from '../../core/missions/mission-problems.ts';
import {
  assembleMission,
  SPECS_FOLDER,
  type BranchTip,
  type LogPlace,
  type Mission,
  type Place,
} from '../../core/missions/mission.ts';
import { parseTaskBoxes, TASKS_FILE } from '../../core/missions/task-boxes.ts';
import { TASKS_FOLDER } from '../../core/missions/work-package-file.ts';
import type { TextFile } from '../../core/problem.ts';
import {
  CONFIG_PATH,
  METADATA_PATH,
  parseSettings,
  type ProjectSettings,
} from '../../core/projects/settings.ts';
import type { Release } from '../../core/projects/version.ts';
import { EMPTY_LOG, type StatusLog } from '../../core/status-log/log-parser.ts';
import { reduce } from '../../core/status-log/reducer.ts';
import { LOG_FILE, SNAPSHOT_FILE } from '../../core/status-log/rows.ts';
import { readText, type Files } from '../files/files.ts';
import { pauseIfDue } from '../files/pause.ts';
import {
  asLogPlace,
  locateHome,
  locateLog,
  openPlace,
  type Opened,
  type Repository,
} from './places.ts';
import { readLog } from './read-log.ts';
import { readWorkPackageFiles } from './read-work-package-files.ts';

export function readSettings(files: Files): ProjectSettings {
  return parseSettings(readText(files, METADATA_PATH), readText(files, CONFIG_PATH));
}

/**
 * Reads one mission afresh; undefined when the name is no mission. Whatever is byte for byte as it
 * was in `previous`, which must come from the same release, is not parsed again.
 */
export async function readMission(
  repository: Repository,
  release: Release,
  name: string,
  previous?: Mission,
): Promise<Mission | undefined> {
  const home = await locateHome(repository, name);
  if (!home) return undefined;
  const inHome = (file: string): TextFile | undefined =>
    readText(home.files, `${home.place.folder}/${file}`);
  const metaFile = inHome(META_FILE);
  const meta = parseMeta(metaFile, name);
  const isMission =
    home.place.checkout === ''
      ? metaFile || /^\d/.test(name) || home.files.list(`${home.place.folder}/${TASKS_FOLDER}`)
      : metaFile && !(await isLeftover(repository, name, meta));
  if (!isMission) return undefined;

  const { place, files, log } = await readLiveLog(repository, home, name, meta, previous?.log);
  await pauseIfDue();
  const mission = assembleMission({
    ref: { project: repository.disk.root, mission: name },
    meta,
    home: home.place,
    logPlace: place,
    log,
    status: reduce(log ?? EMPTY_LOG, release.fold, previous?.status),
    files: await readWorkPackageFiles(
      home.files,
      home.place.folder,
      !release.isFourOrLater,
      previous?.files,
    ),
    boxes: release.line === 'older' ? parseTaskBoxes(inHome(TASKS_FILE)?.text ?? '') : undefined,
  });

  const lanePlan = mission.isFinished ? undefined : parseLanePlan(inHome(LANES_FILE), meta);
  const laneTips = new Map<string, BranchTip>();
  for (const { id, code } of lanePlan?.lanes ?? []) {
    const tip = code && repository.branch?.(code.branch);
    if (tip) laneTips.set(id, tip);
  }
  // Other releases write another snapshot, and one on a branch cannot be rebuilt from here.
  const checksSnapshot =
    !mission.isFinished && release.isOurFormat && !place.commit && !place.isStandIn;
  const snapshot = checksSnapshot ? readText(files, `${place.folder}/${SNAPSHOT_FILE}`) : undefined;
  const knowsBranches = repository.branch !== undefined;
  return {
    ...mission,
    lanePlan,
    laneTips,
    problems: missionProblems(mission, { lanePlan, snapshot, knowsBranches }),
  };
}

type LiveLog = Opened<LogPlace> & { readonly log: StatusLog | undefined };

async function readLiveLog(
  repository: Repository,
  home: Opened<Place>,
  name: string,
  meta: MissionMeta,
  previous: StatusLog | undefined,
): Promise<LiveLog> {
  const withLog = async (at: Opened<LogPlace>): Promise<LiveLog> => ({
    ...at,
    log: await readLog(at.files, `${at.place.folder}/${LOG_FILE}`, previous),
  });
  if (meta.mergedAt !== null) {
    const landed = await withLog(asLogPlace(home, meta.targetBranch));
    if (stillHolds({ meta, log: landed.log }, 'mergedAt')) return landed;
  }
  return withLog(await locateLog(repository, home, name, meta));
}

/** A flat mission's branch only collects lane merges. Its live copy is on the target branch. */
async function isLeftover(
  { disk, branch }: Repository,
  name: string,
  meta: MissionMeta,
): Promise<boolean> {
  if (meta.mergedAt !== null) return true;
  const target = meta.targetBranch === null ? undefined : branch?.(meta.targetBranch);
  if (!target || (meta.coordinationBranch ?? meta.ownBranch) !== null) return false;
  const folder = `${SPECS_FOLDER}/${name}`;
  return (await openPlace(disk, { checkout: '', folder, commit: target.commit })).exists(folder);
}
