import { laneState } from '../lanes/lane-states.ts';
import { splitAgent } from '../missions/assignment.ts';
import type { WorkPackage } from '../missions/work-package.ts';
import type { Project } from '../projects/project.ts';
import { slotText } from '../status-log/rows.ts';

/** The profile that really ran, else the one that is assigned. */
export function profileIdOf({ slots, assignment }: WorkPackage): string | null {
  const isInvented =
    splitAgent(slots.agent).profileId === undefined &&
    assignment.profileId === `${assignment.tool}-default`;
  return slotText(slots.agent_profile) ?? (isInvented ? null : assignment.profileId);
}

/** The profile that the work package's own file names. */
export function plannedProfileId({ file }: WorkPackage): string | null {
  return splitAgent(file?.authored.agent).profileId ?? (file?.authored.profileId || null);
}

/** How many of the work packages that somebody holds name each profile id. */
export function workloadOf(project: Project | undefined): Map<string, number> {
  const workload = new Map<string, number>();
  for (const mission of project?.missions.values() ?? []) {
    for (const workPackage of mission.workPackages.values()) {
      const id = laneState(workPackage.lane).heldBy && profileIdOf(workPackage);
      if (id) workload.set(id, (workload.get(id) ?? 0) + 1);
    }
  }
  return workload;
}
