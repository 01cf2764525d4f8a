import type { Plan } from '../../core/actions/decide.ts';
import { refusal, type ActionRequest, type ActionResult } from '../../core/actions/request.ts';
import { UNTRUSTED } from '../../core/actions/write-refusals.ts';
import { Emitter } from '../../core/events.ts';
import { logPath, type Mission } from '../../core/missions/mission.ts';
import { keyOf, type MissionRef, type WorkPackageRef } from '../../core/missions/refs.ts';
import type { Repair } from '../../core/problem.ts';
import type { Project } from '../../core/projects/project.ts';
import type { Delta } from '../../core/status-log/rows.ts';
import { excerpt } from '../../core/text/wording.ts';
import { DiskFiles } from '../files/disk-files.ts';
import { describeFailure } from '../files/errors.ts';
import { pauseIfDue } from '../files/pause.ts';
import { readLog } from '../store/read-log.ts';
import type { Store } from '../store/store.ts';
import { applyPlans } from './apply-plans.ts';
import { Committer, type WriteNotice } from './committer.ts';
import { userName } from './facts.ts';
import { lookAfresh, type FreshView } from './fresh-view.ts';
import { judge, judgeAll, refuseView, toAct, toAnnotate, type Intent } from './intents.ts';
import { ensureLaneWorktree } from './lane-worktree.ts';
import { checkLogCheckout, restoreLogCheckout } from './log-checkout.ts';
import { withMissionLock, withWorktreeLock, type WaitOptions } from './mission-lock.ts';
import { applyRepair } from './repair.ts';
import { writeSnapshot } from './status-files.ts';

export interface WriteOptions extends WaitOptions {
  /** Who is acting, when it is not git's user. */
  readonly person?: string;
}

const NO_RESULT = refusal('Nothing was asked for.');

/** The only code that changes a mission's status: lock, read again, decide, append, commit. */
export class Writer {
  readonly #store: Store;
  readonly #notices = new Emitter<WriteNotice>();
  readonly #wrote = new Emitter<{ ref: MissionRef; eventIds: readonly string[] }>();
  readonly #committer = new Committer((notice) => this.#notices.fire(notice));

