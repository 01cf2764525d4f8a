import { META_FILE } from '../missions/meta.ts';
import { duplicateIds, missingCoordination } from '../missions/mission-problems.ts';
import { homePath, logPath, type Mission } from '../missions/mission.ts';
import { isIdTheCliAccepts } from '../missions/work-package-id.ts';
import type { WorkPackage } from '../missions/work-package.ts';
import { inFile, placeOf, type Problem } from '../problem.ts';
import type { Project } from '../projects/project.ts';
import { METADATA_PATH } from '../projects/settings.ts';
import { excerpt } from '../text/wording.ts';
import { refusal, type Refusal } from './request.ts';

// Reading is tolerant and writing is strict: these are the states in which no action may write.

export const UNTRUSTED = refusal(
  'Kitty Board changes nothing in a workspace that is not trusted. Run "Manage Workspace Trust" to trust it.',
);

const leftToCli = (reason: string): Refusal => refusal(reason, { leftToCli: true });

const mendFirst = (problem: Problem | undefined): Refusal | undefined =>
  problem && refusal(`${placeOf(problem)}: ${problem.message}`, { problem, leftToCli: true });

export function refuseProject({ settings, missions }: Project): Refusal | undefined {
  const { version, line, schemaVersion } = settings.release;
  const unreadable = mendFirst(settings.problems.find(({ path }) => path === METADATA_PATH));
  if (unreadable) return unreadable;
  const uses = version ? `uses Spec Kitty ${excerpt(version)}` : 'records no Spec Kitty version';
  if (line === 'newer' || (schemaVersion ?? 0) > 3) {
    return leftToCli(
      `This project ${uses} with schema ${schemaVersion ?? 'unknown'}, which is newer than Kitty Board can write. Use the CLI, or update Kitty Board.`,
    );
  }
  const mayBeOld = line === 'older' || version === null;
  if (mayBeOld && !missions.values().some(({ log }) => (log?.annotations.length ?? 0) > 0)) {
    return refusal(
      `This project ${uses}, and a CLI before 3.2.6 would reject the whole log over one row of ours. Use the CLI, or run "spec-kitty upgrade".`,
      { leftToCli: true, isForOlderCli: true },
    );
  }
  return undefined;
}

export function refuseMission(mission: Mission, knowsBranches = true): Refusal | undefined {
  const { meta, log, logPlace, ref } = mission;
  const damage = mendFirst(
    inFile(homePath(mission, META_FILE), meta.faults).find(
      ({ severity }) => severity === 'error',
    ) ??
      missingCoordination(mission, knowsBranches)[0] ??
      inFile(logPath(mission), log?.faults ?? [])[0],
  );
  if (damage) return damage;
  if (!log || logPlace.isPlanningCopy) {
    return leftToCli(
      `${excerpt(ref.mission)} has no status log yet. Finalize its tasks with the CLI, or run "spec-kitty upgrade" in an older project.`,
    );
  }
  return undefined;
}

export function refuseWorkPackage(
  mission: Mission,
  { id, file }: WorkPackage,
): Refusal | undefined {
  const faults = file ? inFile(homePath(mission, file.path), file.faults) : [];
  const twin = duplicateIds(mission).find((problem) => problem.id === id.toUpperCase());
  const badId = isIdTheCliAccepts(id)
    ? undefined
    : leftToCli(
        `Spec Kitty does not accept "${excerpt(id)}" as an id. Use "WP" and two or more digits.`,
      );
  return mendFirst(twin ?? faults[0]) ?? badId;
}
