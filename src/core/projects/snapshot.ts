import type { Lane } from '../lanes/lane.ts';
import type { AgentAssignment } from '../missions/assignment.ts';
import type { Mission } from '../missions/mission.ts';
import type { WorkPackage } from '../missions/work-package.ts';
import type { Problem } from '../problem.ts';
import type { RecordedVerdict } from '../status-log/rows.ts';
import { problemsOf, type Project } from './project.ts';

// The plain JSON that the API gives to other extensions.

export interface ProjectSnapshot {
  root: string;
  missions: Record<string, MissionSnapshot>;
  problems: { path: string; line?: number; message: string }[];
}

export interface MissionSnapshot {
  progress: number;
  workPackages: Record<string, WorkPackageSnapshot>;
}

export interface WorkPackageSnapshot {
  lane: Lane;
  actor: string | null;
  lastEventId: string | null;
  lastTransitionAt: string | null;
  forceCount: number;
  title: string;
  dependencies: string[];
  subtasksDone: number;
  subtasksTotal: number;
  assignment: AgentAssignment;
  reviewResult: RecordedVerdict | null;
}

export function snapshotOf(
  project: Project,
  otherProblems: readonly Problem[] = [],
): ProjectSnapshot {
  return {
    root: project.root,
    missions: mapValues(project.missions, missionSnapshot),
    problems: [...problemsOf(project), ...otherProblems].map(({ path, line, message }) => ({
      path,
      ...(line !== undefined && { line }),
      message,
    })),
  };
}

function missionSnapshot({ log, progress, workPackages }: Mission): MissionSnapshot {
  // As in the CLI, only lanes that come from a log count towards this figure.
  return {
    progress: log ? progress : 0,
    workPackages: mapValues(workPackages, workPackageSnapshot),
  };
}

function workPackageSnapshot(workPackage: WorkPackage): WorkPackageSnapshot {
  const { lane, title, dependencies, subtasks, assignment, slots, moves } = workPackage;
  const last = moves.at(-1);
  const result = slots.review_result;
  return {
    lane,
    actor: last?.actor ?? null,
    lastEventId: last?.id ?? null,
    lastTransitionAt: last?.at ?? null,
    forceCount: slots.force_count ?? 0,
    title,
    dependencies: [...dependencies],
    subtasksDone: subtasks.filter(({ done }) => done).length,
    subtasksTotal: subtasks.length,
    assignment,
    reviewResult: result
      ? { reviewer: result.reviewer, verdict: result.verdict, reference: result.reference }
      : null,
  };
}

function mapValues<T, U>(map: ReadonlyMap<string, T>, convert: (value: T) => U): Record<string, U> {
  return Object.fromEntries(map.entries().map(([key, value]) => [key, convert(value)]));
}
