import { laneState } from '../lanes/lane-states.ts';
import { agentLabel } from '../missions/assignment-details.ts';
import { compareMissions, type Mission } from '../missions/mission.ts';
import type { WorkPackage } from '../missions/work-package.ts';
import { folded } from '../text/values.ts';

export interface Match {
  readonly mission: Mission;
  readonly workPackage: WorkPackage;
}

const texts = new WeakMap<WorkPackage, string>();

/** The work packages in which every word of the query occurs, those of today's missions first. */
export function* searchWorkPackages(missions: readonly Mission[], query: string): Generator<Match> {
  const words = folded(query).split(/\s+/);
  for (const mission of missions.toSorted(compareMissions)) {
    const inMission = folded(`${mission.meta.title} ${mission.ref.mission}`);
    const rest = words.filter((word) => !inMission.includes(word));
    for (const workPackage of mission.workPackages.values()) {
      if (rest.every((word) => textOf(workPackage).includes(word))) yield { mission, workPackage };
    }
  }
}

function textOf(workPackage: WorkPackage): string {
  const known = texts.get(workPackage);
  if (known !== undefined) return known;
  const { id, title, lane, assignment } = workPackage;
  const parts = [id, title, laneState(lane).label, agentLabel(workPackage), assignment.profileId];
  const text = folded(parts.join(' '));
  texts.set(workPackage, text);
  return text;
}
