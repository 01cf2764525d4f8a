import {
  makeDetails,
  proseOf,
  type CardDetails,
  type MissionDocument,
  type Prose,
} from '../../core/board/details.ts';
import { homePath, type Mission } from '../../core/missions/mission.ts';
import { keyOf } from '../../core/missions/refs.ts';
import { TASKS_FILE } from '../../core/missions/task-boxes.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import { readText, type Files } from '../../workspace/files/files.ts';
import type { ReviewCycleFile } from '../../workspace/store/find-review-cycles.ts';

const DOCUMENTS = {
  Spec: ['spec.md'],
  Plan: ['plan.md'],
  Tasks: [TASKS_FILE],
  Research: ['research.md', 'research'],
  Contracts: ['contracts'],
  Checklists: ['checklists'],
};

/** The second is what older projects call it. */
const CHARTERS = ['.kittify/charter/charter.md', '.kittify/memory/constitution.md'];

const DEEPEST_FOLDER = 3;

/** The planning documents that exist. */
export function readDocuments(mission: Mission, home: Files, primary: Files): MissionDocument[] {
  const filesAt = (path: string, depth: number): string[] => {
    const entries = home.list(path);
    if (!entries) return home.exists(path) ? [path] : [];
    return depth < DEEPEST_FOLDER
      ? entries
          .filter(({ name }) => !name.startsWith('.'))
          .flatMap(({ name, isFolder }) =>
            isFolder ? filesAt(`${path}/${name}`, depth + 1) : `${path}/${name}`,
          )
      : [];
  };
  return [
    ...Object.entries(DOCUMENTS).map(([label, names]) => ({
      label,
      paths: names.flatMap((name) => filesAt(homePath(mission, name), 0)),
    })),
    { label: 'Charter', paths: CHARTERS.filter((path) => primary.exists(path)).slice(0, 1) },
  ].filter(({ paths }) => paths.length > 0);
}

export function readDetails(
  workPackage: WorkPackage,
  mission: Mission,
  home: Files,
  cycles: readonly ReviewCycleFile[],
): CardDetails {
  const { file, ref } = workPackage;
  return makeDetails(workPackage, readText(home, homePath(mission, TASKS_FILE))?.text ?? '', {
    key: keyOf(ref),
    prompt: file && readProse(home, homePath(mission, file.path)),
    reviews: cycles.map(({ number, files, path }) => ({
      round: number,
      ...readProse(files, path),
    })),
  });
}

function readProse(files: Files, path: string): Prose {
  const file = readText(files, path);
  return proseOf(path, file?.text ?? file?.faults[0]?.message ?? '');
}
