import { executionLaneOf } from '../missions/execution-lanes.ts';
import type { Mission } from '../missions/mission.ts';

/** Where a step's work is done and committed. */
export interface CommitTarget {
  /** Relative to the project's root; "" for the primary checkout. It need not exist yet. */
  readonly checkout: string;
  readonly branch: string | null;
}

export function resolveCommitTarget(mission: Mission, workPackage?: string): CommitTarget {
  const { home, meta, lanePlan } = mission;
  const code = workPackage === undefined ? undefined : executionLaneOf(lanePlan, workPackage)?.code;
  if (code) return { checkout: code.worktree, branch: code.branch };
  const elsewhere = home.checkout === '' ? null : (meta.ownBranch ?? meta.coordinationBranch);
  return { checkout: home.checkout, branch: elsewhere ?? meta.targetBranch };
}
