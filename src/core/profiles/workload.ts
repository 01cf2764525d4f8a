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

/** The profile that matters now. What ran before says little about work that nobody holds. */
export function currentProfileId(workPackage: WorkPackage): string | null {
  const [ran, planned] = [profileIdOf(workPackage), plannedProfileId(workPackage)];
  return laneState(workPackage.lane).heldBy ? (ran ?? planned) : (planned ?? ran);
}

/** The work packages that somebody holds, by the profile id that they name. */
export function heldWork(project: Project | undefined): Map<string, WorkPackage[]> {
  const held = [...(project?.missions.values() ?? [])].flatMap(({ workPackages }) =>
    workPackages
      .values()
      .filter(({ lane }) => laneState(lane).heldBy)
      .toArray(),
  );
  const byId = Map.groupBy(held, (workPackage) => profileIdOf(workPackage) ?? '');
  byId.delete('');
  return byId;
}

/** How many held work packages name each profile id. */
export function workloadOf(project: Project | undefined): Map<string, number> {
  return new Map(
    heldWork(project)
      .entries()
      .map(([id, { length }]) => [id, length]),
  );
}
