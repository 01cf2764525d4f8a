import { homePath, type Mission } from '../../core/missions/mission.ts';
import {
  parseRequirementRefs,
  parseRequirements,
  SPEC_FILE,
} from '../../core/missions/requirements.ts';
import { parseTaskBoxes, TASKS_FILE } from '../../core/missions/task-boxes.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import { splitFrontmatter } from '../../core/text/frontmatter.ts';
import { readText } from '../files/files.ts';
import { findReviewCycles } from '../store/find-review-cycles.ts';
import type { Store } from '../store/store.ts';

/** Something that a reviewer reads beside the changes. */
export interface BriefItem {
  readonly name: string;
  readonly text: string;
  /** Where it is written, from the project's root. */
  readonly path: string;
  readonly line?: number;
  readonly isDone?: boolean;
}

export type Brief = Readonly<
  Record<'subtasks' | 'requirements' | 'feedback', readonly BriefItem[]>
>;

export async function readBrief(
  store: Store,
  mission: Mission,
  workPackage: WorkPackage,
): Promise<Brief> {
  const { id, file } = workPackage;
  const home = await store.filesOf(mission);
  const tasksPath = homePath(mission, TASKS_FILE);
  const specPath = homePath(mission, SPEC_FILE);
  const tasks = readText(home, tasksPath)?.text ?? '';
  const boxes = parseTaskBoxes(tasks).get(id);
  const { declared } = parseRequirements(readText(home, specPath)?.text ?? '');
  const refs = file?.requirementRefs.length
    ? file.requirementRefs
    : (parseRequirementRefs(tasks).get(id) ?? []).map((mention) => mention.id);
  return {
    subtasks: workPackage.subtasks.map(({ id: name, done }) => ({
      name,
      text: boxes?.find((box) => box.id === name)?.title ?? '',
      path: file ? homePath(mission, file.path) : tasksPath,
      isDone: done,
    })),
    requirements: [...new Set(refs.map((ref) => ref.toUpperCase()))].map((name) => ({
      name,
      text: declared.get(name)?.text ?? `Not found in ${SPEC_FILE}`,
      path: specPath,
      line: declared.get(name)?.line,
    })),
    feedback: (await findReviewCycles(store, mission, workPackage)).map(
      ({ number, files, path }) => {
        const text = readText(files, path)?.text ?? '';
        return { name: `Round ${number}`, text: splitFrontmatter(text)?.body ?? text, path };
      },
    ),
  };
}
