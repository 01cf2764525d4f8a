import { laneState } from '../lanes/lane-states.ts';
import { isCancellation, isClaim } from '../lanes/transitions.ts';
import { executionLaneOf } from '../missions/execution-lanes.ts';
import type { Mission } from '../missions/mission.ts';
import { jsonLine } from '../text/sorted-json.ts';
import { timestampAfter } from '../text/time.ts';
import { standsForAnyAgent } from './holder.ts';
import type { Facts } from './situation.ts';
import type { MoveStep, Step } from './steps.ts';

/** The log lines for some steps. Undefined when no time sorts after the work package's rows. */
export function renderRows(
  steps: readonly Step[],
  mission: Mission,
  id: string,
  facts: Facts,
): string | undefined {
  let at: string | undefined = latestTime(mission, id);
  let text = '';
  for (const step of steps) {
    at = timestampAfter(at, facts.now);
    if (at === undefined) return undefined;
    const fields =
      'delta' in step
        ? { kind: 'annotation', delta: step.delta }
        : transitionFields(step, mission, id, facts.lane?.head);
    text += jsonLine({ ...fields, actor: step.actor, at, event_id: facts.newId(), wp_id: id });
  }
  return text;
}

function latestTime({ status }: Mission, id: string): string {
  const transition = status.workPackages.get(id)?.transitions.at(-1)?.at ?? '';
  const annotation = status.workPackages.get(id)?.annotations.at(-1)?.at ?? '';
  return transition > annotation ? transition : annotation;
}

function transitionFields(
  step: MoveStep,
  mission: Mission,
  id: string,
  head: string | undefined,
): object {
  const takesUpWork = laneState(step.to).heldBy === 'implementer';
  const worksInPrimary = executionLaneOf(mission.lanePlan, id)?.code === null;
  const metadata = {
    ...(isClaim(step) && !standsForAnyAgent(step.actor) && { agent: step.actor }),
    ...(head && { lane_head: head }),
    ...(head && takesUpWork && { wp_window: { schema_version: 1, open_sha: head } }),
  };
  return {
    evidence: step.evidence,
    execution_mode: takesUpWork && worksInPrimary ? 'direct_repo' : 'worktree',
    force: step.force,
    from_lane: step.from,
    mission_id: mission.meta.id ?? undefined,
    mission_slug: mission.ref.mission,
    policy_metadata: Object.keys(metadata).length > 0 ? metadata : null,
    reason: step.reason,
    reason_source: isCancellation(step) ? 'operator' : undefined,
    review_ref: step.reviewRef,
    review_result: step.reviewResult,
    to_lane: step.to,
  };
}
