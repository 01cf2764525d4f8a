import { setTimeout } from 'node:timers/promises';
import { ACTIONS, isActionId, type Action } from '../../core/actions/action-table.ts';
import { decide, planSteps, type Plan, type Subject } from '../../core/actions/decide.ts';
import {
  refusal,
  type ActionRequest,
  type ActionResult,
  type Refusal,
} from '../../core/actions/request.ts';
import type { Facts } from '../../core/actions/situation.ts';
import {
  refuseMission,
  refuseProject,
  refuseWorkPackage,
  UNTRUSTED,
} from '../../core/actions/write-refusals.ts';
import { Emitter } from '../../core/events.ts';
import { logPath, type Mission } from '../../core/missions/mission.ts';
import { keyOf, type MissionRef, type WorkPackageRef } from '../../core/missions/refs.ts';
import type { Repair } from '../../core/problem.ts';
import type { Project } from '../../core/projects/project.ts';
import type { Delta } from '../../core/status-log/rows.ts';
import { messageOf } from '../../core/text/values.ts';
import { excerpt } from '../../core/text/wording.ts';
import { describeFailure } from '../files/errors.ts';
import { commitOnly } from '../git/commit.ts';
import { readLog } from '../store/read-log.ts';
import type { Store } from '../store/store.ts';
import { applyPlans, commitFor } from './apply-plans.ts';
import { gatherFacts, userName } from './facts.ts';
import { lookAfresh, type FreshView } from './fresh-view.ts';
import { KeyedQueue } from './keyed-queue.ts';
import { ensureLaneWorktree } from './lane-worktree.ts';
import { checkLogCheckout, restoreLogCheckout, type LogCheckout } from './log-checkout.ts';
import { withMissionLock, type WaitOptions } from './mission-lock.ts';
import { applyRepair } from './repair.ts';
import { writeSnapshot } from './status-files.ts';

/** Agents give up on the lock after ten seconds, so a slow commit finishes without it. */
const COMMIT_UNDER_LOCK_MS = 5000;

export interface WriteOptions extends WaitOptions {
  /** Who is acting, when it is not git's user. */
  readonly person?: string;
}

/** Something that the person should know about a write that went through. */
export interface WriteNotice {
  readonly message: string;
  readonly isFailure: boolean;
  readonly retry?: () => Promise<void>;
}

interface Intent {
  readonly ref: WorkPackageRef;
  readonly action?: Action;
  readonly decide: (subject: Subject, facts: Facts) => Plan | Refusal;
}

/** The only code that changes a mission's status: lock, read again, decide, append, commit. */
export class Writer {
  readonly #store: Store;
  readonly #notices = new Emitter<WriteNotice>();
  readonly #wrote = new Emitter<{ ref: MissionRef; eventIds: readonly string[] }>();
  readonly #saidOnce = new Set<string>();
  readonly #laneMakers = new KeyedQueue();

  readonly onDidNotice = this.#notices.subscribe;
  /** Fires with the ids of our own transitions, before the store shows them. */
  readonly onDidWrite = this.#wrote.subscribe;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Never throws and never prompts. */
  async act(request: ActionRequest, options?: WriteOptions): Promise<ActionResult> {
    const [result] = await this.actAll([request], options);
    return result ?? refusal('Nothing was asked for.');
  }

