// The demo is told as a story: what was planned, and what happened to each work package when.
import { SPECS_FOLDER } from '../../core/missions/mission.ts';

/** Text by path, relative to the project or to a mission's folder. */
export type FileSet = Record<string, string>;

export interface Agent {
  tool: string;
  provider: string;
  model: string;
  profile: string;
}

export type Step = { minutesAgo: number } & (
  | { kind: 'claim' | 'start' | 'merge' }
  | { kind: 'commit'; message: string; files: FileSet }
  | { kind: 'tick'; count: number }
  | { kind: 'submit' | 'approve' | 'block' | 'cancel'; note: string }
  | { kind: 'review'; reviewer: Agent }
  | { kind: 'reject'; file: string; lines: string; feedback: string }
);

export interface WorkPackageStory {
  id: string;
  /** The file's name after the id. */
  name: string;
  title: string;
  goal: string;
  dependencies: string[];
  requirements: string[];
  /** The one folder that the work may change. */
  owns: string;
  subtasks: Record<string, string>;
  planned: Agent;
  /** Who did the work, if not the planned agent. */
  implementer?: Agent;
  /** Absent when the work package is not finalized, and so has no row in the log. */
  steps?: Step[];
}

export interface MissionStory {
  id: string;
  slug: string;
  title: string;
  purpose: string;
  coordinated: boolean;
  plannedMinutesAgo: number;
  /** Present once the whole mission is merged, which is when it gets a number. */
  merged?: { minutesAgo: number; number: number };
  documents: FileSet;
  workPackages: WorkPackageStory[];
}

/** Turns a story's time into milliseconds since the epoch. */
export type Clock = (minutesAgo: number) => number;

export const TARGET_BRANCH = 'feature/trips';
export const MISSION_TYPE = 'software-dev';

export const missionFolder = ({ slug }: MissionStory): string => `${SPECS_FOLDER}/${slug}`;
export const missionBranch = ({ slug }: MissionStory): string => `kitty/mission-${slug}`;
export const stem = ({ id, name }: WorkPackageStory): string => `${id}-${name}`;

/** Every work package has an execution lane to itself: WP01 has lane-a, and so on. */
export function laneId(workPackage: string): string {
  return `lane-${String.fromCharCode(96 + Number(workPackage.slice(2)))}`;
}

export function laneBranch(mission: MissionStory, workPackage: string): string {
  return `${missionBranch(mission)}-${laneId(workPackage)}`;
}

/** A mission's steps, oldest first. */
export function chronicle(mission: MissionStory): { workPackage: WorkPackageStory; step: Step }[] {
  return mission.workPackages
    .flatMap((workPackage) => workPackage.steps?.map((step) => ({ workPackage, step })) ?? [])
    .toSorted((a, b) => b.step.minutesAgo - a.step.minutesAgo);
}

export const implementerOf = (workPackage: WorkPackageStory): Agent =>
  workPackage.implementer ?? workPackage.planned;
