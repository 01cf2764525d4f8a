import { timestamp } from '../text/time.ts';
import { excerpt } from '../text/wording.ts';
import { planNext, type Plan, type Question } from './planner.ts';
import type { Run, RunState } from './run-files.ts';

export type { Plan, Question };

export interface Actor {
  readonly id: string;
  readonly type: 'human' | 'llm' | 'service';
}

/** Who acts and when. */
export interface OperationalContext {
  readonly actor: Actor;
  /** Milliseconds since the epoch. */
  readonly now: number;
}

/** A row of run.events.jsonl. */
export interface RunEvent {
  readonly event_type: string;
  readonly timestamp: string;
  readonly payload: Readonly<Record<string, unknown>>;
}

export const SYSTEM: Actor = { id: 'system', type: 'service' };

const OWNER = 'mission_owner_id';
const COMPLETING_ANSWERS = new Set(['approve', 'decide_solo']);

/**
 * The one adapter over the run engine: nothing else plans or changes a run's state. It is
 * immutable; each change gives a new engine, with the events that record it.
 */
export class RunEngine {
  readonly run: Run;
  readonly events: readonly RunEvent[];
  readonly #context: OperationalContext;

  constructor(run: Run, context: OperationalContext, events: readonly RunEvent[] = []) {
    this.run = run;
    this.events = events;
    this.#context = context;
  }

  get plan(): Plan {
    return planNext(this.run);
  }

  get issuedStep(): string | undefined {
    return this.run.state.issued_step_id ?? undefined;
  }

  get completedSteps(): readonly string[] {
    return this.run.state.completed_steps;
  }

  /** Nothing but recovering moves it on. */
  get isStuck(): boolean {
    return this.run.state.blocked_reason !== null || this.run.hasDrifted;
  }

  /** The only one who may answer an audit, once somebody is named. */
  get owner(): string | undefined {
    const owner = this.run.state.inputs[OWNER];
    return typeof owner === 'string' ? owner : undefined;
  }

  start(): RunEngine {
    return this.#record('MissionRunStarted', { mission_type: this.run.state.mission_key }, SYSTEM);
  }

  complete(step: string): RunEngine {
    return this.#change({
      completed_steps: [...new Set(this.completedSteps).add(step)],
      issued_step_id: step === this.issuedStep ? null : this.run.state.issued_step_id,
    }).#recordStep('NextStepAutoCompleted', step, 'success');
  }

  stop(step: string, result: 'failed' | 'blocked', note: string | undefined): RunEngine {
    const what = `The step "${step}" ${result === 'failed' ? 'failed' : 'was reported as blocked'}`;
    return this.#change({
      issued_step_id: null,
      blocked_reason: note?.trim() ? `${what}: ${note.trim()}` : what,
    }).#recordStep('NextStepAutoCompleted', step, result);
  }

  /** Records the plan: issues its step, raises its question or closes the run. */
  issue(): RunEngine {
    const { plan } = this;
    const { pending_decisions: pending, mission_key } = this.run.state;
    if (plan.kind === 'step' && plan.step.id !== this.issuedStep) {
      return this.#change({ issued_step_id: plan.step.id }).#recordStep(
        'NextStepIssued',
        plan.step.id,
      );
    }
    if (plan.kind === 'finished' && this.events.length > 0) {
      return this.#record('MissionRunCompleted', { mission_type: mission_key });
    }
    if (plan.kind !== 'question' || Object.hasOwn(pending, plan.question.id)) return this;
    const { id, step, text, options } = plan.question;
    const asked = { decision_id: id, step_id: step, question: text, options: [...options] };
    const entry = {
      ...asked,
      requested_by: actorRecord(this.#context.actor),
      requested_at: timestamp(this.#context.now),
    };
    return this.#change({ pending_decisions: { ...pending, [id]: entry } }).#record(
      'DecisionInputRequested',
      { ...asked, input_key: inputKeyOf(plan.question) ?? null },
    );
  }

  /** Why an answer cannot be taken, if it cannot. */
  objectionTo(question: Question, answer: string): string | undefined {
    const { actor } = this.#context;
    if (answer === '') return 'The answer is empty.';
    if (question.options.length > 0 && !question.options.includes(answer)) {
      return `Answer with one of ${excerpt(question.options.join(', '))}.`;
    }
    if (inputKeyOf(question) !== undefined) return undefined;
    if (actor.type !== 'human') return 'Only a person can answer an audit.';
    if (this.owner === undefined) {
      return "Only the mission's owner can answer an audit, and this run names none. Take ownership to answer.";
    }
    return this.owner === actor.id
      ? undefined
      : `Only the mission's owner, ${excerpt(this.owner)}, can answer this audit.`;
  }

  /** Names the actor as owner, unless the run has one. */
  takeOwnership(): RunEngine {
    const owner = this.owner ?? this.#context.actor.id;
    return this.#change({ inputs: { ...this.run.state.inputs, [OWNER]: owner } });
  }

  answer(question: Question, answer: string): RunEngine {
    const { actor, now } = this.#context;
    const { id, step } = question;
    const { inputs, decisions, pending_decisions: pending } = this.run.state;
    const { [id]: _answered, ...others } = pending;
    const key = inputKeyOf(question);
    const record = {
      decision_id: id,
      answer,
      answered_by: actorRecord(actor),
      answered_at: timestamp(now),
      actor_type: actor.type,
      actor_id: actor.id,
      authority_role: key === undefined ? 'mission_owner' : actor.type,
      rationale_linkage: null,
    };
    const answered = this.#change({ decisions: { ...decisions, [id]: record } }).#record(
      'DecisionInputAnswered',
      { decision_id: id, answer },
    );
    const close = (change: Partial<RunState>): RunEngine =>
      answered.#change({ pending_decisions: others, ...change });
    if (key !== undefined) return close({ inputs: { ...inputs, [key]: answer } });
    if (COMPLETING_ANSWERS.has(answer)) {
      return close({ completed_steps: [...this.completedSteps, step] });
    }
    // Any other answer, such as "defer", leaves the question open.
    return answer === 'reject'
      ? close({ blocked_reason: `${actor.id} rejected the audit "${step}"` })
      : answered;
  }

  /** Lifts a stop, and ties the run to its frozen template. */
  recover(): RunEngine {
    const { path, hash } = this.run.frozen;
    const state = {
      ...this.run.state,
      blocked_reason: null,
      template_path: path,
      template_hash: hash,
    };
    return new RunEngine({ ...this.run, state, hasDrifted: false }, this.#context, this.events);
  }

  #change(change: Partial<RunState>): RunEngine {
    const state = { ...this.run.state, ...change };
    return new RunEngine({ ...this.run, state }, this.#context, this.events);
  }

  #recordStep(type: string, step: string, result?: string): RunEngine {
    return this.#record(type, { step_id: step, agent_id: this.#context.actor.id, result });
  }

  #record(type: string, fields: RunEvent['payload'], actor = this.#context.actor): RunEngine {
    const event = {
      event_type: type,
      timestamp: timestamp(this.#context.now),
      payload: { ...fields, run_id: this.run.state.run_id, actor: actorRecord(actor) },
    };
    return new RunEngine(this.run, this.#context, [...this.events, event]);
  }
}

function inputKeyOf({ id }: Question): string | undefined {
  return id.startsWith('input:') ? id.slice('input:'.length) : undefined;
}

function actorRecord({ id, type }: Actor): Record<string, string | null> {
  return {
    actor_id: id,
    actor_type: type,
    display_name: '',
    model: null,
    provider: null,
    tool: null,
  };
}
