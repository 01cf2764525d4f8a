import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Disposable } from '../../core/events.ts';
import type { Mission } from '../../core/missions/mission.ts';
import type { Project } from '../../core/projects/project.ts';
import { parseSettings } from '../../core/projects/settings.ts';
import { DiskFiles } from '../files/disk-files.ts';
import type { LiveRead, LiveReads, OpenFolder } from '../files/live-reads.ts';
import { readBranches, watchBranches, type Branch, type Branches } from '../git/branches.ts';
import { findCheckout } from '../git/repository.ts';
import { missionNames } from './places.ts';
import { readMission, readSettings } from './read-mission.ts';
import { isProbablyFinished, lastTouchedFirst } from './reading-order.ts';

/** So few missions are read before anybody could notice in which order. */
const FEW = 10;

interface LiveMission {
  readonly read: LiveRead;
  value?: Mission;
  /** Whether `value` may spare the next read some parsing. */
  isReusable: boolean;
  /** Whether it may give up its first turn, so that unfinished missions show sooner. */
  mayWait: boolean;
  /** The branches that the last read asked for, as it found them. */
  branches: Map<string, Branch | undefined>;
}

/** Keeps one project up to date. Each mission has its own read, so a change costs only that one. */
export class LiveProject implements Disposable {
  readonly #root: string;
  readonly #reads: LiveReads;
  readonly #settingsRead: LiveRead;
  readonly #branchesRead: LiveRead | undefined;
  readonly #namesRead: LiveRead;
  readonly #missions = new Map<string, LiveMission>();
  #names = new Set<string>();
  #settings = parseSettings(undefined, undefined);
  #branches: Branches | undefined;
  #project: Project | undefined;

  #isDisposed = false;

  constructor(root: string, reads: LiveReads, mayRunGit: boolean) {
    this.#root = root;
    this.#reads = reads;
    this.#settingsRead = reads.start((open) => this.#readSettings(open));
    this.#branchesRead = mayRunGit ? reads.start((open) => this.#readBranches(open)) : undefined;
    this.#namesRead = reads.start((open) => this.#readNames(open));
  }

  /** The same object until something changes. */
  get project(): Project {
    return (this.#project ??= {
      root: this.#root,
      name: basename(this.#root),
      settings: this.#settings,
      missions: new Map(
        [...this.#names].flatMap((name) => {
          const mission = this.#missions.get(name)?.value;
          return mission ? [[name, mission] as const] : [];
        }),
      ),
    });
  }

  /** Reads everything again, trusting nothing that was read before. */
  refresh(): void {
    this.#settingsRead.invalidate();
    this.#branchesRead?.invalidate();
    this.#namesRead.invalidate();
    this.#rereadMissions();
  }

  async reload(mission: string): Promise<void> {
    await this.#missions.get(mission)?.read.readNow();
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#settingsRead.dispose();
    this.#branchesRead?.dispose();
    this.#namesRead.dispose();
    for (const { read } of this.#missions.values()) read.dispose();
  }

  #rereadMissions(): void {
    for (const mission of this.#missions.values()) {
      mission.isReusable = false;
      mission.read.invalidate();
    }
  }

  #readSettings(open: OpenFolder): void {
    const before = this.#settings;
    this.#settings = readSettings(open(this.#root));
    this.#project = undefined;
    if (before.release.line !== this.#settings.release.line) this.#rereadMissions();
  }

  async #readBranches(open: OpenFolder): Promise<void> {
    // Looked at so that a later `git init` is noticed.
    open(this.#root).exists('.git/HEAD');
    const checkout = findCheckout(this.#root);
    if (checkout) watchBranches(open(checkout.commonDir));
    const before = this.#branches;
    const now = (this.#branches = checkout && (await readBranches(this.#root)));
    if (!isDeepStrictEqual(new Set(before?.byName.keys()), new Set(now?.byName.keys()))) {
      this.#namesRead.invalidate();
    }
    for (const { read, branches } of this.#missions.values()) {
      const hasMoved = branches
        .entries()
        .some(([name, seen]) => !isDeepStrictEqual(seen, now?.byName.get(name)));
      if (hasMoved || !before !== !now) read.invalidate();
    }
  }

  async #readNames(open: OpenFolder): Promise<void> {
    const names = (this.#names = missionNames(open(this.#root), this.#branches));
    for (const [name, { read }] of this.#missions) {
      if (names.has(name)) continue;
      read.dispose();
      this.#missions.delete(name);
      this.#project = undefined;
    }
    const added = [...names].filter((name) => !this.#missions.has(name));
    for (const name of await lastTouchedFirst(new DiskFiles(this.#root), added)) {
      if (this.#isDisposed) return;
      const mission: LiveMission = {
        read: this.#reads.start((open) => this.#readMission(open, name, mission)),
        isReusable: false,
        mayWait: added.length > FEW,
        branches: new Map(),
      };
      this.#missions.set(name, mission);
    }
  }

  async #readMission(open: OpenFolder, name: string, mission: LiveMission): Promise<void> {
    const waits = mission.mayWait && isProbablyFinished(new DiskFiles(this.#root), name);
    mission.mayWait = false;
    if (waits) return mission.read.invalidate();
    const known = this.#branches?.byName;
    const asked = (mission.branches = new Map<string, Branch | undefined>());
    const branch =
      known &&
      ((branchName: string) => asked.set(branchName, known.get(branchName)).get(branchName));
    const previous = mission.isReusable ? mission.value : undefined;
    mission.isReusable = true;
    mission.value = await readMission(
      { disk: open(this.#root), branch },
      this.#settings.release,
      name,
      previous,
    );
    this.#project = undefined;
  }
}
