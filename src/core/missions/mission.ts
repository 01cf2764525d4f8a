import { laneState } from '../lanes/lane-states.ts';
import type { Lane } from '../lanes/lane.ts';
import type { Problem } from '../problem.ts';
import type { StatusLog } from '../status-log/log-parser.ts';
import { extremesOf, type MissionStatus } from '../status-log/reducer.ts';
import { LOG_FILE } from '../status-log/rows.ts';
import { instantOf } from '../text/time.ts';
import { compareText } from '../text/values.ts';
import type { LanePlan } from './execution-lanes.ts';
import type { MissionMeta } from './meta.ts';
import type { MissionRef } from './refs.ts';
import type { TaskBox } from './task-boxes.ts';
import type { WorkPackageFile } from './work-package-file.ts';
import { compareIds } from './work-package-id.ts';
import { assembleWorkPackage, type WorkPackage } from './work-package.ts';

export const SPECS_FOLDER = 'kitty-specs';

/** Where a copy of a mission's folder is. Paths are relative to the project's root, with "/". */
export interface Place {
  /** The checkout: "" for the primary. For a copy on a branch, where its worktree belongs. */
  readonly checkout: string;
  readonly folder: string;
  /** Set when the copy is not on disk but only in this commit. */
  readonly commit?: string;
}

export interface LogPlace extends Place {
  /** The branch on which the log is committed, if the mission names one. */
  readonly branch: string | null;
  /** The coordination branch could not be read, so this copy may be out of date. */
  readonly isStandIn: boolean;
  /** The mission is coordinated but its branch has no log yet. This copy must never be written. */
  readonly isPlanningCopy?: boolean;
}

export interface BranchTip {
  readonly commit: string;
  /** Committer time, in milliseconds since the epoch. */
  readonly committedAt: number;
}

export interface MissionSource {
  readonly ref: MissionRef;
  readonly meta: MissionMeta;
  /** Holds meta.json, the planning documents and the work package files. */
  readonly home: Place;
  readonly logPlace: LogPlace;
  /** Undefined when the mission has no log. */
  readonly log: StatusLog | undefined;
  readonly status: MissionStatus;
  /** In name order. Of two with one id, the first is used. */
  readonly files: readonly WorkPackageFile[];
  readonly boxes?: ReadonlyMap<string, readonly TaskBox[]>;
}

export interface AssembledMission extends MissionSource {
  /** In the order of their numbers. */
  readonly workPackages: ReadonlyMap<string, WorkPackage>;
  /** Weighted, from 0 to 100, to one decimal. */
  readonly progress: number;
  /** It has work packages and all are done or canceled. */
  readonly isFinished: boolean;
  /** Its latest transition, else its creation, in milliseconds since the epoch; else 0. */
  readonly lastActivity: number;
}

/** An immutable view of one mission. It is a new object whenever it has been read again. */
export interface Mission extends AssembledMission {
  /** Undefined for a finished mission, whose lanes.json is not read. */
  readonly lanePlan: LanePlan | undefined;
  /** By execution lane id, for the lanes whose branch exists. */
  readonly laneTips: ReadonlyMap<string, BranchTip>;
  readonly problems: readonly Problem[];
}

export function assembleMission(source: MissionSource): AssembledMission {
  const { ref, log, status, meta } = source;
  const files = new Map(source.files.toReversed().map((file) => [file.id, file]));
  const logged = [...status.workPackages].filter(([, { moves }]) => moves.length > 0);
  const lanes = new Map<string, Lane | undefined>(
    log
      ? logged.map(([id, { slots }]) => [id, slots.lane])
      : [...files].map(([id, file]) => [id, file.lane]),
  );
  const laneOf = (id: string): Lane => {
    const lane = lanes.get(id);
    return lane && laneState(lane).isOnBoard ? lane : 'genesis';
  };
  const workPackages = [...new Set([...files.keys(), ...lanes.keys()])].sort(compareIds).map((id) =>
    assembleWorkPackage({
      ref: { ...ref, workPackage: id },
      file: files.get(id),
      status: status.workPackages.get(id),
      boxes: source.boxes?.get(id),
      laneOf,
    }),
  );
  return {
    ...source,
    workPackages: new Map(workPackages.map((workPackage) => [workPackage.id, workPackage])),
    progress: weightedProgress(
      [...lanes.keys()].sort(compareText).flatMap((id) => lanes.get(id) ?? []),
    ),
    isFinished:
      workPackages.length > 0 && workPackages.every(({ lane }) => laneState(lane).isTerminal),
    lastActivity: instantOf(extremesOf(status).last?.at) ?? instantOf(meta.createdAt) ?? 0,
  };
}

function weightedProgress(lanes: readonly Lane[]): number {
  if (lanes.length === 0) return 0;
  const percent =
    (lanes.reduce((sum, lane) => sum + laneState(lane).weight, 0) / lanes.length) * 100;
  // Python rounds an exact tie to the even digit, so 6.25 is 6.2.
  return Number((percent % 1 === 0.25 ? percent - 0.01 : percent).toFixed(1));
}

/** Unfinished first, and then the most recently active. */
export function compareMissions(a: Mission, b: Mission): number {
  return compareByActivity(a, b, 1);
}

/** The same by the hour, so that busy missions do not swap places in a live view at every move. */
export function compareSteadily(a: Mission, b: Mission): number {
  return compareByActivity(a, b, 3_600_000);
}

function compareByActivity(a: Mission, b: Mission, period: number): number {
  return (
    Number(a.isFinished) - Number(b.isFinished) ||
    Math.floor(b.lastActivity / period) - Math.floor(a.lastActivity / period) ||
    compareText(b.ref.mission, a.ref.mission)
  );
}

/** A file of the mission's home folder, relative to the project's root. */
export function homePath({ home }: MissionSource, path: string): string {
  return `${home.folder}/${path}`;
}

export function logPath({ logPlace }: MissionSource): string {
  return `${logPlace.folder}/${LOG_FILE}`;
}
