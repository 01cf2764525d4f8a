import { ACTIONS } from '../../core/actions/action-table.ts';
import { splitAgent } from '../../core/missions/assignment.ts';
import { stepOfRole } from '../../core/profiles/choices.ts';
import { counted, excerpt } from '../../core/text/wording.ts';
import type { Participant } from '../actions/action-runner.ts';
import type { Needs } from '../services.ts';
import { plain } from '../support/plain-text.ts';
import { pickProfile } from './pick-profile.ts';

/** Asks for a profile whenever an action gives work to a named agent, once for a batch. */
export function askWithAgent(services: Needs<'store' | 'profiles'>): Participant {
  let batch = { profile: '', left: 0 };
  return {
    async prepare(request, workPackage, batchSize) {
      const { title, assigns: role } = ACTIONS[request.action];
      const { tool, profileId } = splitAgent(request.actor);
      if (!role || !tool || profileId || request.profile !== undefined) return request;
      if (batch.left === 0 || batchSize === 1) {
        const subject = batchSize > 1 ? counted(batchSize, 'work package') : workPackage.id;
        const profile = await pickProfile(services, {
          title: plain(`${title}: ${excerpt(subject)} for ${excerpt(tool)}`),
          project: request.project,
          workPackages: [workPackage],
          role,
          defaultProfile: stepOfRole(role).profile,
        });
        if (profile === undefined) return undefined;
        batch = { profile, left: batchSize };
      }
      batch.left--;
      return { ...request, profile: batch.profile };
    },
  };
}
