import * as z from 'zod';
import type { Fault, TextFile } from '../problem.ts';
import { parseJsonObject } from '../text/json.ts';
import { lineAt } from '../text/lines.ts';
import type { Template } from './template.ts';

const RUNTIME_FOLDER = '.kittify/runtime';
export const RUN_INDEX_PATH = `${RUNTIME_FOLDER}/feature-runs.json`;

/** Where a run's files are, relative to the project's root. */
export function runPaths(id: string): Record<'folder' | 'state' | 'template' | 'events', string> {
  const folder = `${RUNTIME_FOLDER}/runs/${id}`;
  return {
    folder,
    state: `${folder}/state.json`,
    template: `${folder}/mission_template_frozen.yaml`,
    events: `${folder}/run.events.jsonl`,
  };
}

const pendingSchema = z.looseObject({
  step_id: z.string(),
  question: z.string(),
  options: z.array(z.string()).nullish(),
});

// Loose, so that keys we do not know are written back.
const stateSchema = z.looseObject({
  run_id: z.string(),
  mission_key: z.string(),
  template_path: z.string(),
  template_hash: z.string(),
  completed_steps: z.array(z.string()).default([]),
  issued_step_id: z.string().nullable().default(null),
  inputs: z.record(z.string(), z.unknown()).default({}),
  decisions: z.record(z.string(), z.unknown()).default({}),
  pending_decisions: z.record(z.string(), pendingSchema).default({}),
  // A person who lifts a stop by hand may only empty the text.
  blocked_reason: z
    .string()
    .nullish()
    .transform((reason) => reason || null),
});

/** state.json, with its keys as the CLI spells them. */
export type RunState = Readonly<z.infer<typeof stateSchema>>;

/** Where a run's frozen template is, as state.json records it. */
export interface FrozenTemplate {
  readonly path: string;
  readonly hash: string;
}

export interface Run {
  readonly id: string;
  readonly state: RunState;
  readonly template: Template;
  readonly frozen: FrozenTemplate;
  /** The template that it started from has changed since. */
  readonly hasDrifted: boolean;
}

export type Parsed<T> =
  | { readonly data: T; readonly fault?: undefined }
  | { readonly data?: undefined; readonly fault: Fault };

export function parseRunIndex(file: TextFile): Parsed<Record<string, unknown>> {
  const [fault] = file.faults;
  return fault ? { fault } : parseJsonObject(file.text ?? '');
}

export function parseRunState(file: TextFile): Parsed<RunState> {
  const json = parseRunIndex(file);
  if (json.fault) return { fault: json.fault };
  const { data, error } = stateSchema.safeParse(json.data);
  if (!error) return { data };
  const key = `"${String(error.issues[0]?.path[0])}"`;
  const text = file.text ?? '';
  const line = lineAt(text, text.indexOf(key));
  return { fault: { severity: 'error', line, message: `${key} is missing or not valid.` } };
}

export function newRunState(
  id: string,
  family: string,
  mission: string,
  frozen: FrozenTemplate,
): RunState {
  return stateSchema.parse({
    run_id: id,
    mission_key: family,
    // The frozen copy cannot drift, as the CLI's installed template does with each upgrade.
    template_path: frozen.path,
    template_hash: frozen.hash,
    inputs: { mission_slug: mission },
    policy_snapshot: { strictness: 'medium', default_route: 'same_llm_context', extras: {} },
    mission_id: null,
    mission_slug: null,
  });
}
