import { allowedTargets } from '../lanes/lane-states.ts';
import { BOARD_LANES, type BoardLane, type Lane, type Role } from '../lanes/lane.ts';
import * as gates from './gates.ts';

/** One thing that a person can do to a work package. Commands, menus, drops and the API derive from these. */
export interface Action {
  readonly title: string;
  /** A codicon. */
  readonly icon: string;
  readonly from: readonly Lane[];
  /** The first is the default. An action with none moves nothing. */
  readonly to: readonly BoardLane[];
  /** A lane to pass through when there is no direct move. Without one, that move is forced. */
  readonly via?: BoardLane;
  /** Always writes a forced row. */
  readonly forces?: boolean;
  /** The lanes in which this is the obvious thing to do. */
  readonly primaryIn?: readonly Lane[];
  /** What the text is, and whether the action needs it. Feedback is saved as a review cycle. */
  readonly text?: 'reason' | 'feedback';
  /** The role in which a named actor takes the work package. */
  readonly assigns?: Role;
  /** Shown to a person beforehand. */
  readonly warning?: string;
  readonly makesWorktree?: boolean;
  /** Which facts about the lane branch the gates need. */
  readonly inspects?: 'work' | 'merge';
  readonly precondition?: gates.Precondition;
  readonly gates?: readonly gates.Gate[];
}

const leadingTo = (target: Lane): Lane[] =>
  BOARD_LANES.filter((lane) => allowedTargets(lane).includes(target));

const TABLE = {
  claim: {
    title: 'Claim',
    icon: 'account',
    from: ['planned'],
    to: ['claimed'],
    primaryIn: ['planned'],
    assigns: 'implementer',
    precondition: gates.dependenciesMet,
  },
  start: {
    title: 'Start',
    icon: 'play',
    from: ['planned', 'claimed'],
    via: 'claimed',
    to: ['in_progress'],
    primaryIn: ['claimed'],
    assigns: 'implementer',
    makesWorktree: true,
    precondition: gates.dependenciesMet,
  },
  markSubtasks: {
    title: 'Mark Subtasks',
    icon: 'checklist',
    from: BOARD_LANES,
    to: [],
    primaryIn: ['in_progress'],
    precondition: gates.hasSubtasks,
  },
  submit: {
    title: 'Submit for Review',
    icon: 'git-pull-request-create',
    from: ['in_progress'],
    to: ['for_review'],
    primaryIn: ['in_progress'],
    inspects: 'work',
    precondition: gates.subtasksDone,
    gates: [gates.workIsCommitted],
  },
  review: {
    title: 'Start Review',
    icon: 'eye',
    from: ['for_review'],
    to: ['in_review'],
    primaryIn: ['for_review'],
    assigns: 'reviewer',
  },
  approve: {
    title: 'Approve',
    icon: 'check',
    from: ['for_review', 'in_review'],
    via: 'in_review',
    to: ['approved'],
    primaryIn: ['in_review'],
    gates: [gates.approvalCanBeStamped, gates.notOwnWork],
  },
  requestChanges: {
    title: 'Request Changes',
    icon: 'request-changes',
    from: ['for_review', 'in_review', 'approved'],
    via: 'in_review',
    to: ['planned', 'in_progress'],
    primaryIn: ['in_review'],
    text: 'feedback',
    precondition: gates.feedbackCanBeLinked,
  },
  release: {
    title: 'Release',
    icon: 'discard',
    from: ['claimed', 'in_progress'],
    to: ['planned'],
    text: 'reason',
  },
  block: {
    title: 'Block',
    icon: 'error',
    from: leadingTo('blocked'),
    to: ['blocked'],
    text: 'reason',
  },
  unblock: {
    title: 'Unblock',
    icon: 'debug-continue',
    from: ['blocked'],
    to: ['in_progress'],
    primaryIn: ['blocked'],
    assigns: 'implementer',
  },
  cancel: {
    title: 'Cancel',
    icon: 'circle-slash',
    from: [...leadingTo('canceled'), 'genesis'],
    to: ['canceled'],
    text: 'reason',
    warning: 'Spec Kitty will not accept a mission that has a canceled work package.',
  },
  markDone: {
    title: 'Mark Done',
    icon: 'pass-filled',
    from: ['approved'],
    to: ['done'],
    inspects: 'merge',
    gates: [gates.laneIsMerged],
  },
  force: {
    title: 'Force to Lane',
    icon: 'warning',
    from: [...BOARD_LANES, 'genesis'],
    to: BOARD_LANES,
    forces: true,
    text: 'reason',
    gates: [gates.approvalCanBeStamped],
  },
} satisfies Record<string, Action>;

export type ActionId = keyof typeof TABLE;

export const ACTIONS: Readonly<Record<ActionId, Action>> = TABLE;

export const ACTION_IDS = Object.keys(TABLE) as readonly ActionId[];

export function isActionId(name: string): name is ActionId {
  return Object.hasOwn(TABLE, name);
}
