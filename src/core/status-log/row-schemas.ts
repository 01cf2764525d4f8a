import * as z from 'zod';
import { LANES } from '../lanes/lane.ts';
import { isClaim } from '../lanes/transitions.ts';
import { anything } from '../text/lenient.ts';
import { isRecord, isTruthy } from '../text/values.ts';
import { excerpt } from '../text/wording.ts';
import {
  TEXT_SLOTS,
  type Annotation,
  type ClaimSlots,
  type Scalar,
  type TextSlot,
  type Transition,
} from './rows.ts';

const scalar = z.union([z.string(), z.null(), z.number(), z.boolean()]);
const present = z.unknown().nonoptional();
const lane = z.enum(LANES);
const text = z.string().nullable();

const ifTruthy = <T extends z.ZodType>(schema: T): z.ZodOptional<z.ZodType<z.output<T> | null>> =>
  z.preprocess((value) => (isTruthy(value) ? value : null), schema.nullable()).optional();

const actor = z.union([
  scalar,
  z.strictObject({ role: text, profile: text, tool: text, model: text }),
]);

const verdict = z.object({
  reviewer: scalar,
  verdict: scalar,
  reference: scalar,
  feedback_path: scalar.optional(),
});

const evidence = z.object({
  review: z.object({ reviewer: present, verdict: present, reference: present }),
  repos: z.array(z.object({ repo: present, branch: present, commit: present })).optional(),
  verification: z
    .array(z.object({ command: present, result: present, summary: present }))
    .optional(),
});

const transitionSchema = z.compile(
  z.object({
    event_id: z.string(),
    wp_id: z.string(),
    from_lane: lane,
    to_lane: lane,
    at: z.string(),
    actor,
    force: present,
    execution_mode: present,
    mission_slug: anything,
    feature_slug: anything,
    reason: anything,
    reason_source: anything,
    review_ref: anything,
    policy_metadata: anything,
    evidence: ifTruthy(evidence),
    review_result: ifTruthy(verdict),
  }),
);

const textSlots = Object.fromEntries(TEXT_SLOTS.map((slot) => [slot, scalar.optional()]));

const annotationSchema = z.compile(
  z.object({
    event_id: z.string().regex(/^[0-9A-HJKMNP-TV-Z]{26}$/),
    wp_id: z.string(),
    at: z.string(),
    actor,
    delta: z.object({
      ...(textSlots as Record<TextSlot, z.ZodOptional<typeof scalar>>),
      release_runtime_claim: anything,
      shell_pid: z
        .union([z.number(), z.string().regex(/^\s*[-+]?\d+\s*$/)])
        .transform((pid) => Math.trunc(Number(pid)))
        .nullish(),
      subtasks: z.record(z.string(), lane).nullish(),
      note: scalar.optional(),
      tracker_refs: z.array(scalar).nullish(),
      tracker_refs_replace: z.array(scalar).nullish(),
      review: z.object({ actor: scalar, at: scalar, reason: scalar, wp_id: scalar }).nullish(),
    }),
  }),
);

type Json = Record<string, unknown>;

/** The transition, or why the CLI rejects the row. */
export function readTransition(json: Json, line: number): Transition | string {
  const { data: row, error } = transitionSchema.safeParse(json);
  if (!row) return explain(error, json);
  const metadata = isRecord(row.policy_metadata) ? row.policy_metadata : {};
  const { from_lane: from, to_lane: to, review_result: result } = row;
  return {
    id: row.event_id,
    workPackage: row.wp_id,
    at: row.at,
    actor: actorName(row.actor),
    line,
    from,
    to,
    force: isTruthy(row.force),
    slug: textOf(row.mission_slug) || (textOf(row.feature_slug) ?? ''),
    reason: textOf(row.reason),
    reasonSource: textOf(row.reason_source),
    reviewRef: textOf(row.review_ref),
    reviewResult: result ? { ...result, feedback_path: result.feedback_path ?? undefined } : null,
    laneHead: textOf(metadata.lane_head),
    claim: isClaim({ from, to }) ? claimSlots(metadata) : null,
  };
}

/** The annotation, or why the CLI rejects the row. */
export function readAnnotation(json: Json, line: number): Annotation | string {
  const { data: row, error } = annotationSchema.safeParse(json);
  if (!row) return explain(error, json);
  const { event_id: id, wp_id: workPackage, at, delta } = row;
  return { id, workPackage, at, actor: actorName(row.actor), line, delta };
}

/** A value as Python prints it. */
export function printed(value: Scalar): string {
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  return String(value ?? 'None');
}

function actorName(value: z.output<typeof actor>): string {
  if (typeof value !== 'object' || value === null) return printed(value);
  return value.tool || (value.role ?? '');
}

function textOf(value: unknown): string | null {
  return typeof value === 'string' ? value : null;
}

function claimSlots(metadata: Json): ClaimSlots {
  const slots: ClaimSlots = {};
  for (const slot of ['agent', 'shell_pid', 'shell_pid_created_at'] as const) {
    const value = metadata[slot] as Scalar | object | undefined;
    if (value === undefined || typeof value === 'object') continue;
    if (slot !== 'agent' || isTruthy(value)) slots[slot] = value;
  }
  return slots;
}

function explain(error: z.ZodError, json: Json): string {
  const path = error.issues[0]?.path ?? [];
  const key = excerpt(path.join('.'));
  const value = path.reduce<unknown>((parent, step) => (parent as Json)[String(step)], json);
  if (value === undefined) return `The row has no "${key}".`;
  if (typeof value === 'object' && value !== null) return `"${key}" has the wrong shape.`;
  return `"${key}" cannot be ${excerpt(JSON.stringify(value))}.`;
}
