import { join } from 'node:path';
import type { Mission } from '../../core/missions/mission.ts';
import {
  parseRunIndex,
  RUN_INDEX_PATH,
  runPaths,
  type Run,
} from '../../core/next-step/run-files.ts';
import type { Fault, Problem } from '../../core/problem.ts';
import { lineAt } from '../../core/text/lines.ts';
import { jsonDocument } from '../../core/text/sorted-json.ts';
import { isRecord, isSafeSegment } from '../../core/text/values.ts';
import { decodeFile, type Bytes, type Files } from '../files/files.ts';

/** feature-runs.json, which says which run belongs to which mission. */
export class RunIndex {
  /** As read, to notice another writer. */
  readonly bytes: Bytes;
  readonly #text: string;
  readonly #entries: Readonly<Record<string, unknown>>;
  readonly #fault: Fault | undefined;

  constructor(files: Files) {
    this.bytes = files.bytes(RUN_INDEX_PATH);
    const file = this.bytes && decodeFile(this.bytes);
    const parsed = file && parseRunIndex(file);
    this.#text = file?.text ?? '';
    this.#entries = parsed?.data ?? {};
    this.#fault = parsed?.fault;
  }

  /** Only the id is taken: `run_dir` is wrong once a repository moves, and could point anywhere. */
  find({ ref, meta }: Mission): { id?: string; problem?: Problem } {
    if (this.#fault) return { problem: damaged(RUN_INDEX_PATH, this.#fault) };
    const key = [ref.mission, meta.slug].find((name) => Object.hasOwn(this.#entries, name));
    if (key === undefined) return {};
    const entry = this.#entries[key];
    const id = isRecord(entry) ? entry.run_id : undefined;
    if (typeof id === 'string' && isSafeSegment(id)) return { id };
    const line = lineAt(this.#text, this.#text.indexOf(JSON.stringify(key)));
    const message = 'This entry has no valid "run_id".';
    return { problem: damaged(RUN_INDEX_PATH, { severity: 'error', line, message }) };
  }

  /** The file's text with a mission's new run in it. */
  textWith({ ref, meta }: Mission, { id, state }: Run): string {
    const entry = {
      run_id: id,
      run_dir: join(ref.project, runPaths(id).folder),
      mission_type: state.mission_key,
      mission_key: state.mission_key,
      mission_id: meta.id,
      mission_slug: ref.mission,
    };
    return jsonDocument({ ...this.#entries, [ref.mission]: entry });
  }
}

export function damaged(path: string, fault: Fault): Problem {
  return {
    ...fault,
    path,
    message: `${fault.message} Mend the file, or delete it to start afresh.`,
  };
}
