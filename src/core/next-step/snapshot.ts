import type { WorkPackage } from '../missions/work-package.ts';
import type { Problem } from '../problem.ts';
import { parseJsonObject } from '../text/json.ts';

export const MISSION_EVENTS_FILE = 'mission-events.jsonl';

/** Why a step cannot be left. A file that is missing has no line. */
export interface GuardFailure extends Problem {
  readonly about:
    | 'missingArtifact'
    | 'undeclaredRequirement'
    | 'requirementMapping'
    | 'dependencies'
    | 'occurrenceMap'
    | 'notFinalized'
    | 'workPackage'
    | 'sources'
    | 'publication'
    | 'unknownStep'
    | 'unreadable'
    | 'run';
}

export interface StatusFacts {
  readonly workPackages: readonly WorkPackage[];
  readonly sourceDocumentedCount: number;
  readonly publicationApproved: boolean;
  readonly bareProseRequirementFailures: readonly GuardFailure[];
  readonly requirementMappingFailures: readonly GuardFailure[];
  readonly occurrenceGateFailures: readonly GuardFailure[];
}

/** Everything that guards may know, gathered once so that they stay pure. */
export interface ArtifactPresenceSnapshot {
  readonly missionFamily: string;
  /** The mission's folder, relative to the project's root. */
  readonly folder: string;
  readonly presentArtifacts: ReadonlySet<string>;
  readonly statusFacts: StatusFacts;
}

export function guardFailure(
  about: GuardFailure['about'],
  path: string,
  line: number | undefined,
  message: string,
): GuardFailure {
  return { about, path, line, message, severity: 'warning' };
}

/** What mission-events.jsonl says about a research mission. Bad lines count for nothing. */
export function researchFacts(
  events: string,
): Pick<StatusFacts, 'sourceDocumentedCount' | 'publicationApproved'> {
  const rows = events
    .split(/[\r\n]/)
    .filter((line) => /source_documented|gate_passed/.test(line))
    .map((line) => parseJsonObject(line).data);
  return {
    sourceDocumentedCount: rows.filter((row) => row?.type === 'source_documented').length,
    publicationApproved: rows.some(
      (row) => row?.type === 'gate_passed' && row.name === 'publication_approved',
    ),
  };
}