  /** One result per request, in order. Each mission's requests share one lock and one commit. */
  async actAll(
    requests: readonly ActionRequest[],
    options: WriteOptions = {},
  ): Promise<ActionResult[]> {
    return this.#run(
      requests.map((request) => ({
        ref: request,
        action: isActionId(request.action) ? ACTIONS[request.action] : undefined,
        decide: (subject, facts) => decide(subject, request, facts),
      })),
      options,
    );
  }

  /** Records run-time state, such as an agent's process id, without moving the work package. */
  async annotate(ref: WorkPackageRef, actor: string, delta: Delta): Promise<ActionResult> {
    const [result] = await this.#run(
      [{ ref, decide: (subject, facts) => planSteps(subject, [{ actor, delta }], facts) }],
      {},
    );
    return result ?? refusal('Nothing was asked for.');
  }

  /** Resolves to the paths of the backups. Unlike an action, it may run during a merge. */
  async repair(ref: MissionRef, repair: Repair, options: WaitOptions = {}): Promise<string[]> {
    const { project, mission } = this.#find(ref);
    if (!this.#store.isTrusted) throw new Error(UNTRUSTED.reason);
    return withMissionLock(mission, options, async () => {
      const backups = await applyRepair(await lookAfresh(project, ref.mission), repair);
      await this.#store.reload(ref);
      return backups;
    });
  }

  #find(ref: MissionRef): { project: Project; mission: Mission } {
    const project = this.#store.project(ref.project);
    const mission = project?.missions.get(ref.mission);
    if (project && mission) return { project, mission };
    throw new Error(`There is no mission "${excerpt(ref.mission)}" in ${ref.project}.`);
  }

  async #run(intents: readonly Intent[], options: WriteOptions): Promise<ActionResult[]> {
    if (!this.#store.isTrusted) return intents.map(() => UNTRUSTED);
    const results = new Map<Intent, ActionResult>();
    for (const batch of Map.groupBy(intents, ({ ref }) =>
      keyOf({ ...ref, workPackage: undefined }),
    ).values()) {
      try {
        await this.#write(batch, options, results);
      } catch (error) {
        const failure = refusal(`Nothing was changed. ${describeFailure(error)}`, {
          leftToCli: !options.signal?.aborted,
        });
        for (const intent of batch) results.set(intent, results.get(intent) ?? failure);
      }
    }
    return intents.flatMap((intent) => results.get(intent) ?? []);
  }

  async #write(
    batch: readonly Intent[],
    options: WriteOptions,
    results: Map<Intent, ActionResult>,
  ): Promise<void> {
    const ref = batch[0]?.ref;
    if (!ref) return;
    if (!this.#store.mission(ref)) await this.#store.ready();
    const { project, mission } = this.#find(ref);
    const person = options.person ?? userName(project.root);
    // A checkout can take longer than agents wait for the lock, so it is made first.
    for (const intent of batch.filter(({ action }) => action?.makesWorktree)) {
      await this.#laneMakers.run(project.root, async () => {
        const view = await lookAfresh(project, ref.mission);
        const isWritable =
          !refuseView(view) &&
          (view.mission.logPlace.commit !== undefined || (await checkLogCheckout(view)).ok);
        const workPackage = view.mission.workPackages.get(intent.ref.workPackage);
        if (workPackage && isWritable && (await judge(view, intent, await person)).ok)
          await ensureLaneWorktree(view, workPackage);
      });
    }

    await withMissionLock(mission, options, async () => {
      let view = await lookAfresh(this.#find(ref).project, ref.mission);
      if (!refuseView(view) && (await restoreLogCheckout(view)))
        view = await lookAfresh(project, ref.mission);
      const checkout = refuseView(view) ?? (await checkLogCheckout(view));
      const accepted = new Map<Intent, Plan>();
      for (const intent of batch) {
        const isRepeat = accepted
          .keys()
          .some((other) => other.ref.workPackage === intent.ref.workPackage);
        const objection = isRepeat
          ? refusal(`${intent.ref.workPackage} can be changed only once in a batch.`)
          : checkout;
        const verdict = objection.ok ? await judge(view, intent, await person) : objection;
        if (verdict.ok) accepted.set(intent, verdict);
        else results.set(intent, verdict);
      }
      if (!checkout.ok || accepted.size === 0) return;
      applyPlans(view, [...accepted.values()]);
      for (const [intent, { lane }] of accepted) results.set(intent, { ok: true, lane });
      await this.#finish(view, checkout, [...accepted.values()]);
    });
  }

  /** The rows are in the log. Whatever fails from here on, they stay and the person is told. */
  async #finish(view: FreshView, checkout: LogCheckout, plans: readonly Plan[]): Promise<void> {
    const { disk, project, mission } = view;
    this.#wrote.fire({ ref: mission.ref, eventIds: plans.flatMap(({ eventIds }) => eventIds) });
    try {
      const log = await readLog(disk, logPath(mission), mission.log);
      if (log) writeSnapshot(disk, mission, log, project.settings.release);
    } catch (error) {
      this.#notices.fire({
        isFailure: true,
        message: `The change is saved, but status.json was not updated. ${describeFailure(error)}`,
      });
    }
    await this.#store.reload(mission.ref);

    const commit = commitFor(view, plans);
    if (checkout.uncommittedBecause) {
      const message = `Status changes in ${project.name} are saved but not committed, because ${checkout.uncommittedBecause}.`;
      if (!this.#saidOnce.has(message)) this.#notices.fire({ isFailure: false, message });
      this.#saidOnce.add(message);
    } else if (commit) {
      await this.#commit(mission, () => commitOnly(checkout.path, commit.paths, commit.message));
    }
  }

  async #commit(mission: Mission, commit: () => Promise<void>): Promise<void> {
    const finished = commit().catch((error: unknown) => {
      const retry = (): Promise<void> =>
        withMissionLock(mission, {}, async () => {
          const checkout = await checkLogCheckout(
            await lookAfresh(this.#find(mission.ref).project, mission.ref.mission),
          );
          if (!checkout.ok) throw new Error(checkout.reason);
          await this.#commit(mission, commit);
        });
      this.#notices.fire({
        isFailure: true,
        message: `The change is saved, but its commit failed: ${messageOf(error)}`,
        retry,
      });
    });
    await Promise.race([finished, setTimeout(COMMIT_UNDER_LOCK_MS, undefined, { ref: false })]);
  }
}

function refuseView({ project, mission, branches }: FreshView): Refusal | undefined {
  return refuseProject(project) ?? refuseMission(mission, branches !== undefined);
}

async function judge(view: FreshView, intent: Intent, person: string): Promise<Plan | Refusal> {
  const { mission, project } = view;
  const workPackage = mission.workPackages.get(intent.ref.workPackage);
  if (!workPackage)
    return refusal(
      `${excerpt(mission.ref.mission)} has no work package "${excerpt(intent.ref.workPackage)}".`,
    );
  const subject = { release: project.settings.release, mission, workPackage };
  return (
    refuseWorkPackage(mission, workPackage) ??
    intent.decide(subject, await gatherFacts(view, workPackage, person, intent.action?.inspects))
  );
}
