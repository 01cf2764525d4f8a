import { laneState } from '../lanes/lane-states.ts';
import { subtaskMark, type WorkPackage } from '../missions/work-package.ts';
import type { Release } from '../projects/version.ts';
import { isSafeSegment } from '../text/values.ts';
import { ACTIONS, type ActionId } from './action-table.ts';
import type { ActionRequest } from './request.ts';

/** The arguments with which `spec-kitty` does the same. `feedbackFile` holds the text of a review. */
export function cliArguments(
  release: Release,
  workPackage: WorkPackage,
  request: ActionRequest & { readonly action: ActionId },
  feedbackFile?: string,
): string[] {
  const { to, forces, text, via } = ACTIONS[request.action];
  // Missions were called features before 3.1.
  const missionOption = /^v?(?:[0-2]\.|3\.0)/.test(release.version ?? '') ? 'feature' : 'mission';
  const mission = option(missionOption, request.mission);
  const target = request.lane ?? to[0];
  if (!target) {
    const marks = Object.entries(request.subtasks ?? {});
    const ticks = marks.some(([, done]) => done);
    const ids = marks.filter(([, done]) => done === ticks).map(([id]) => id);
    const status = option('status', ticks ? subtaskMark(true) : 'pending');
    return ['agent', 'tasks', 'mark-status', ...ids.filter(isSafeSegment), ...mission, ...status];
  }
  const needsForce = forces || !(via || laneState(workPackage.lane).exits[target]);
  return [
    'agent',
    'tasks',
    'move-task',
    ...[workPackage.id].filter(isSafeSegment),
    ...mission,
    ...option('to', target),
    ...option('agent', request.actor),
    ...(text === 'feedback'
      ? option('review-feedback-file', feedbackFile)
      : option('note', request.text)),
    ...(needsForce ? ['--force'] : []),
  ];
}

/** A value that looks like an option is joined to its own, so that it cannot be taken for one. */
function option(name: string, value: string | undefined): string[] {
  if (!value) return [];
  return value.startsWith('-') ? [`--${name}=${value}`] : [`--${name}`, value];
}
