import { createHash, randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { writeFileSync as replaceFile } from 'atomically';
import type { Mission } from '../../core/missions/mission.ts';
import type { NewRun } from '../../core/next-step/context.ts';
import type { RunChange } from '../../core/next-step/decide.ts';
import {
  parseRunState,
  RUN_INDEX_PATH,
  runPaths,
  type Run,
  type RunState,
} from '../../core/next-step/run-files.ts';
import { parseTemplate, type Template } from '../../core/next-step/template.ts';
import type { Problem } from '../../core/problem.ts';
import { jsonDocument, jsonLine } from '../../core/text/sorted-json.ts';
import { DiskFiles } from '../files/disk-files.ts';
import { decodeFile, type Bytes } from '../files/files.ts';
import { pathWithin } from '../files/paths.ts';
import { damaged, type RunIndex } from './run-index.ts';

/** A mission's run, or why it cannot be read, or neither when there is none. */
export interface RunLookup {
  readonly index: RunIndex;
  readonly run?: Run;
  readonly problem?: Problem;
  /** state.json as read, to notice another writer. */
  readonly stateBytes?: Bytes;
}

export function lookUpRun(disk: DiskFiles, index: RunIndex, mission: Mission): RunLookup {
  const { id, problem } = index.find(mission);
  if (id === undefined) return { index, problem };
  const paths = runPaths(id);
  const stateBytes = disk.bytes(paths.state);
  if (!stateBytes) return { index };
  const { data: state, fault } = parseRunState(decodeFile(stateBytes));
  if (fault) return { index, problem: damaged(paths.state, fault) };

  const bytes = disk.bytes(paths.template);
  const parsed = bytes && parseTemplate(decodeFile(bytes));
  if (!parsed?.template || !Buffer.isBuffer(bytes)) {
    const cause = parsed?.fault?.message ?? "The run's copy of its template is missing.";
    const message = `${cause} Restore the file, or delete the run's folder to start afresh.`;
    const line = parsed?.fault?.line;
    return { index, problem: { path: paths.template, line, severity: 'error', message } };
  }
  const frozen = { path: join(disk.root, paths.template), hash: sha256(bytes) };
  const run = { id, state, template: parsed.template, frozen, hasDrifted: hasDrifted(disk, state) };
  return { index, run, stateBytes };
}

export function newRun(project: string, template: Template | undefined): NewRun {
  const id = randomUUID().replaceAll('-', '');
  const path = join(project, runPaths(id).template);
  return { id, frozen: { path, hash: sha256(template?.source ?? '') } };
}

/**
 * Writes a change, or returns false if the run has changed since it was looked up. The CLI takes
 * no lock here, so the check and the writes are synchronous, to keep them close together.
 */
export function saveRun(mission: Mission, before: RunLookup, { run, events }: RunChange): boolean {
  const disk = new DiskFiles(mission.ref.project);
  const paths = runPaths(run.id);
  const statePath = disk.pathForWriting(paths.state);
  const eventsPath = disk.pathForWriting(paths.events);
  const isIndexUnchanged = (): boolean =>
    isDeepStrictEqual(new DiskFiles(disk.root).bytes(RUN_INDEX_PATH), before.index.bytes);
  if (!isIndexUnchanged() || !isDeepStrictEqual(disk.bytes(paths.state), before.stateBytes)) {
    return false;
  }

  // A new or recovered run belongs to this checkout, and the CLI finds it only through the index.
  const index = run.state.template_path === run.frozen.path && before.index.textWith(mission, run);
  const indexPath = disk.pathForWriting(RUN_INDEX_PATH);
  if (!before.run) {
    mkdirSync(dirname(statePath), { recursive: true });
    replaceFile(disk.pathForWriting(paths.template), run.template.source);
  }
  replaceFile(statePath, jsonDocument(run.state));
  const history = disk.bytes(paths.events);
  const isTorn = Buffer.isBuffer(history) && /[^\n]$/.test(history.subarray(-1).toString());
  appendFileSync(eventsPath, (isTorn ? '\n' : '') + events.map(jsonLine).join(''));
  if (!index) return true;
  // The index comes last, so that no reader finds half a run.
  if (!isIndexUnchanged()) return false;
  replaceFile(indexPath, index);
  return true;
}

/** A template outside the project is never opened. A workflow's path names no file, so it cannot drift. */
function hasDrifted(disk: DiskFiles, state: RunState): boolean {
  const path = pathWithin(disk.root, resolve(disk.root, state.template_path));
  const bytes = path && disk.bytes(path);
  return Buffer.isBuffer(bytes) && sha256(bytes) !== state.template_hash;
}

function sha256(content: Buffer | string): string {
  return createHash('sha256').update(content).digest('hex');
}
