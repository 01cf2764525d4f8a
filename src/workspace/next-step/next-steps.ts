import { Emitter, type Disposable } from '../../core/events.ts';
import { isOver } from '../../core/missions/endings.ts';
import type { Mission } from '../../core/missions/mission.ts';
import { keyOf, type MissionRef } from '../../core/missions/refs.ts';
import { adviseWhenOver } from '../../core/next-step/decide.ts';
import { summarize, type Decision, type NextStepSummary } from '../../core/next-step/decision.ts';
import { rankSteps, type RankedStep } from '../../core/next-step/ranking.ts';
import { messageOf } from '../../core/text/values.ts';
import { excerpt } from '../../core/text/wording.ts';
import type { Environment } from '../cli/installed-cli.ts';
import type { MissionChange, Store } from '../store/store.ts';
import { changeRun, type RunCommand, type RunResult } from './change-run.ts';
import { LiveAdvice } from './live-advice.ts';

/**
 * Each mission's next step. Nothing is read for a mission until somebody asks about it; from then
 * on the answer follows its files, until it finishes or leaves the store. Only `change` writes.
 */
export class NextSteps implements Disposable {
  readonly #store: Store;
  readonly #env: Environment;
  readonly #projects = new Map<string, LiveAdvice>();
  readonly #unreported = new Map<string, MissionRef>();
  readonly #changed = new Emitter<readonly MissionRef[]>();
  readonly #subscriptions: Disposable[];
  #lastWrite: Promise<unknown> = Promise.resolve();

  /** Fires with the missions for which `current` now gives another answer. */
  readonly onDidChange = this.#changed.subscribe;

  constructor(store: Store, env: Environment = process.env) {
    this.#store = store;
    this.#env = env;
    this.#subscriptions = [
      store.onDidChange((changes) => this.#followStore(changes)),
      store.reads.onDidRead(() => this.#report()),
    ];
  }

  /** For views. Undefined until an unfinished mission's first answer, which `onDidChange` announces. */
  current(ref: MissionRef): Decision | undefined {
    const mission = this.#store.mission(ref);
    if (!mission) return undefined;
    return isOver(mission)
      ? adviseWhenOver(mission)
      : this.#adviceFor(mission).current(ref.mission);
  }

  /** Gets `current` its first answer, ahead of whatever else is being read. */
  async prepare(ref: MissionRef): Promise<void> {
    const mission = this.#store.mission(ref);
    if (mission && !this.current(ref)) await this.#adviceFor(mission).fresh(ref.mission);
  }

  /** Reflects every change made before the call. Rejects if there is no such mission. */
  async decision(ref: MissionRef): Promise<Decision> {
    await this.#store.ready();
    const mission = this.#store.mission(ref);
    if (mission && !isOver(mission)) await this.#adviceFor(mission).fresh(ref.mission);
    const decision = this.current(ref);
    if (!decision) throw new Error(noSuchMission(ref));
    return decision;
  }

  /** `decision`, in the API's form. */
  async nextStep(ref: MissionRef): Promise<NextStepSummary> {
    return summarize(await this.decision(ref));
  }

  /** Every unfinished mission, most pressing first. */
  async ranking(now: number): Promise<RankedStep[]> {
    await this.#store.ready();
    for (const mission of this.#store.missions()) this.current(mission.ref);
    await this.#store.ready();
    const steps = this.#store.missions().flatMap((mission) => {
      const decision = isOver(mission) ? undefined : this.current(mission.ref);
      return decision ? { mission, decision } : [];
    });
    return rankSteps(steps, now);
  }

  /** Advances, fails, answers or recovers a mission's run, starting one if need be. Never rejects. */
  change(ref: MissionRef, command: RunCommand): Promise<RunResult> {
    const result = this.#lastWrite
      .then(() => this.#change(ref, command))
      .catch((error: unknown): RunResult => ({
        ok: false,
        reason: `The run could not be written: ${messageOf(error)}`,
      }));
    this.#lastWrite = result;
    return result;
  }

  dispose(): void {
    for (const each of [...this.#subscriptions, ...this.#projects.values()]) each.dispose();
    this.#projects.clear();
  }

  async #change(ref: MissionRef, command: RunCommand): Promise<RunResult> {
    if (!this.#store.isTrusted) {
      return { ok: false, reason: 'Trust this workspace to change a run.' };
    }
    await this.#store.ready();
    const mission = this.#store.mission(ref);
    if (!mission) return { ok: false, reason: noSuchMission(ref) };
    const result = await changeRun(mission, command, { trusted: true, env: this.#env });
    await this.#store.ready();
    return result;
  }

  #adviceFor({ ref: { project } }: Mission): LiveAdvice {
    const advice =
      this.#projects.get(project) ??
      new LiveAdvice(this.#store, project, this.#env, (ref) =>
        this.#unreported.set(keyOf(ref), ref),
      );
    this.#projects.set(project, advice);
    return advice;
  }

  #followStore(changes: readonly MissionChange[]): void {
    for (const { ref, before, after } of changes) {
      const advice = this.#projects.get(ref.project);
      if (after && !isOver(after)) advice?.invalidate(ref.mission);
      else advice?.forget(ref.mission);
      const hasGoneOrTurned = before && (!after || isOver(before) !== isOver(after));
      if (hasGoneOrTurned) this.#unreported.set(keyOf(ref), ref);
    }
    for (const [root, advice] of this.#projects) {
      const project = this.#store.project(root);
      if (project && !advice.isEmpty) {
        advice.noteSettings(project.settings);
      } else {
        advice.dispose();
        this.#projects.delete(root);
      }
    }
  }

  #report(): void {
    const refs = [...this.#unreported.values()];
    this.#unreported.clear();
    if (refs.length > 0) this.#changed.fire(refs);
  }
}

function noSuchMission({ project, mission }: MissionRef): string {
  return `There is no mission "${excerpt(mission)}" in ${excerpt(project, 200)}.`;
}
