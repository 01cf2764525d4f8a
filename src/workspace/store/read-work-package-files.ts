import { isUtf8 } from 'node:buffer';
import { parseFileLane } from '../../core/lanes/lane.ts';
import { LIMITS } from '../../core/limits.ts';
import {
  parseWorkPackageFile,
  TASKS_FOLDER,
  type WorkPackageFile,
} from '../../core/missions/work-package-file.ts';
import { idFromFileName } from '../../core/missions/work-package-id.ts';
import { decodeFile, type Files } from '../files/files.ts';
import { pauseIfDue } from '../files/pause.ts';

const DEEPEST_LANE_FOLDER = 4;

/** The frontmatter that each sound file was parsed from. */
const sources = new WeakMap<WorkPackageFile, string | undefined>();

/** Reads a mission's work package files, and parses only those whose frontmatter has changed. */
export async function readWorkPackageFiles(
  files: Files,
  folder: string,
  knowsEveryKey: boolean,
  previous: readonly WorkPackageFile[] = [],
): Promise<WorkPackageFile[]> {
  const earlier = new Map(previous.map((file) => [file.path, file]));
  const found: WorkPackageFile[] = [];
  for (const { id, path } of candidates(files, folder, TASKS_FOLDER, 0)) {
    const bytes = files.bytes(`${folder}/${path}`, LIMITS.fileBytes, withoutBody);
    if (!bytes) continue;
    const text = decodeFile(bytes);
    const known = earlier.get(path);
    const isUnchanged =
      known?.faults.length === 0 && text.faults.length === 0 && sources.get(known) === text.text;
    const file = isUnchanged ? known : parseWorkPackageFile(id, path, text, knowsEveryKey);
    sources.set(file, text.text);
    found.push(file);
    await pauseIfDue();
  }
  return found;
}

/** Files directly in `tasks/`, then those in the lane folders of early projects. */
function* candidates(
  files: Files,
  folder: string,
  below: string,
  depth: number,
): Generator<{ id: string; path: string }> {
  const entries = files.list(`${folder}/${below}`) ?? [];
  for (const { name, isFolder } of entries) {
    const id = isFolder ? undefined : idFromFileName(name);
    if (id) yield { id, path: `${below}/${name}` };
  }
  for (const { name, isFolder } of entries) {
    if (isFolder && (depth === 0 ? parseFileLane(name) : depth < DEEPEST_LANE_FOLDER)) {
      yield* candidates(files, folder, `${below}/${name}`, depth + 1);
    }
  }
}

/** Prompts are nine tenths of these files, and decoding them would keep them all in memory. */
function withoutBody(bytes: Buffer): Buffer {
  const fence = bytes.indexOf('\n---', bytes.indexOf('---'));
  const end = fence + '\n---'.length;
  const isFence = fence !== -1 && /^[\r\n]/.test(bytes.toString('latin1', end, end + 1));
  return isFence && isUtf8(bytes) ? bytes.subarray(0, end) : bytes;
}
