import type { MissionMeta } from '../missions/meta.ts';
import { SPEC_FILE } from '../missions/requirements.ts';
import { TASKS_FILE } from '../missions/task-boxes.ts';

export const SOFTWARE_DEV = 'software-dev';

/** Artifacts that are not one file: any work package file, and any Markdown under `docs/`. */
export const WORK_PACKAGE_FILES = 'tasks_wp_files';
export const GENERATED_DOCS = 'generated_docs';

/** What Spec Kitty fixes about a step of a built-in family, whichever template lists it. */
export interface BuiltInStep {
  readonly id: string;
  readonly title: string;
  /** What the step is for, to follow "Next, ". */
  readonly aim: string;
  /** What the step leaves in the mission's folder. */
  readonly artifacts: readonly string[];
  readonly profile: string | undefined;
}

const RESEARCHER = 'researcher-robbie';
const ARCHITECT = 'architect-alphonso';
const IMPLEMENTER = 'implementer-ivan';
const REVIEWER = 'reviewer-renata';

type Row = [id: string, title: string, aim: string, artifacts: string[], profile?: string];

const ROWS: Record<string, Row[]> = {
  [SOFTWARE_DEV]: [
    ['discovery', 'Discovery', 'find out what the mission needs', []],
    ['specify', 'Specify', 'write the specification', [SPEC_FILE], RESEARCHER],
    ['plan', 'Plan', 'plan how to build it', ['plan.md'], ARCHITECT],
    [
      'tasks',
      'Tasks',
      'split the plan into work packages',
      [TASKS_FILE, WORK_PACKAGE_FILES],
      ARCHITECT,
    ],
    ['implement', 'Implement', 'implement the work packages', [], IMPLEMENTER],
    ['review', 'Review', 'review the work packages', [], REVIEWER],
    ['accept', 'Accept', 'accept the mission', []],
  ],
  research: [
    ['scoping', 'Scoping', 'state the question and its scope', [SPEC_FILE], RESEARCHER],
    ['methodology', 'Methodology', 'choose the method', ['plan.md'], RESEARCHER],
    ['gathering', 'Gathering', 'gather and register sources', ['source-register.csv'], RESEARCHER],
    ['synthesis', 'Synthesis', 'draw findings from the sources', ['findings.md'], RESEARCHER],
    ['output', 'Output', 'write the report and get it approved', ['report.md'], REVIEWER],
    ['accept', 'Accept', 'accept the mission', []],
  ],
  documentation: [
    ['discover', 'Discover', 'say who needs which documents', [SPEC_FILE], RESEARCHER],
    ['audit', 'Audit', 'find the gaps in the documents', ['gap-analysis.md'], RESEARCHER],
    ['design', 'Design', 'plan the documents', ['plan.md'], ARCHITECT],
    ['generate', 'Generate', 'write the documents', [GENERATED_DOCS], IMPLEMENTER],
    ['validate', 'Validate', 'check the documents', ['audit-report.md'], REVIEWER],
    ['publish', 'Publish', 'prepare the release', ['release.md'], REVIEWER],
    ['accept', 'Accept', 'accept the mission', [], REVIEWER],
  ],
  plan: [
    ['specify', 'Specify', 'state the goal', [SPEC_FILE]],
    ['research', 'Research', 'research the options', ['research.md']],
    ['plan', 'Plan', 'write the plan', ['plan.md'], 'planner-priti'],
    ['review', 'Review', 'review the plan', [], REVIEWER],
  ],
};

const FAMILIES = new Map(
  Object.entries(ROWS).map(([family, rows]): [string, BuiltInStep[]] => [
    family,
    rows.map(([id, title, aim, artifacts, profile]) => ({ id, title, aim, artifacts, profile })),
  ]),
);

/** Older templates split `tasks` into these. */
const TASKS_PARTS = new Set(['tasks_outline', 'tasks_packages', 'tasks_finalize']);

export function familyOf({ type, olderType }: MissionMeta): string {
  return type || olderType || SOFTWARE_DEV;
}

export function builtInFamilies(): string[] {
  return [...FAMILIES.keys()];
}

/** Undefined for a custom family. */
export function builtInSteps(family: string): readonly BuiltInStep[] | undefined {
  return FAMILIES.get(family);
}

export function builtInStep(family: string, step: string): BuiltInStep | undefined {
  const id = isTasksStep(family, step) ? 'tasks' : step;
  return builtInSteps(family)?.find((known) => known.id === id);
}

export function isTasksStep(family: string, step: string | null | undefined): boolean {
  return family === SOFTWARE_DEV && (step === 'tasks' || TASKS_PARTS.has(step ?? ''));
}

/** The steps that repeat until every work package has passed them. */
export function isWorkStep(family: string, step: string): boolean {
  return family === SOFTWARE_DEV && (step === 'implement' || step === 'review');
}

/** The Spec Kitty command that does a step. */
export function actionOf(family: string, step: string): string {
  if (family === SOFTWARE_DEV && step === 'discovery') return 'research';
  return isTasksStep(family, step) ? step.replace('_', '-') : step;
}
