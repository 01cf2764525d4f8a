import type { Role } from '../../core/lanes/lane.ts';
import { splitAgent } from '../../core/missions/assignment.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import { stepOfRole } from '../../core/profiles/choices.ts';
import { counted, excerpt } from '../../core/text/wording.ts';
import type { Participant } from '../actions/participant.ts';
import type { Needs } from '../services.ts';
import { plain } from '../support/plain-text.ts';
import { pickProfile } from './pick-profile.ts';

export type PickNeeds = Needs<'store' | 'profiles' | 'nextSteps'>;

/** `pickProfile` for a role on some work packages, with their mission's default for that step. */
export async function pickForWork(
  services: PickNeeds,
  verb: string,
  workPackages: readonly WorkPackage[],
  role: Role,
): Promise<string | undefined> {
  const [first] = workPackages;
  if (!first) return undefined;
  const step = stepOfRole(role);
  const { steps } = await services.nextSteps.decision(first.ref);
  const subject = workPackages.length > 1 ? counted(workPackages.length, 'work package') : first.id;
  return pickProfile(services, {
    title: plain(`${verb}: ${excerpt(subject)}`),
    project: first.ref.project,
    workPackages,
    role,
    defaultProfile: steps.find(({ id }) => id === step.id)?.profile ?? step.profile,
  });
}

/** Asks for a profile whenever an action gives work to a named agent, once for a batch. */
export function askWithAgent(services: PickNeeds): Participant {
  return {
    async choose({ title, assigns: role }, workPackages, chosen) {
      const { tool, profileId } = splitAgent(chosen.actor);
      if (!role || !tool || profileId || chosen.profile !== undefined) return chosen;
      const profile = await pickForWork(
        services,
        `${title} for ${excerpt(tool)}`,
        workPackages,
        role,
      );
      return profile === undefined ? undefined : { ...chosen, profile };
    },
  };
}
