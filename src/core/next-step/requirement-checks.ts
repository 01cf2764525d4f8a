import { homePath, type Mission } from '../missions/mission.ts';
import {
  isFunctional,
  parseRequirementRefs,
  parseRequirements,
  SPEC_FILE,
} from '../missions/requirements.ts';
import { TASKS_FILE } from '../missions/task-boxes.ts';
import type { WorkPackageFile } from '../missions/work-package-file.ts';
import { inFile, type TextFile } from '../problem.ts';
import { lineOf } from '../text/lines.ts';
import { excerpt } from '../text/wording.ts';
import { guardFailure, type GuardFailure, type StatusFacts } from './snapshot.ts';

export interface RequirementSources {
  readonly spec: TextFile | undefined;
  /** Empty when a wps.yaml rules tasks.md out as a source of references. */
  readonly tasks: string;
  /** Asked only for a file at fault, to find the line. */
  readonly textOf: (file: WorkPackageFile) => string;
}

/** Checks the work packages against spec.md, with one failure for each place to mend. */
export function checkRequirements(
  mission: Mission,
  { spec, tasks, textOf }: RequirementSources,
): Pick<StatusFacts, 'bareProseRequirementFailures' | 'requirementMappingFailures'> {
  const specPath = homePath(mission, SPEC_FILE);
  if (spec?.text === undefined) {
    return {
      bareProseRequirementFailures: inFile(specPath, spec?.faults ?? []).map((problem) => ({
        ...problem,
        about: 'unreadable',
      })),
      requirementMappingFailures: [],
    };
  }
  const { declared, undeclared } = parseRequirements(spec.text);
  const inTasks = parseRequirementRefs(tasks);
  const covered = new Set<string>();
  const mapping: GuardFailure[] = [];
  const fail = (path: string, line: number, message: string): void => {
    mapping.push(guardFailure('requirementMapping', homePath(mission, path), line, message));
  };

  for (const file of mission.files) {
    const stated = file.requirementRefs.map((id) => ({ id: id.toUpperCase(), line: undefined }));
    const refs = stated.length > 0 ? stated : (inTasks.get(file.id) ?? []);
    const unknown = refs.filter(({ id }) => !declared.has(id));
    if (refs.length > 0 && unknown.length === 0) {
      for (const { id } of refs) covered.add(id);
      continue;
    }
    const keyLine = lineOf(textOf(file), /^["']?requirement_refs\b/m) ?? 1;
    if (refs.length === 0) {
      const message = `${file.id} names no requirement. List the ids it delivers in "requirement_refs".`;
      fail(file.path, keyLine, message);
    }
    for (const { id, line } of unknown) {
      const message = `${file.id} refers to ${excerpt(id)}, which spec.md does not declare, so none of its references count. Correct the id or declare it.`;
      fail(line ? TASKS_FILE : file.path, line ?? keyLine, message);
    }
  }
  for (const { id, line } of mission.files.length > 0 ? declared.values() : []) {
    if (isFunctional(id) && !covered.has(id)) {
      fail(SPEC_FILE, line, `No work package covers ${id}. Add it to one's "requirement_refs".`);
    }
  }

  return {
    bareProseRequirementFailures: undeclared.map(({ id, line }) =>
      guardFailure(
        'undeclaredRequirement',
        specPath,
        line,
        `${id} is mentioned but never declared. Start a list item, table row or heading with it.`,
      ),
    ),
    requirementMappingFailures: mapping,
  };
}
