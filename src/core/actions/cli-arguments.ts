import { laneState } from '../lanes/lane-states.ts';
import { subtaskMark, type WorkPackage } from '../missions/work-package.ts';
import type { Release } from '../projects/version.ts';
import { ACTIONS, type ActionId } from './action-table.ts';
import type { ActionRequest } from './request.ts';

/**
 * The arguments with which `spec-kitty` does the same as a request. Values are joined to their
 * options, so that none can be taken for one. `feedbackFile` holds the text of a review.
 */
export function cliArguments(
  release: Release,
  workPackage: WorkPackage,
  request: ActionRequest & { readonly action: ActionId },
  feedbackFile?: string,
): string[] {
  const { to, forces, text, via } = ACTIONS[request.action];
  const option = (name: string, value: string | undefined): string[] =>
    value ? [`--${name}=${value}`] : [];
  // Missions were called features before 3.1.
  const missionOption = /^v?(?:[0-2]\.|3\.0)/.test(release.version ?? '') ? 'feature' : 'mission';
  const mission = option(missionOption, request.mission);
  const target = request.lane ?? to[0];
  if (!target) {
    const marks = Object.entries(request.subtasks ?? {});
    const ticks = marks.some(([, done]) => done);
    const ids = marks.filter(([, done]) => done === ticks).map(([id]) => id);
    return [
      'agent',
      'tasks',
      'mark-status',
      `--status=${ticks ? subtaskMark(true) : 'pending'}`,
      ...mission,
      '--',
      ...ids,
    ];
  }
  return [
    'agent',
    'tasks',
    'move-task',
    `--to=${target}`,
    ...mission,
    ...option('agent', request.actor),
    ...(text === 'feedback'
      ? option('review-feedback-file', feedbackFile)
      : option('note', request.text)),
    ...(forces || !(via || laneState(workPackage.lane).exits[target]) ? ['--force'] : []),
    '--',
    workPackage.id,
  ];
}
