import * as z from 'zod';
import { LANES, type Lane } from '../lanes/lane.ts';
import { LIMITS } from '../limits.ts';
import type { WorkPackageRef } from '../missions/refs.ts';
import type { Problem } from '../problem.ts';

export interface ActionRequest extends WorkPackageRef {
  readonly action: string;
  /** Whom the action is for. The default is the person, or whoever already implements the work. */
  readonly actor?: string;
  /** The reason, note or feedback. */
  readonly text?: string;
  /** The target, for an action that has several. */
  readonly lane?: Lane;
  readonly subtasks?: Readonly<Record<string, boolean>>;
  readonly confirmed?: boolean;
  /** The last transition that the caller saw. The action is refused if there is a newer one. */
  readonly seenEventId?: string;
  /** The commit that a reviewer saw. An approval is refused if the lane has moved on. */
  readonly seenCommit?: string;
  /** The agent profile to record with a claim. */
  readonly profile?: string;
  readonly affectedFiles?: readonly AffectedFile[];
}

export interface AffectedFile {
  readonly path: string;
  /** Such as "12-18". */
  readonly lineRange?: string;
}

export interface Refusal {
  readonly ok: false;
  /** Why not, and what to do. */
  readonly reason: string;
  /** Set when the same request would go ahead with `confirmed`, or with `text`. */
  readonly needs?: 'confirmation' | 'text';
  /** Set when the CLI may do what we will not. */
  readonly leftToCli?: boolean;
  /** Set for a project that only its own CLI may change, whatever the request. */
  readonly isForOlderCli?: boolean;
  /** The place to mend. */
  readonly problem?: Problem;
}

export type ActionResult = { readonly ok: true; readonly lane: Lane } | Refusal;

export function refusal(reason: string, details?: Omit<Refusal, 'ok' | 'reason'>): Refusal {
  return { ok: false, reason, ...details };
}

const name = z.string().trim().max(200).optional();

/** For requests from other extensions, which no compiler has checked. */
export const requestSchema = z.object({
  project: z.string(),
  mission: z.string(),
  workPackage: z.string(),
  action: z.string(),
  actor: name,
  text: z.string().max(LIMITS.logLineLength).optional(),
  lane: z.enum(LANES).optional(),
  subtasks: z.record(z.string(), z.boolean()).optional(),
  confirmed: z.boolean().optional(),
  seenEventId: z
    .string()
    .nullish()
    .transform((id) => id ?? undefined),
  seenCommit: name,
  profile: name,
  affectedFiles: z.array(z.object({ path: z.string(), lineRange: name })).optional(),
}) satisfies z.ZodType<ActionRequest>;
