import { isDeepStrictEqual } from 'node:util';
import type { Disposable } from '../../core/events.ts';
import type { MissionRef } from '../../core/missions/refs.ts';
import { advise } from '../../core/next-step/decide.ts';
import type { Decision } from '../../core/next-step/decision.ts';
import type { ProjectSettings } from '../../core/projects/settings.ts';
import type { Environment } from '../cli/installed-cli.ts';
import type { LiveRead, OpenFolder } from '../files/live-reads.ts';
import type { Store } from '../store/store.ts';
import { gatherFacts, openProjectPorts, type ProjectPorts } from './facts.ts';

interface Followed {
  readonly read: LiveRead;
  decision?: Decision;
  /** Whether a read is due for a cause other than a file. */
  isStale: boolean;
}

/** Keeps the decisions of one project's followed missions up to date. */
export class LiveAdvice implements Disposable {
  readonly #store: Store;
  readonly #root: string;
  readonly #changed: (ref: MissionRef) => void;
  readonly #missions = new Map<string, Followed>();
  readonly #portsRead: LiveRead;
  #ports: ProjectPorts | undefined;
  #settings: ProjectSettings | undefined;

  constructor(store: Store, root: string, env: Environment, changed: (ref: MissionRef) => void) {
    this.#store = store;
    this.#root = root;
    this.#changed = changed;
    this.#settings = store.project(root)?.settings;
    // The ports read on demand through this `open`, so this runs again when any of that changes.
    this.#portsRead = store.reads.start((open) => {
      this.#ports = openProjectPorts(open, root, { trusted: store.isTrusted, env });
      for (const name of this.#missions.keys()) this.invalidate(name);
    });
  }

  get isEmpty(): boolean {
    return this.#missions.size === 0;
  }

  /** The latest decision. The first call starts following the mission. */
  current(name: string): Decision | undefined {
    return this.#follow(name).decision;
  }

  async fresh(name: string): Promise<Decision | undefined> {
    const followed = this.#follow(name);
    if (!this.#ports) await this.#portsRead.readNow();
    if (followed.isStale) await followed.read.readNow();
    return followed.decision;
  }

  invalidate(name: string): void {
    const followed = this.#missions.get(name);
    if (!followed) return;
    followed.isStale = true;
    followed.read.invalidate();
  }

  /** A refresh or a change of trust gives the project new settings, and so must give new ports. */
  noteSettings(settings: ProjectSettings): void {
    if (settings === this.#settings) return;
    this.#settings = settings;
    this.#portsRead.invalidate();
  }

  forget(name: string): void {
    this.#missions.get(name)?.read.dispose();
    this.#missions.delete(name);
  }

  dispose(): void {
    this.#portsRead.dispose();
    for (const name of this.#missions.keys()) this.forget(name);
  }

  #follow(name: string): Followed {
    const followed: Followed = this.#missions.get(name) ?? {
      read: this.#store.reads.start((open) => this.#read(open, name, followed)),
      isStale: true,
    };
    this.#missions.set(name, followed);
    return followed;
  }

  async #read(open: OpenFolder, name: string, followed: Followed): Promise<void> {
    const mission = this.#store.mission({ project: this.#root, mission: name });
    if (!mission || !this.#ports) return;
    const { facts } = await gatherFacts(open(this.#root), this.#ports, mission);
    const decision = advise(facts);
    followed.isStale = false;
    if (isDeepStrictEqual(decision, followed.decision)) return;
    followed.decision = decision;
    this.#changed(mission.ref);
  }
}
