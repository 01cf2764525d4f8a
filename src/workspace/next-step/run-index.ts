import { join } from 'node:path';
import { SPECS_FOLDER, type Mission } from '../../core/missions/mission.ts';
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
  readonly #files: Files;
  readonly #text: string;
  readonly #entries: Readonly<Record<string, unknown>>;
  readonly #fault: Fault | undefined;

  constructor(files: Files) {
    this.#files = files;
    this.bytes = files.bytes(RUN_INDEX_PATH);
    const file = this.bytes && decodeFile(this.bytes);
    const parsed = file && parseRunIndex(file);
    this.#text = file?.text ?? '';
    this.#entries = parsed?.data ?? {};
    this.#fault = parsed?.fault;
  }

  /** Only the id is taken: `run_dir` is wrong once a repository moves, and could point anywhere. */
  find(mission: Mission): { id?: string; problem?: Problem } {
    if (this.#fault) return { problem: damaged(RUN_INDEX_PATH, this.#fault) };
    const key = this.#keyOf(mission);
    if (!Object.hasOwn(this.#entries, key)) return {};
    const id = this.#entry(key).run_id;
    if (typeof id === 'string' && isSafeSegment(id)) return { id };
    const line = lineAt(this.#text, this.#text.indexOf(JSON.stringify(key)));
    const message = 'This entry has no valid "run_id".';
    return { problem: damaged(RUN_INDEX_PATH, { severity: 'error', line, message }) };
  }

  /** The file's text with a mission's run in it, or undefined if it leads there already. */
  textWith(mission: Mission, { id, state }: Run): string | undefined {
    const { ref, meta } = mission;
    const key = this.#keyOf(mission);
    const folder = join(ref.project, runPaths(id).folder);
    if (this.#entry(key).run_dir === folder) return undefined;
    const entry = {
      ...this.#entry(key),
      run_id: id,
      run_dir: folder,
      mission_type: state.mission_key,
      mission_key: state.mission_key,
      mission_id: meta.id,
      mission_slug: ref.mission,
    };
    return jsonDocument({ ...this.#entries, [key]: entry });
  }

  /** The folder's name. A slug is not unique, so its entry counts only if no other mission can own it. */
  #keyOf({ ref, meta: { slug, id } }: Mission): string {
    const isUnderSlug =
      !Object.hasOwn(this.#entries, ref.mission) &&
      Object.hasOwn(this.#entries, slug) &&
      (this.#entry(slug).mission_id ?? id) === id &&
      !this.#files.exists(`${SPECS_FOLDER}/${slug}`);
    return isUnderSlug ? slug : ref.mission;
  }

  #entry(key: string): Record<string, unknown> {
    const entry = this.#entries[key];
    return isRecord(entry) ? entry : {};
  }
}

export function damaged(path: string, fault: Fault): Problem {
  return {
    ...fault,
    path,
    message: `${fault.message} Mend the file, or delete it to start afresh.`,
  };
}
