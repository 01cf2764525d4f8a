import type { BoardLane } from '../lanes/lane.ts';
import type { Mission } from '../missions/mission.ts';
import type { WorkPackage } from '../missions/work-package.ts';
import type { Release } from '../projects/version.ts';
import type { ActionRequest } from './request.ts';

/** What git says about a work package's execution lane. */
export interface LaneFacts {
  readonly branch: string;
  readonly head: string;
  /** Gathered only for actions that inspect the work. */
  readonly work?: {
    readonly hasCommits: boolean;
    /** The lane's worktree has something else checked out. */
    readonly isOffBranch: boolean;
    readonly uncommitted: readonly string[];
    readonly unfinishedOperation: string | undefined;
  };
  /** Gathered only for actions that inspect the merge. */
  readonly isMerged?: boolean;
}

/** Everything from outside that a decision needs, gathered once under the lock. */
export interface Facts {
  /** Who is acting. */
  readonly person: string;
  /** Undefined when there is no lane branch to inspect. */
  readonly lane: LaneFacts | undefined;
  /** The number that the next review cycle would get. */
  readonly nextCycle: number;
  readonly now: number;
  readonly newId: () => string;
}

/** A request for a move, with the fresh state that it is judged against. */
export interface Situation {
  readonly release: Release;
  readonly mission: Mission;
  readonly workPackage: WorkPackage;
  readonly request: ActionRequest;
  readonly facts: Facts;
  readonly target: BoardLane;
  /** The request's text, trimmed; undefined when blank. */
  readonly text: string | undefined;
  /** The actor that the request names, else the person. */
  readonly actor: string;
}
