import type { Mission } from '../../core/missions/mission.ts';
import { isPlanning, type MissionFacts } from '../../core/next-step/context.ts';
import type { DiskFiles } from '../files/disk-files.ts';
import type { OpenFolder } from '../files/live-reads.ts';
import { openPlace } from '../store/places.ts';
import { gatherArtifactPresence } from './artifacts.ts';
import { RunIndex } from './run-index.ts';
import { lookUpRun, type RunLookup } from './run-lifecycle.ts';
import { TemplateDiscovery, type Surroundings } from './template-discovery.ts';

/** What the missions of a project share, so that it is read once for all of them. */
export interface ProjectPorts {
  readonly index: RunIndex;
  readonly templates: TemplateDiscovery;
}

export function openProjectPorts(
  open: OpenFolder,
  project: string,
  surroundings: Surroundings,
): ProjectPorts {
  return {
    index: new RunIndex(open(project)),
    templates: new TemplateDiscovery(open, project, surroundings),
  };
}

export async function gatherFacts(
  disk: DiskFiles,
  { index, templates }: ProjectPorts,
  mission: Mission,
): Promise<{ facts: MissionFacts; lookup: RunLookup }> {
  const files = await openPlace(disk, mission.home);
  const lookup = lookUpRun(disk, index, mission);
  const { run } = lookup;
  const found = run ? undefined : await templates.templateFor(mission);
  const facts: MissionFacts = {
    mission,
    run,
    template: run?.template ?? found?.template,
    problems: [lookup.problem, found?.problem].filter((problem) => problem !== undefined),
    snapshot: gatherArtifactPresence(files, mission, isPlanning(mission, run)),
    promptExists: (path) => files.exists(path),
  };
  return { facts, lookup };
}
