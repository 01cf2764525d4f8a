import { inFile, type Problem, type TextFile } from '../problem.ts';
import { SNAPSHOT_FILE } from '../status-log/rows.ts';
import { outdatedInSnapshot } from '../status-log/status-json.ts';
import { parseJsonObject } from '../text/json.ts';
import { lineAt } from '../text/lines.ts';
import { excerpt, listed } from '../text/wording.ts';
import { dependencyCycles } from './dependency-cycles.ts';
import { LANES_FILE, type LanePlan } from './execution-lanes.ts';
import { META_FILE } from './meta.ts';
import { homePath, logPath, type AssembledMission } from './mission.ts';

export interface Evidence {
  readonly lanePlan: LanePlan | undefined;
  readonly snapshot: TextFile | undefined;
  /** Whether git could be asked which branches exist. */
  readonly knowsBranches: boolean;
}

export function missionProblems(mission: AssembledMission, evidence: Evidence): Problem[] {
  // Files of missions without a log were written for a CLI with other rules.
  const fileFaults = mission.files.flatMap((file) =>
    inFile(
      homePath(mission, file.path),
      file.faults.filter(({ severity }) => mission.log || severity === 'error'),
    ),
  );
  const inFiles = [
    ...inFile(homePath(mission, META_FILE), mission.meta.faults),
    ...inFile(logPath(mission), mission.log?.faults ?? []),
    ...fileFaults,
    ...duplicateIds(mission),
  ];
  if (mission.isFinished) return inFiles.filter(({ severity }) => severity === 'error');
  return [
    ...inFiles,
    ...inFile(homePath(mission, LANES_FILE), evidence.lanePlan?.faults ?? []),
    ...dependencyProblems(mission),
    ...missingCoordination(mission, evidence.knowsBranches),
    ...staleSnapshot(mission, evidence.snapshot),
  ];
}

/** Each file after the first that has some id, in any letter case. */
export function duplicateIds(mission: AssembledMission): (Problem & { id: string })[] {
  return [...Map.groupBy(mission.files, ({ id }) => id.toUpperCase())].flatMap(
    ([id, [first, ...others]]) =>
      others.map((file) => ({
        id,
        path: homePath(mission, file.path),
        line: 1,
        severity: 'error',
        message: `${first?.stem}.md is also ${file.id}, and is the file that the board shows. Spec Kitty's commands fail until one is renamed or removed.`,
      })),
  );
}

function dependencyProblems(mission: AssembledMission): Problem[] {
  const { workPackages } = mission;
  const cycles = dependencyCycles(workPackages);
  return [...workPackages.values()].flatMap(({ id, file, dependencies }) => {
    if (!file) return [];
    const unknown = dependencies.filter((other) => !workPackages.has(other));
    const cycle = cycles.get(id);
    const causes = [
      unknown.length > 0 &&
        `${id} depends on ${excerpt(listed(unknown))}, which this mission does not have.`,
      cycle && `The dependencies form a cycle: ${excerpt(cycle.join(' → '), 200)}.`,
    ];
    return causes
      .filter((cause) => typeof cause === 'string')
      .map((cause): Problem => ({
        path: homePath(mission, file.path),
        line: file.dependenciesLine ?? 1,
        severity: 'warning',
        message: `${cause} Spec Kitty will not finalize or start ${id} until its dependencies are corrected.`,
      }));
  });
}

export function missingCoordination(mission: AssembledMission, knowsBranches: boolean): Problem[] {
  if (!mission.logPlace.isStandIn) return [];
  const branch = excerpt(mission.meta.coordinationBranch ?? '', 200);
  const message = knowsBranches
    ? `The coordination branch ${branch} is missing, so the lanes shown may be out of date and Spec Kitty sees no progress. Fetch the branch, or run "spec-kitty doctor coordination --fix".`
    : `The coordination branch ${branch} has no worktree and git cannot be used here, so the lanes shown may be out of date. Open the trusted repository with git installed.`;
  return [
    {
      path: homePath(mission, META_FILE),
      line: mission.meta.coordinationLine,
      severity: 'warning',
      message,
    },
  ];
}

function staleSnapshot(mission: AssembledMission, snapshot: TextFile | undefined): Problem[] {
  if (!snapshot || !mission.log || mission.log.faults.length > 0) return [];
  const text = snapshot.text ?? '';
  const { data, fault } = parseJsonObject(text);
  const outdated = data ? outdatedInSnapshot(data, mission.status) : [];
  if (data && outdated.length === 0) return [];
  const cause = data
    ? `This file is behind the log for ${excerpt(listed(outdated))}.`
    : 'This file cannot be read.';
  return [
    {
      path: `${mission.logPlace.folder}/${SNAPSHOT_FILE}`,
      line: fault?.line ?? lineAt(text, text.indexOf(`"${outdated[0]}"`)),
      severity: 'information',
      message: `${cause} The board reads the log, but "spec-kitty agent status validate" fails until the file is rebuilt.`,
      repair: 'rebuildSnapshot',
    },
  ];
}
