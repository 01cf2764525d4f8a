import { META_FILE } from '../missions/meta.ts';
import { TASKS_FILE } from '../missions/task-boxes.ts';
import { TASKS_FOLDER } from '../missions/work-package-file.ts';
import { awaitsReviewer, type WorkPackage } from '../missions/work-package.ts';
import { excerpt, listed } from '../text/wording.ts';
import {
  builtInStep,
  builtInSteps,
  GENERATED_DOCS,
  SOFTWARE_DEV,
  WORK_PACKAGE_FILES,
} from './families.ts';
import {
  guardFailure,
  MISSION_EVENTS_FILE,
  type ArtifactPresenceSnapshot,
  type GuardFailure,
} from './snapshot.ts';
import { isFinalized, isSettled, standingOf } from './work-packages.ts';

type Check = (snapshot: ArtifactPresenceSnapshot) => readonly GuardFailure[];

const SOURCES_NEEDED = 3;

const MISSING = new Map([
  [WORK_PACKAGE_FILES, { path: TASKS_FOLDER, message: 'There is no tasks/WP*.md file yet.' }],
  [GENERATED_DOCS, { path: 'docs', message: 'There is no Markdown file under docs/ yet.' }],
]);

function present(artifact: string): Check {
  const { path = artifact, message = `${artifact} does not exist yet.` } =
    MISSING.get(artifact) ?? {};
  return ({ presentArtifacts, folder }) =>
    presentArtifacts.has(artifact)
      ? []
      : [guardFailure('missingArtifact', `${folder}/${path}`, undefined, message)];
}

function everyWorkPackage(passes: (workPackage: WorkPackage) => boolean): Check {
  return ({ statusFacts, folder }) =>
    statusFacts.workPackages
      .filter((workPackage) => !passes(workPackage))
      .map((workPackage) => ({
        about: 'workPackage',
        path: `${folder}/${workPackage.file?.path ?? TASKS_FOLDER}`,
        line: workPackage.file && 1,
        severity: 'information',
        message: `${standingOf(workPackage)}.`,
      }));
}

const idsDeclared: Check = ({ statusFacts }) => statusFacts.bareProseRequirementFailures;
const requirementsMapped: Check = ({ statusFacts }) => statusFacts.requirementMappingFailures;
const occurrencesMapped: Check = ({ statusFacts }) => statusFacts.occurrenceGateFailures;

const dependenciesStated: Check = ({ statusFacts, folder }) =>
  statusFacts.workPackages.flatMap(({ id, file }) => {
    if (!file || file.dependenciesLine !== undefined) return [];
    const message = `${id} has no "dependencies" in its frontmatter. Write "dependencies: []" if it has none.`;
    return guardFailure('dependencies', `${folder}/${file.path}`, 1, message);
  });

export const finalized: Check = ({ statusFacts, folder }) => {
  const drafts = statusFacts.workPackages.filter((workPackage) => !isFinalized(workPackage));
  if (drafts.length === 0) return [];
  const ids = excerpt(listed(drafts.map(({ id }) => id)));
  const message = `${ids} must be finalized. Run "spec-kitty agent mission finalize-tasks".`;
  return [
    guardFailure('notFinalized', `${folder}/${drafts[0]?.file?.path ?? TASKS_FILE}`, 1, message),
  ];
};

const enoughSources: Check = ({ statusFacts: { sourceDocumentedCount: count }, folder }) => {
  if (count >= SOURCES_NEEDED) return [];
  const message = `Document at least ${SOURCES_NEEDED} sources (${count} so far), each as a line with "type": "source_documented".`;
  return [guardFailure('sources', `${folder}/${MISSION_EVENTS_FILE}`, undefined, message)];
};

const publicationApproved: Check = ({ statusFacts, folder }) => {
  if (statusFacts.publicationApproved) return [];
  const message =
    'Publication is not approved: no "gate_passed" event is named "publication_approved".';
  return [guardFailure('publication', `${folder}/${MISSION_EVENTS_FILE}`, undefined, message)];
};

function all(...checks: Check[]): Check {
  return (snapshot) => checks.flatMap((check) => check(snapshot));
}

const packagesWritten = all(
  idsDeclared,
  present(TASKS_FILE),
  present(WORK_PACKAGE_FILES),
  requirementsMapped,
);

// Finalizing fails while anything else does, so it is asked for last.
const tasksComplete: Check = (snapshot) => {
  const failures = all(packagesWritten, dependenciesStated, occurrencesMapped)(snapshot);
  return failures.length > 0 ? failures : finalized(snapshot);
};

/** The finalized work packages that keep a mission from being accepted. */
export const waitingWork = everyWorkPackage((each) => isSettled(each) || !isFinalized(each));

/** The guards that ask for more than a step's artifacts. */
const GUARDS = new Map<string, Check>([
  [`${SOFTWARE_DEV}/tasks`, tasksComplete],
  [`${SOFTWARE_DEV}/tasks_outline`, present(TASKS_FILE)],
  [`${SOFTWARE_DEV}/tasks_packages`, packagesWritten],
  [`${SOFTWARE_DEV}/tasks_finalize`, tasksComplete],
  [
    `${SOFTWARE_DEV}/implement`,
    everyWorkPackage((each) => isSettled(each) || awaitsReviewer(each)),
  ],
  [`${SOFTWARE_DEV}/review`, everyWorkPackage(isSettled)],
  ['research/gathering', all(present('source-register.csv'), enoughSources)],
  ['research/output', all(present('report.md'), publicationApproved)],
]);

/** What stands in the way of leaving a step. Only software-dev and custom families let an unknown step pass. */
export function evaluateGuards(
  snapshot: ArtifactPresenceSnapshot,
  step: string,
): readonly GuardFailure[] {
  const { missionFamily: family, folder } = snapshot;
  if (!builtInSteps(family)) return [];
  const known = builtInStep(family, step);
  if (known) {
    return (GUARDS.get(`${family}/${step}`) ?? all(...known.artifacts.map(present)))(snapshot);
  }
  if (family === SOFTWARE_DEV) return [];
  const message = `A ${family} mission has no guard for the step "${excerpt(step)}", so it cannot be left. Give the template a mission type of its own.`;
  return [guardFailure('unknownStep', `${folder}/${META_FILE}`, 1, message)];
}
