import { setTimeout } from 'node:timers/promises';
import type { Plan } from '../../core/actions/decide.ts';
import { keyOf } from '../../core/missions/refs.ts';
import { LOG_FILE, SNAPSHOT_FILE } from '../../core/status-log/rows.ts';
import { messageOf } from '../../core/text/values.ts';
import { commitOnly } from '../git/commit.ts';
import { folderInCheckout } from '../store/places.ts';
import { lookAfresh, type FreshView } from './fresh-view.ts';
import { checkLogCheckout, type LogCheckout } from './log-checkout.ts';
import { withMissionLock } from './mission-lock.ts';

/** Agents give up on the lock after ten seconds, so a slow commit finishes without it. */
const COMMIT_UNDER_LOCK_MS = 5000;

/** Something that the person should know about a write that went through. */
export interface WriteNotice {
  readonly message: string;
  readonly isFailure: boolean;
  readonly retry?: () => Promise<void>;
}

/** Commits rows that are already in the log. They stay there whatever becomes of the commit. */
export class Committer {
  readonly #notify: (notice: WriteNotice) => void;
  readonly #saidOnce = new Set<string>();
  /** By mission: the files of commits that failed, which its next commit takes along. */
  readonly #leftOver = new Map<string, readonly string[]>();

  constructor(notify: (notice: WriteNotice) => void) {
    this.#notify = notify;
  }

  /** Call it under the mission's lock. */
  async commit(
    view: FreshView,
    { path, uncommittedBecause }: LogCheckout,
    plans: readonly Plan[],
  ): Promise<void> {
    if (uncommittedBecause) return this.#sayUncommitted(view, uncommittedBecause);
    const commit = commitFor(view, plans);
    if (!commit) return undefined;
    const key = keyOf(view.mission.ref);
    const paths = [...new Set([...commit.paths, ...(this.#leftOver.get(key) ?? [])])];
    this.#leftOver.delete(key);
    const finished = commitOnly(path, paths, commit.message).then(
      (isCommitted) => isCommitted || this.#sayUncommitted(view, 'git ignores the status log'),
      (error: unknown) => {
        this.#leftOver.set(key, [...paths, ...(this.#leftOver.get(key) ?? [])]);
        const message = `The change is saved, but its commit failed: ${messageOf(error)}`;
        this.#notify({ isFailure: true, message, retry: () => this.#retry(view, plans) });
      },
    );
    await Promise.race([finished, setTimeout(COMMIT_UNDER_LOCK_MS, undefined, { ref: false })]);
  }

  #sayUncommitted({ project }: FreshView, because: string): void {
    const message = `Status changes in ${project.name} are saved but not committed, because ${because}.`;
    if (!this.#saidOnce.has(message)) this.#notify({ isFailure: false, message });
    this.#saidOnce.add(message);
  }

  #retry({ project, mission }: FreshView, plans: readonly Plan[]): Promise<void> {
    return withMissionLock(mission, {}, async () => {
      const view = await lookAfresh(project, mission.ref.mission);
      const checkout = await checkLogCheckout(view);
      if (!checkout.ok) throw new Error(checkout.reason);
      await this.commit(view, checkout, plans);
    });
  }
}

/** The commit that the CLI would make for these plans, if any. Paths are relative to the checkout. */
function commitFor(
  { project, mission }: FreshView,
  plans: readonly Plan[],
): { paths: string[]; message: string } | undefined {
  const { autoCommit } = project.settings;
  const moves = plans.some(({ eventIds }) => eventIds.length > 0);
  if (!moves && !autoCommit) return undefined;
  const cycles = autoCommit ? plans.flatMap(({ reviewCycle }) => reviewCycle?.path ?? []) : [];
  const what = moves
    ? `status transition${plans.length > 1 ? ' batch' : ''}`
    : 'inner-state annotation';
  return {
    paths: [LOG_FILE, SNAPSHOT_FILE, ...cycles].map(
      (path) => `${folderInCheckout(mission.logPlace)}/${path}`,
    ),
    message: `chore(spec-kitty): ${what} ${plans.map((plan) => plan.workPackage).join(' ')}`,
  };
}
