import { ACTIONS } from '../../core/actions/action-table.ts';
import type { Role } from '../../core/lanes/lane.ts';
import { splitAgent } from '../../core/missions/assignment.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import { stepOfRole } from '../../core/profiles/choices.ts';
import { counted, excerpt } from '../../core/text/wording.ts';
import type { Participant } from '../actions/action-runner.ts';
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
  count = workPackages.length,
): Promise<string | undefined> {
  const [first] = workPackages;
  if (!first) return undefined;
  const step = stepOfRole(role);
  const { steps } = await services.nextSteps.decision(first.ref);
  const subject = count > 1 ? counted(count, 'work package') : first.id;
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
  let batch = { profile: '', left: 0 };
  return {
    async prepare(request, workPackage, batchSize) {
      const { title, assigns: role } = ACTIONS[request.action];
      const { tool, profileId } = splitAgent(request.actor);
      if (!role || !tool || profileId || request.profile !== undefined) return request;
      if (batch.left === 0 || batchSize === 1) {
        const profile = await pickForWork(
          services,
          `${title} for ${excerpt(tool)}`,
          [workPackage],
          role,
          batchSize,
        );
        if (profile === undefined) return undefined;
        batch = { profile, left: batchSize };
      }
      batch.left--;
      return { ...request, profile: batch.profile };
    },
  };
}
