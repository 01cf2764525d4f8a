import { isDeepStrictEqual } from 'node:util';
import { deadlineOf, type Deadline } from '../../core/attention/stalls.ts';
import { Emitter, type Disposable } from '../../core/events.ts';
import type { Mission } from '../../core/missions/mission.ts';
import { keyOf, type MissionRef, type WorkPackageRef } from '../../core/missions/refs.ts';
import type { ProjectSettings } from '../../core/projects/settings.ts';
import { DiskFiles } from '../files/disk-files.ts';
import { readBranches, type Branches } from '../git/branches.ts';
import { git } from '../git/git.ts';
import { upstreamCommits } from '../git/lane-history.ts';
import type { MissionChange, Store } from '../store/store.ts';
import { isRunning } from './processes.ts';

const LONGEST_TIMEOUT = 2 ** 31 - 1;

interface Watch {
  readonly ref: WorkPackageRef;
  readonly deadline: Deadline;
  /** Infinity once only a change in the project can alter the answer. */
  dueAt: number;
  isStalled: boolean;
  /** As the last check found it. */
  hadWorktree?: boolean;
}

/** Knows which work and reviews have stalled. It sleeps until the next threshold falls due. */
export class Stalls implements Disposable {
  readonly #store: Store;
  readonly #subscription: Disposable;
  readonly #changed = new Emitter<void>();
  readonly #failed = new Emitter<unknown>();
  /** By mission, then by work package. */
  readonly #watches = new Map<string, Map<string, Watch>>();
  #settings = new Map<string, ProjectSettings>();
  #timer: NodeJS.Timeout | undefined;
  #checks = Promise.resolve();

  readonly onDidChange = this.#changed.subscribe;
  readonly onDidFail = this.#failed.subscribe;

  constructor(store: Store) {
    this.#store = store;
    this.#subscription = store.onDidChange((changes) => this.#follow(changes));
    this.#follow([]);
  }

  /** The deadline that a work package has missed, if it has. */
  missedBy({ project, mission, workPackage }: WorkPackageRef): Deadline | undefined {
    const watch = this.#watches.get(keyOf({ project, mission }))?.get(workPackage);
    return watch?.isStalled ? watch.deadline : undefined;
  }

  /** Checks every threshold that has fallen due. */
  check(): Promise<void> {
    return (this.#checks = this.#checks.then(() => this.#checkDue()));
  }

  dispose(): void {
    this.#subscription.dispose();
    this.#watches.clear();
    clearTimeout(this.#timer);
  }

  #follow(changes: readonly MissionChange[]): void {
    const { projects } = this.#store;
    const refs = changes.map(({ ref }) => ref);
    const reconfigured = projects
      .filter(({ root, settings }) => settings !== this.#settings.get(root))
      .flatMap(({ missions }) => [...missions.values()].map(({ ref }) => ref));
    this.#settings = new Map(projects.map(({ root, settings }) => [root, settings]));
    const stalled = reconfigured.length > 0 ? this.#all().filter(({ isStalled }) => isStalled) : [];
    for (const ref of [...refs, ...reconfigured]) this.#watch(ref);
    this.#sleep();
    // A new threshold lifts a stall without changing its mission, so views would not redraw it.
    if (stalled.some(({ ref }) => !this.missedBy(ref))) this.#changed.fire();
  }

  #watch(ref: MissionRef): void {
    const mission = this.#store.mission(ref);
    const settings = this.#settings.get(ref.project);
    const before = this.#watches.get(keyOf(ref));
    const watches = new Map<string, Watch>();
    for (const workPackage of mission?.workPackages.values() ?? []) {
      const deadline = mission && settings && deadlineOf(workPackage, mission, settings);
      if (!deadline) continue;
      const known = before?.get(workPackage.id);
      const dueAt = deadline.since + deadline.patience;
      const isSame = known && isDeepStrictEqual(known.deadline, deadline);
      const watch: Watch = isSame
        ? known
        : { ref: workPackage.ref, deadline, dueAt, isStalled: false };
      // A worktree may have come or gone since the last check.
      if (isSame && watch.hadWorktree !== undefined && watch.hadWorktree !== hasWorktree(watch)) {
        watch.dueAt = dueAt;
      }
      watches.set(workPackage.id, watch);
    }
    if (watches.size > 0) this.#watches.set(keyOf(ref), watches);
    else this.#watches.delete(keyOf(ref));
  }

  #all(): Watch[] {
    return [...this.#watches.values()].flatMap((watches) => [...watches.values()]);
  }

  #sleep(): void {
    clearTimeout(this.#timer);
    const next = this.#all().reduce((first, { dueAt }) => Math.min(first, dueAt), Infinity);
    if (next === Infinity) return;
    const wait = Math.min(Math.max(next - Date.now(), 0), LONGEST_TIMEOUT);
    this.#timer = setTimeout(() => void this.check(), wait).unref();
  }

  async #checkDue(): Promise<void> {
    await this.#store.ready();
    const due = this.#all().filter(({ dueAt }) => dueAt <= Date.now());
    const before = due.map(({ isStalled }) => isStalled);
    for (const watch of due) watch.dueAt = Infinity;
    for (const [root, watches] of Map.groupBy(due, ({ ref }) => ref.project)) {
      let branches: Promise<Branches | undefined> | undefined;
      for (const watch of watches) {
        await this.#judge(watch, () => (branches ??= readBranches(root))).catch((error: unknown) =>
          this.#failed.fire(error),
        );
      }
    }
    this.#sleep();
    if (due.some(({ isStalled }, at) => isStalled !== before[at])) this.#changed.fire();
  }

  async #judge(watch: Watch, branches: () => Promise<Branches | undefined>): Promise<void> {
    const { process, work, patience } = watch.deadline;
    const { isTrusted } = this.#store;
    const mission = this.#store.mission(watch.ref);
    if (!mission) return;
    if (isTrusted && process && (await isRunning(process.pid, process.start))) {
      // A running process is a sign of life, so the wait begins again.
      watch.dueAt = Date.now() + patience;
    } else if (work) {
      watch.hadWorktree = hasWorktree(watch);
      watch.isStalled =
        isTrusted && watch.hadWorktree && (await hasOwnCommit(mission, work, await branches()));
    } else {
      watch.isStalled = true;
    }
  }
}

function hasWorktree({ ref, deadline: { work } }: Watch): boolean {
  return work !== undefined && new DiskFiles(ref.project).isFolder(work.worktree);
}

/** The age of a commit that the lane only inherited says nothing about its agent. */
async function hasOwnCommit(
  mission: Mission,
  { lane, commit }: NonNullable<Deadline['work']>,
  branches: Branches | undefined,
): Promise<boolean> {
  if (!branches) return false;
  const own = [commit, '--not', ...upstreamCommits(mission, lane, branches)];
  return (await git(mission.ref.project, ['rev-list', '--max-count=1', ...own])) !== '';
}
