import type { Lane } from '../lanes/lane.ts';

export const LOG_FILE = 'status.events.jsonl';
export const SNAPSHOT_FILE = 'status.json';

/** The CLI checks that some keys exist but not what they hold, and copies them as they are. */
export type Scalar = string | number | boolean | null;

export interface RecordedVerdict {
  readonly reviewer: Scalar;
  readonly verdict: Scalar;
  readonly reference: Scalar;
  readonly feedback_path?: Scalar;
}

export interface Row {
  readonly id: string;
  readonly workPackage: string;
  /** As written. Rows are ordered by this text, never by the instant. */
  readonly at: string;
  /** The actor's name. */
  readonly actor: string;
  /** Counted from 1. */
  readonly line: number;
}

export interface Transition extends Row {
  readonly from: Lane;
  readonly to: Lane;
  readonly force: boolean;
  readonly slug: string;
  readonly reason: string | null;
  readonly reasonSource: string | null;
  readonly reviewRef: string | null;
  readonly reviewResult: RecordedVerdict | null;
  /** The commit at the tip of the execution lane when the row was written. */
  readonly laneHead: string | null;
  /** Only on a claim: the slots that it sets. */
  readonly claim: ClaimSlots | null;
}

export interface ClaimSlots {
  agent?: Scalar;
  shell_pid?: Scalar;
  shell_pid_created_at?: Scalar;
}

export const TEXT_SLOTS = [
  'shell_pid_created_at',
  'agent',
  'assignee',
  'role',
  'agent_profile',
  'agent_profile_version',
  'model',
  'provider',
] as const;

export type TextSlot = (typeof TEXT_SLOTS)[number];

/** What the CLI writes in a slot to say that it has no value. */
export const ABSENT = {
  agent_profile: '__resolved_profile_absent__',
  agent_profile_version: '__resolved_profile_version_absent__',
  model: '__resolved_model_absent__',
  provider: '__resolved_provider_absent__',
} as const;

export type ReviewOverride = Readonly<Record<'actor' | 'at' | 'reason' | 'wp_id', Scalar>>;

export interface Delta extends Readonly<Partial<Record<TextSlot, Scalar>>> {
  readonly release_runtime_claim?: unknown;
  readonly shell_pid?: number | null;
  readonly subtasks?: Readonly<Record<string, Lane>> | null;
  readonly note?: Scalar;
  readonly tracker_refs?: readonly Scalar[] | null;
  readonly tracker_refs_replace?: readonly Scalar[] | null;
  readonly review?: ReviewOverride | null;
}

export interface Annotation extends Row {
  readonly delta: Delta;
}

export interface RetrospectiveRow extends Pick<Row, 'id' | 'at'> {
  /** Without the "retrospective." prefix. */
  readonly name: string;
  readonly payload: Readonly<Record<string, unknown>>;
}

/** A slot's value for display, or null when it is empty or marked absent. */
export function slotText(value: Scalar | undefined): string | null {
  const text = String(value ?? '');
  return text === '' || /^__resolved_\w+_absent__$/.test(text) ? null : text;
}
