export const BOARD_LANES = [
  'planned',
  'claimed',
  'in_progress',
  'for_review',
  'in_review',
  'approved',
  'done',
  'blocked',
  'canceled',
] as const;

/** `genesis` holds work that is not finalized; `uninitialized` only ever appears in status.json. */
export const LANES = [...BOARD_LANES, 'genesis', 'uninitialized'] as const;

export type BoardLane = (typeof BOARD_LANES)[number];
export type Lane = (typeof LANES)[number];

export type Role = 'implementer' | 'reviewer';

export interface ReviewResult {
  readonly reviewer: string;
  readonly verdict: string;
  readonly reference: string;
}

/** What is known about a move when it is judged. */
export interface TransitionContext {
  readonly actor?: string | null;
  readonly workspace?: string | null;
  readonly subtasksComplete?: boolean | null;
  readonly implementationEvidence?: boolean | null;
  readonly reason?: string | null;
  readonly reviewRef?: string | null;
  readonly evidence?: { readonly review: ReviewResult } | null;
  readonly reviewResult?: ReviewResult | null;
  readonly force?: boolean;
}

/** Says what a move lacks, or nothing when it may go ahead. */
export type Guard = (context: TransitionContext) => string | undefined;

/** Everything that depends on which lane a work package is in. */
export interface LaneState {
  readonly lane: Lane;
  readonly label: string;
  /** A codicon. */
  readonly icon: string;
  /** The theme colour that its own defaults to. */
  readonly color: string;
  /** The lanes that may follow without force, each with its guard. */
  readonly exits: Readonly<Partial<Record<Lane, Guard>>>;
  readonly progressBucket: 'not_started' | 'in_flight' | 'review' | 'terminal';
  readonly displayCategory: string;
  /** This lane's share of a finished work package, from 0 to 1. */
  readonly weight: number;
  readonly isOnBoard: boolean;
  readonly isTerminal: boolean;
  readonly isBlocked: boolean;
  readonly isRunAffecting: boolean;
  /** Whether work that depends on a package in this lane may begin. */
  readonly meetsDependency: boolean;
  /** Who has the work package in hand. */
  readonly heldBy: Role | null;
  /** Whom or what it queues for while nobody has. */
  readonly awaits: Role | 'merge' | null;
  /** What counts as stalled when it stays here too long. */
  readonly stalls: 'work' | 'review' | null;
}

/** Reads a lane as people and frontmatter spell it. Logs use the exact names only. */
export function parseLane(name: string): Lane | undefined {
  const normalized = name.trim().toLowerCase();
  return normalized === 'doing' ? 'in_progress' : LANES.find((lane) => lane === normalized);
}

const OLDER_NAMES = new Map<string, Lane>([
  ['review', 'for_review'],
  ['complete', 'done'],
  ['cancelled', 'canceled'],
]);

/** Reads a lane from the frontmatter or folders of a project that has no log. */
export function parseFileLane(name: string): Lane | undefined {
  return OLDER_NAMES.get(name.trim().toLowerCase()) ?? parseLane(name);
}
