import { monotonicFactory } from 'ulid';
import type { Lane } from '../../core/lanes/lane.ts';
import { jsonLine } from '../../core/text/sorted-json.ts';
import { timestamp } from '../../core/text/time.ts';
import { reviewCycle } from './documents.ts';
import type { LaneHeads } from './lane-work.ts';
import {
  chronicle,
  implementerOf,
  missionFolder,
  stem,
  type Agent,
  type Clock,
  type FileSet,
  type MissionStory,
  type Step,
  type WorkPackageStory,
} from './story.ts';

type Fields = Record<string, unknown>;

/** A row without the keys that every row has. */
type Entry = { actor: string } & (
  | { delta: Fields }
  | ({ to_lane: Lane; policy_metadata?: Fields } & Fields)
);

/** The log and the review cycles that the CLI would have written for a mission's steps. */
export class MissionLog {
  text = '';
  lastTime = 0;
  readonly reviewCycles: FileSet = {};
  readonly #mission: MissionStory;
  readonly #lanes = new Map<string, Lane>();
  readonly #reviewers = new Map<string, string>();
  readonly #nextId = monotonicFactory();

  constructor(mission: MissionStory, heads: LaneHeads, clock: Clock) {
    this.#mission = mission;
    const seed = { actor: 'finalize-tasks', reason: 'canonical bootstrap' };
    for (const { id, steps } of mission.workPackages) {
      if (steps) {
        this.#append(id, clock(mission.plannedMinutesAgo), [{ ...seed, to_lane: 'planned' }]);
      }
    }
    for (const { workPackage, step } of chronicle(mission)) {
      const time = clock(step.minutesAgo);
      const head = heads.get(step)?.id;
      this.#append(workPackage.id, time, this.#entries(workPackage, step, time, head), head);
    }
  }

  #entries(workPackage: WorkPackageStory, step: Step, time: number, head?: string): Entry[] {
    const implementer = implementerOf(workPackage);
    const actor = implementer.tool;
    const reviewer = this.#reviewers.get(workPackage.id) ?? 'user';
    const subtasks = Object.keys(workPackage.subtasks);
    const policy_metadata = {
      agent: actor,
      wp_window: head && { schema_version: 1, open_sha: head },
    };
    const claim: Entry = { actor, to_lane: 'claimed', policy_metadata };

    switch (step.kind) {
      case 'commit':
        return [];
      case 'claim':
        return [claim, binding(implementer, 'implementer')];
      case 'start':
        return [claim, { ...claim, to_lane: 'in_progress' }, binding(implementer, 'implementer')];
      case 'tick':
        return [{ actor, delta: { subtasks: marks(subtasks.slice(0, step.count), 'done') } }];
      case 'submit':
        return [
          { actor, to_lane: 'for_review', reason: step.note },
          { actor, delta: { note: step.note } },
        ];
      case 'review':
        this.#reviewers.set(workPackage.id, step.reviewer.tool);
        return [
          { actor: step.reviewer.tool, to_lane: 'in_review', review_ref: 'action-review-claim' },
          binding(step.reviewer, 'reviewer'),
        ];
      case 'approve': {
        const review = { reviewer, verdict: 'approved', reference: step.note };
        const verdict = { reason: step.note, evidence: { review }, review_result: review };
        return [{ actor: reviewer, to_lane: 'approved', ...verdict }];
      }
      case 'reject': {
        const file = `${stem(workPackage)}/review-cycle-1.md`;
        const reference = `review-cycle://${this.#mission.slug}/${file}`;
        const review_result = { reviewer, verdict: 'changes_requested', reference };
        const delta = { release_runtime_claim: true, subtasks: marks(subtasks, 'planned') };
        this.reviewCycles[`${missionFolder(this.#mission)}/tasks/${file}`] = reviewCycle(
          this.#mission,
          workPackage,
          { ...step, reviewer, time },
        );
        return [
          { actor: reviewer, to_lane: 'planned', review_ref: reference, review_result },
          { actor: reviewer, delta },
        ];
      }
      case 'block':
        return [{ actor, to_lane: 'blocked', reason: step.note }];
      case 'cancel':
        return [{ actor: 'user', to_lane: 'canceled', reason: step.note }];
      case 'merge': {
        const reference = `lane-approved:${workPackage.id}`;
        const review = { reviewer, verdict: 'approved', reference };
        return [{ actor: 'user', to_lane: 'done', evidence: { review } }];
      }
    }
  }

  #append(wp_id: string, time: number, entries: Entry[], head?: string): void {
    for (const [index, entry] of entries.entries()) {
      const stamp = { wp_id, at: timestamp(time, index), event_id: this.#nextId(time) };
      const row =
        'to_lane' in entry ? this.#transition(wp_id, entry, head) : { kind: 'annotation' };
      this.text += jsonLine({ ...entry, ...row, ...stamp });
      this.lastTime = time;
    }
  }

  #transition(id: string, entry: Extract<Entry, { to_lane: Lane }>, head?: string): Fields {
    const from_lane = this.#lanes.get(id) ?? 'genesis';
    const policy = entry.policy_metadata;
    this.#lanes.set(id, entry.to_lane);
    return {
      mission_id: this.#mission.id,
      mission_slug: this.#mission.slug,
      execution_mode: 'worktree',
      force: false,
      evidence: null,
      reason: null,
      review_ref: null,
      ...entry,
      from_lane,
      policy_metadata: head ? { ...policy, lane_head: head } : (policy ?? null),
    };
  }
}

function binding({ tool, provider, model, profile }: Agent, role: string): Entry {
  return { actor: tool, delta: { agent: tool, provider, model, agent_profile: profile, role } };
}

function marks(subtasks: string[], lane: Lane): Fields {
  return Object.fromEntries(subtasks.map((id) => [id, lane]));
}
