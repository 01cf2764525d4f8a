import * as z from 'zod';
import { parseFileLane, type Lane } from '../lanes/lane.ts';
import type { Fault, TextFile } from '../problem.ts';
import { splitFrontmatter, type Frontmatter } from '../text/frontmatter.ts';
import { anything, asText, asTextList, lenientList, lenientText } from '../text/lenient.ts';
import { isRecord } from '../text/values.ts';
import { excerpt } from '../text/wording.ts';
import { lineOfKey, parseYamlMapping } from '../text/yaml.ts';
import type { AuthoredAssignment } from './assignment.ts';
import { cliObjections } from './frontmatter-rules.ts';
import { isIdTheCliAccepts, normalizeId } from './work-package-id.ts';

export const TASKS_FOLDER = 'tasks';

export interface WorkPackageFile {
  readonly id: string;
  /** Relative to the mission's folder. */
  readonly path: string;
  /** The file's name without ".md", which also names its folder of review cycles. */
  readonly stem: string;
  readonly title: string | null;
  readonly dependencies: readonly string[];
  /** Undefined when the frontmatter does not state dependencies at all. */
  readonly dependenciesLine: number | undefined;
  readonly subtasks: readonly string[];
  readonly requirementRefs: readonly string[];
  readonly ownedFiles: readonly string[];
  readonly tags: readonly string[];
  readonly authored: AuthoredAssignment;
  /** From a lane folder or the frontmatter. It counts only in a mission that has no log. */
  readonly lane: Lane | undefined;
  /** Every reason for which the CLI rejects the file. */
  readonly faults: readonly Fault[];
}

const frontmatterSchema = z.compile(
  z.object({
    work_package_id: lenientText,
    title: lenientText,
    work_package_title: lenientText,
    dependencies: anything,
    depends_on: anything,
    subtasks: anything,
    requirement_refs: lenientList,
    owned_files: lenientList,
    tags: lenientList,
    agent: anything,
    model: lenientText,
    agent_profile: lenientText,
    role: lenientText,
  }),
);

export function parseWorkPackageFile(
  id: string,
  path: string,
  file: TextFile,
  knowsEveryKey: boolean,
): WorkPackageFile {
  const found = splitFrontmatter(file.text ?? '');
  const yaml = found?.yaml ?? '';
  const { data, fault } = parseYamlMapping(yaml, found?.firstLine);
  const fields = frontmatterSchema.parse(data ?? {});
  const lineOf = (key: string): number | undefined => {
    const line = lineOfKey(yaml, key);
    return line && line + (found?.firstLine ?? 1) - 1;
  };

  const faults = [...file.faults];
  if (fault) {
    faults.push({
      ...fault,
      message: `${fault.message} Spec Kitty rejects this file until that is mended.`,
    });
  } else if (found && data) {
    faults.push(...cliObjections(data, found, knowsEveryKey));
  }
  if (file.text !== undefined) faults.push(...layoutFaults(id, path, found));
  if (fields.work_package_id !== null && fields.work_package_id !== id) {
    faults.push({
      severity: 'error',
      line: lineOf('work_package_id'),
      message: `The id is "${excerpt(fields.work_package_id)}" but the file's name says ${id}, which the board uses. Spec Kitty's commands fail until the two agree.`,
    });
  }

  const [, folder, ...deeper] = path.split('/');
  // Read from the text, so that the lane survives broken YAML.
  const laneName = deeper.length > 0 ? folder : /^lane:[ \t]*["']?(\w+)/m.exec(yaml)?.[1];
  return {
    id,
    path,
    stem: path.slice(path.lastIndexOf('/') + 1, -'.md'.length),
    title: fields.title ?? fields.work_package_title,
    dependencies: asTextList(fields.dependencies ?? fields.depends_on).map(normalizeId),
    dependenciesLine: lineOf('dependencies'),
    subtasks: subtaskIds(fields.subtasks),
    requirementRefs: fields.requirement_refs,
    ownedFiles: fields.owned_files,
    tags: fields.tags,
    authored: {
      agent: fields.agent,
      model: fields.model,
      profileId: fields.agent_profile,
      role: fields.role,
    },
    lane: laneName === undefined ? undefined : parseFileLane(laneName),
    faults,
  };
}

function layoutFaults(id: string, path: string, found: Frontmatter | undefined): Fault[] {
  const messages = [
    path.split('/').length > 2 &&
      'Spec Kitty changes nothing while work packages are in lane folders. Run "spec-kitty upgrade".',
    !found &&
      'The file has no frontmatter between two "---" lines, so Spec Kitty rejects it. Add one with "work_package_id".',
    found &&
      found.firstLine > 2 &&
      'Spec Kitty rejects a file that does not start with "---". Remove the blank lines above it.',
    !(isIdTheCliAccepts(id) && /\/WP[^/]*\.md$/.test(path)) &&
      'Spec Kitty only accepts names like WP01-title.md, with "WP" and two or more digits. Rename the file.',
  ];
  return messages
    .filter((message) => typeof message === 'string')
    .map((message) => ({ severity: 'warning', line: 1, message }));
}

function subtaskIds(subtasks: unknown): string[] {
  const entries = Array.isArray(subtasks)
    ? subtasks.map((entry: unknown) => (isRecord(entry) ? asText(entry.id) : entry))
    : subtasks;
  return [...new Set(asTextList(entries))];
}
