import { laneState } from '../../core/lanes/lane-states.ts';
import { currentProfileId } from '../../core/profiles/workload.ts';
import type { Needs } from '../services.ts';
import type { MarkProvider } from '../support/marks.ts';

/**
 * Marks unfinished work whose profile is unknown or broken. Its changes also make trees
 * forget the hovers that they have kept, which a saved profile puts out of date.
 */
export function profileMarks({ profiles }: Needs<'profiles'>): MarkProvider {
  return {
    onDidChange: profiles.onDidChange,
    marksOf(workPackage) {
      const catalog = profiles.loaded(workPackage.ref.project);
      const id = !laneState(workPackage.lane).isTerminal && currentProfileId(workPackage);
      if (!catalog || !id || catalog.find(id)?.profile) return [];
      return [
        {
          icon: 'question',
          label: catalog.find(id) ? 'Broken profile' : 'Unknown profile',
          detail: 'Its agent profile cannot be resolved. Assign another, or mend this one.',
          tone: 'information',
          command: 'kittyBoard.assignProfile',
        },
      ];
    },
  };
}
