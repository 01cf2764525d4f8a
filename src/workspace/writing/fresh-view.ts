import type { Mission } from '../../core/missions/mission.ts';
import type { Project } from '../../core/projects/project.ts';
import { DiskFiles } from '../files/disk-files.ts';
import { readBranches, type Branches } from '../git/branches.ts';
import { findCheckout } from '../git/repository.ts';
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
  const mission = await readMission({ disk, branch }, release, name, previous);
  if (!mission) throw new Error(`The mission ${name} is no longer there.`);
  const missions = new Map(known.missions).set(name, mission);
  return { disk, project: { ...known, settings, missions }, mission, branches };
}
