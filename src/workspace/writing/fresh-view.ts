import { LANES_FILE, parseLanePlan } from '../../core/missions/execution-lanes.ts';
import { homePath, type Mission } from '../../core/missions/mission.ts';
import type { Project } from '../../core/projects/project.ts';
import { DiskFiles } from '../files/disk-files.ts';
import { readText } from '../files/files.ts';
import { readBranches, type Branches } from '../git/branches.ts';
import { findCheckout } from '../git/repository.ts';
import { openPlace } from '../store/places.ts';
import { readMission, readSettings } from '../store/read-mission.ts';

/** A mission as it is on disk right now. A write never relies on the store, which may be behind. */
export interface FreshView {
  readonly disk: DiskFiles;
  readonly project: Project;
  readonly mission: Mission;
  /** Undefined without git. */
  readonly branches: Branches | undefined;
}

export async function lookAfresh(known: Project, name: string): Promise<FreshView> {
  const branches = findCheckout(known.root) && (await readBranches(known.root));
  const disk = new DiskFiles(known.root);
  const settings = readSettings(disk);
  const { release } = settings;
  const previous =
    release.line === known.settings.release.line ? known.missions.get(name) : undefined;
  const branch = branches && ((branchName: string) => branches.byName.get(branchName));
  const found = await readMission({ disk, branch }, release, name, previous);
  if (!found) throw new Error(`The mission ${name} is no longer there.`);
  // Reading skips the lanes of a finished mission, but a move that reopens it needs them.
  const lanePlan =
    found.lanePlan ??
    parseLanePlan(
      readText(await openPlace(disk, found.home), homePath(found, LANES_FILE)),
      found.meta,
    );
  const mission = { ...found, lanePlan };
  const missions = new Map(known.missions).set(name, mission);
  return { disk, project: { ...known, settings, missions }, mission, branches };
}
