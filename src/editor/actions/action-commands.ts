import { ACTION_IDS, ACTIONS, type ActionId } from '../../core/actions/action-table.ts';
import { legalActions, primaryActions } from '../../core/actions/offers.ts';
import { laneState } from '../../core/lanes/lane-states.ts';
import type { BoardLane } from '../../core/lanes/lane.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';

export interface ActionCommand {
  /** After "kittyBoard.". */
  readonly name: string;
  readonly title: string;
  readonly action: ActionId;
  readonly lane?: BoardLane;
  readonly asksForAgent?: boolean;
}

/** Each action, and its forms for a named agent or for another target than its default. */
export const ACTION_COMMANDS: readonly ActionCommand[] = ACTION_IDS.flatMap((action) => {
  const { title, text, to, assigns, forces } = ACTIONS[action];
  const asks = text !== undefined || to.length === 0;
  const otherTargets = forces
    ? []
    : to.slice(1).map((lane) => ({ lane, label: laneState(lane).label }));
  return [
    { name: action, title: asks ? `${title}…` : title, action },
    ...(assigns
      ? [{ name: `${action}ForAgent`, title: `${title} for Agent…`, action, asksForAgent: true }]
      : []),
    ...otherTargets.map(({ lane, label }) => ({
      name: action + label.replaceAll(' ', ''),
      title: `${title} (to ${label})…`,
      action,
      lane,
    })),
  ];
});

/**
 * What menus match on: a tree item's `contextValue`, and `kittyBoardItem` in the board's
 * `data-vscode-context`. For example "workPackage can:claim primary:claim".
 */
export function menuContext(workPackage: WorkPackage): string {
  return [
    'workPackage',
    ...legalActions(workPackage).map((id) => `can:${id}`),
    ...primaryActions(workPackage).map((id) => `primary:${id}`),
  ].join(' ');
}
