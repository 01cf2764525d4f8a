import * as z from 'zod';
import type { Fault, TextFile } from '../problem.ts';
import { parseJsonObject } from '../text/json.ts';
import { lenientList, lenientText } from '../text/lenient.ts';
import { isSafeSegment } from '../text/values.ts';
import type { MissionMeta } from './meta.ts';

export const LANES_FILE = 'lanes.json';
export const WORKTREES_FOLDER = '.worktrees';

/** A branch and worktree that some work packages share. It has nothing to do with status lanes. */
export interface ExecutionLane {
  readonly id: string;
  readonly workPackages: readonly string[];
  /** Ids of the lanes that are merged into this one when it is made. */
  readonly dependsOn: readonly string[];
  /** Null for planning work, which is done in the primary checkout. */
  readonly code: { readonly branch: string; readonly worktree: string } | null;
}

export interface LanePlan {
  readonly lanes: readonly ExecutionLane[];
  /** The branch that lanes start from. */
  readonly baseBranch: string | null;
  readonly planningCommit: string | null;
  readonly faults: readonly Fault[];
}

const planSchema = z.object({
  mission_branch: lenientText,
  planning_commit_sha: lenientText,
  lanes: z.array(
    z.object({
      lane_id: z.string().refine(isSafeSegment),
      wp_ids: lenientList,
      depends_on_lanes: lenientList,
    }),
  ),
});

export function parseLanePlan(file: TextFile | undefined, meta: MissionMeta): LanePlan {
  const { data, fault } = parseJsonObject(file?.text ?? '{"lanes": []}');
  const { data: plan, error } = planSchema.safeParse(data);
  const faults = [...(file?.faults ?? [])];
  if (error) {
    const cause = fault?.message ?? `"${error.issues[0]?.path.join('.')}" is missing or not valid.`;
    const message = `${cause} Spec Kitty cannot make lane worktrees until the tasks are finalized again.`;
    faults.push({ severity: 'warning', line: fault?.line ?? 1, message });
  }
  const { slug, longSlug } = meta;
  const branchSlug = meta.id !== null && slug === longSlug ? slug.replace(/^\d{3}-/, '') : slug;
  return {
    lanes: (plan?.lanes ?? []).map(({ lane_id: id, wp_ids, depends_on_lanes }) => ({
      id,
      workPackages: wp_ids,
      dependsOn: depends_on_lanes,
      code:
        id === 'lane-planning'
          ? null
          : {
              branch: `kitty/mission-${branchSlug}-${id}`,
              worktree: `${WORKTREES_FOLDER}/${slug}-${id}`,
            },
    })),
    baseBranch: meta.coordinationBranch ?? plan?.mission_branch ?? null,
    planningCommit: /^[0-9a-f]{7,64}$/.exec(plan?.planning_commit_sha ?? '')?.[0] ?? null,
    faults,
  };
}

export function executionLaneOf(
  plan: LanePlan | undefined,
  workPackage: string,
): ExecutionLane | undefined {
  return plan?.lanes.find((lane) => lane.workPackages.includes(workPackage));
}

/** Whether a path in a lane's worktree holds the CLI's own state, which is nobody's work. */
export function isCliState(path: string): boolean {
  return /^\.(?:spec-kitty|kittify)\//.test(path);
}
