import { LIMITS } from '../../core/limits.ts';
import { homePath, type Mission } from '../../core/missions/mission.ts';
import { SPEC_FILE } from '../../core/missions/requirements.ts';
import { TASKS_FILE } from '../../core/missions/task-boxes.ts';
import {
  builtInSteps,
  familyOf,
  GENERATED_DOCS,
  SOFTWARE_DEV,
  WORK_PACKAGE_FILES,
} from '../../core/next-step/families.ts';
import { checkOccurrenceMap, OCCURRENCE_MAP_FILE } from '../../core/next-step/occurrence-map.ts';
import { checkRequirements } from '../../core/next-step/requirement-checks.ts';
import {
  MISSION_EVENTS_FILE,
  researchFacts,
  type ArtifactPresenceSnapshot,
} from '../../core/next-step/snapshot.ts';
import type { TextFile } from '../../core/problem.ts';
import { decodeFile, readText, type Files } from '../files/files.ts';

/** Bounds the search of `docs/`, where a symbolic link can make a loop. */
const DOCS_FOLDERS_AT_MOST = 1000;

/** Looks only at what the family's guards ask about, and at no software-dev file once planning is over. */
export function gatherArtifactPresence(
  files: Files,
  mission: Mission,
  isPlanning: boolean,
): ArtifactPresenceSnapshot {
  const family = familyOf(mission.meta);
  const checksTasks = family === SOFTWARE_DEV && isPlanning;
  const steps = family !== SOFTWARE_DEV || isPlanning ? (builtInSteps(family) ?? []) : [];
  const read = (path: string): TextFile | undefined => readText(files, homePath(mission, path));
  const isPresent = (artifact: string): boolean => {
    if (artifact === WORK_PACKAGE_FILES) return mission.files.length > 0;
    if (artifact === GENERATED_DOCS) return hasMarkdown(files, homePath(mission, 'docs'));
    return files.exists(homePath(mission, artifact));
  };
  const events =
    family === 'research' && files.bytes(homePath(mission, MISSION_EVENTS_FILE), LIMITS.logBytes);
  const takesRefsFromTasks =
    checksTasks &&
    mission.files.some(({ requirementRefs }) => requirementRefs.length === 0) &&
    !isPresent('wps.yaml');
  return {
    missionFamily: family,
    folder: mission.home.folder,
    presentArtifacts: new Set(steps.flatMap(({ artifacts }) => artifacts).filter(isPresent)),
    statusFacts: {
      workPackages: [...mission.workPackages.values()],
      ...researchFacts((events && decodeFile(events).text) || ''),
      ...checkRequirements(mission, {
        spec: checksTasks ? read(SPEC_FILE) : undefined,
        tasks: (takesRefsFromTasks && read(TASKS_FILE)?.text) || '',
        textOf: ({ path }) => read(path)?.text ?? '',
      }),
      occurrenceGateFailures:
        checksTasks && mission.meta.changeMode === 'bulk_edit'
          ? checkOccurrenceMap(homePath(mission, OCCURRENCE_MAP_FILE), read(OCCURRENCE_MAP_FILE))
          : [],
    },
  };
}

function hasMarkdown(files: Files, top: string): boolean {
  const folders = [top];
  for (const folder of folders.values().take(DOCS_FOLDERS_AT_MOST)) {
    for (const { name, isFolder } of files.list(folder) ?? []) {
      if (isFolder) folders.push(`${folder}/${name}`);
      else if (name.endsWith('.md')) return true;
    }
  }
  return false;
}
