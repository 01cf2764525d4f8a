import { Emitter, type Disposable } from '../../core/events.ts';
import { executionLaneOf } from '../../core/missions/execution-lanes.ts';
import type { Mission } from '../../core/missions/mission.ts';
import { keyOf, type MissionRef, type WorkPackageRef } from '../../core/missions/refs.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import { isApproved, lastVerdict, type Baseline } from '../../core/review/rounds.ts';
import type { Store } from '../store/store.ts';
import { readChanges } from './read-changes.ts';

interface Check {
  /** What the answer depends on. */
  readonly basis: string;
  hasMoved: boolean;
}

/** Whether a work package has, or may have, changes since then. Planning files and others' commits are none. */
async function hasChangedSince(
  store: Store,
  ref: WorkPackageRef,
  since: Baseline,
): Promise<boolean> {
  const { head, files, unknown } = await readChanges(store, ref, { since });
  return head !== undefined && (files.length > 0 || unknown !== undefined);
}

/** Follows which approved work packages have changed since. Git is asked only when a lane's tip is new. */
export class MovedApprovals implements Disposable {
  readonly #store: Store;
  readonly #onFailure: (error: unknown) => void;
  readonly #subscription: Disposable;
  readonly #checks = new Map<string, Map<string, Check>>();
  readonly #changed = new Emitter<void>();
  #queue = Promise.resolve();

  readonly onDidChange = this.#changed.subscribe;

  constructor(store: Store, onFailure: (error: unknown) => void) {
    this.#store = store;
    this.#onFailure = onFailure;
    this.#subscription = store.onDidChange((changes) => {
      for (const { ref, after } of changes) this.#follow(ref, after);
    });
    for (const mission of store.missions()) this.#follow(mission.ref, mission);
  }

  has(workPackage: WorkPackage): boolean {
    return isApproved(workPackage) && this.#checkOf(workPackage.ref)?.hasMoved === true;
  }

  /** Resolves when every check that is due has been made. */
  settled(): Promise<void> {
    return this.#queue;
  }

  dispose(): void {
    this.#subscription.dispose();
    this.#checks.clear();
  }

  #checkOf({ project, mission, workPackage }: WorkPackageRef): Check | undefined {
    return this.#checks.get(keyOf({ project, mission }))?.get(workPackage);
  }

  #follow(ref: MissionRef, mission: Mission | undefined): void {
    const checks = new Map<string, Check>();
    for (const workPackage of mission?.workPackages.values().filter(isApproved) ?? []) {
      const tip = mission?.laneTips.get(
        executionLaneOf(mission.lanePlan, workPackage.id)?.id ?? '',
      );
      const since = lastVerdict(workPackage);
      if (!tip || !since) continue;
      if (
        'commit' in since ? since.commit === tip.commit : tip.committedAt <= since.second * 1000
      ) {
        continue;
      }
      const basis = JSON.stringify([tip.commit, since]);
      const known = this.#checkOf(workPackage.ref);
      checks.set(
        workPackage.id,
        known?.basis === basis ? known : this.#start(workPackage.ref, since, basis),
      );
    }
    if (checks.size > 0) this.#checks.set(keyOf(ref), checks);
    else this.#checks.delete(keyOf(ref));
  }

  #start(ref: WorkPackageRef, since: Baseline, basis: string): Check {
    const check = { basis, hasMoved: this.#checkOf(ref)?.hasMoved ?? false };
    const run = async (): Promise<void> => {
      if (this.#checkOf(ref) !== check) return;
      const hasMoved = await hasChangedSince(this.#store, ref, since);
      if (hasMoved === check.hasMoved) return;
      check.hasMoved = hasMoved;
      this.#changed.fire();
    };
    this.#queue = this.#queue.then(run).catch(this.#onFailure);
    return check;
  }
}