  readonly onDidNotice = this.#notices.subscribe;
  /** Fires with the ids of our own transitions, before the store shows them. */
  readonly onDidWrite = this.#wrote.subscribe;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Never throws and never prompts. */
  async act(request: ActionRequest, options: WriteOptions = {}): Promise<ActionResult> {
    return (await this.#write(request, [toAct(request)], options))[0] ?? NO_RESULT;
  }

  /** One result per request, in order. Each mission's requests share one lock and one commit. */
  async actAll(
    requests: readonly ActionRequest[],
    options: WriteOptions = {},
  ): Promise<ActionResult[]> {
    const byMission = Map.groupBy(requests, ({ project, mission }) => keyOf({ project, mission }));
    const results = new Map<ActionRequest, ActionResult | undefined>();
    for (const batch of byMission.values()) {
      const answers = batch[0] ? await this.#write(batch[0], batch.map(toAct), options) : [];
      batch.forEach((request, at) => results.set(request, answers[at]));
    }
    return requests.map((request) => results.get(request) ?? NO_RESULT);
  }

  /** Records run-time state, such as an agent's process id, without moving the work package. */
  async annotate(ref: WorkPackageRef, actor: string, delta: Delta): Promise<ActionResult> {
    return (await this.#write(ref, [toAnnotate(ref, { actor, delta })], {}))[0] ?? NO_RESULT;
  }

  /** Resolves to the paths of the backups. Unlike an action, it may run during a merge. */
  async repair(ref: MissionRef, repair: Repair, options: WaitOptions = {}): Promise<string[]> {
    if (!this.#store.isTrusted) throw new Error(UNTRUSTED.reason);
    const { project, mission } = await this.#find(ref);
    return withMissionLock(mission, options, async () => {
      const backups = await applyRepair(await lookAfresh(project, ref.mission), repair);
      await this.#store.reload(ref);
      return backups;
    });
  }

  async #find(ref: MissionRef): Promise<{ project: Project; mission: Mission }> {
    if (!this.#store.mission(ref)) await this.#store.ready();
    const project = this.#store.project(ref.project);
    const mission = project?.missions.get(ref.mission);
    if (project && mission) return { project, mission };
    throw new Error(`There is no mission "${excerpt(ref.mission)}" in ${ref.project}.`);
  }

  async #write(
    ref: MissionRef,
    intents: readonly Intent[],
    options: WriteOptions,
  ): Promise<ActionResult[]> {
    if (!this.#store.isTrusted) return intents.map(() => UNTRUSTED);
    try {
      const { project, mission } = await this.#find(ref);
      // Git answers while the lock is being taken.
      const person = options.person ?? userName(project.root);
      const look = (): Promise<FreshView> =>
        lookAfresh(this.#store.project(project.root) ?? project, ref.mission);
      // A checkout can take longer than agents wait for the mission's lock, so it comes first.
      const isLogInPlace =
        mission.logPlace.commit === undefined &&
        new DiskFiles(project.root).exists(logPath(mission));
      if (!isLogInPlace || intents.some(({ action }) => action?.makesWorktree)) {
        await withWorktreeLock(mission, options, async () =>
          prepareWorktrees(look, intents, await person),
        );
      }
      return await withMissionLock(mission, options, async () =>
        this.#writeLocked(await look(), intents, await person),
      );
    } catch (error) {
      const leftToCli = !options.signal?.aborted;
      return intents.map(() =>
        refusal(`Nothing was changed. ${describeFailure(error)}`, { leftToCli }),
      );
    }
  }

  async #writeLocked(
    view: FreshView,
    intents: readonly Intent[],
    person: string,
  ): Promise<ActionResult[]> {
    const checkout = refuseView(view) ?? (await checkLogCheckout(view));
    if (!checkout.ok) return intents.map(() => checkout);

    const verdicts = await judgeAll(view, intents, person);
    const plans = verdicts.filter((verdict) => verdict.ok);
    if (plans.length > 0) {
      applyPlans(view, plans);
      // The rows are in the log, so nothing from here on may throw.
      await this.#show(view, plans);
      await this.#committer.commit(view, checkout, plans);
    }
    return verdicts.map((verdict) => (verdict.ok ? { ok: true, lane: verdict.lane } : verdict));
  }

  /** Brings status.json and the views up to date, ahead of the commit. */
  async #show({ disk, project, mission }: FreshView, plans: readonly Plan[]): Promise<void> {
    this.#wrote.fire({ ref: mission.ref, eventIds: plans.flatMap(({ eventIds }) => eventIds) });
    try {
      const log = await readLog(disk, logPath(mission), mission.log);
      await pauseIfDue();
      if (log) writeSnapshot(disk, mission, log, project.settings.release);
    } catch (error) {
      const message = `The change is saved, but status.json was not updated. ${describeFailure(error)}`;
      this.#notices.fire({ isFailure: true, message });
    }
    await this.#store.reload(mission.ref);
  }
}

/** Makes a lane's worktree only for a start that would be accepted. */
async function prepareWorktrees(
  look: () => Promise<FreshView>,
  intents: readonly Intent[],
  person: string,
): Promise<void> {
  const found = await look();
  if (refuseView(found)) return;
  await restoreLogCheckout(found);
  for (const intent of intents.filter(({ action }) => action?.makesWorktree)) {
    const view = await look();
    const workPackage = view.mission.workPackages.get(intent.ref.workPackage);
    if (
      workPackage &&
      (await checkLogCheckout(view)).ok &&
      (await judge(view, intent, person)).ok
    ) {
      await ensureLaneWorktree(view, workPackage);
    }
  }
}
