import { Emitter, type Disposable } from '../../core/events.ts';
import type { Mission, Place } from '../../core/missions/mission.ts';
import type { MissionRef, WorkPackageRef } from '../../core/missions/refs.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import type { Project } from '../../core/projects/project.ts';
import { DiskFiles } from '../files/disk-files.ts';
import type { Files } from '../files/files.ts';
import { LiveReads, type OpenFolder } from '../files/live-reads.ts';
import { findProjects } from './find-projects.ts';
import { LiveProject } from './live-project.ts';
import { openPlace } from './places.ts';

/** A mission that was read again. It is new without `before`, and gone without `after`. */
export interface MissionChange {
  readonly ref: MissionRef;
  readonly before: Mission | undefined;
  readonly after: Mission | undefined;
}

/** The one in-memory picture of the workspace. It only ever reads. */
export class Store implements Disposable {
  /** For whatever else must follow files. `ready()` waits for those reads too. */
  readonly reads = new LiveReads();
  readonly #search = this.reads.start((open) => this.#findProjects(open));
  readonly #changed = new Emitter<readonly MissionChange[]>();
  #live = new Map<string, LiveProject>();
  #projects: readonly Project[] = [];
  #folders: readonly string[] = [];
  #isTrusted = false;

  /** Fires when anything in `projects` has changed, with the missions among it. */
  readonly onDidChange = this.#changed.subscribe;

  constructor() {
    this.reads.onDidRead(() => this.#publish());
  }

  get projects(): readonly Project[] {
    return this.#projects;
  }

  /** An untrusted workspace is read from plain files only: no git, no program, no write. */
  get isTrusted(): boolean {
    return this.#isTrusted;
  }

  open(folders: readonly string[], { isTrusted }: { readonly isTrusted: boolean }): void {
    if (isTrusted !== this.#isTrusted) this.#closeProjects();
    this.#folders = folders;
    this.#isTrusted = isTrusted;
    this.#search.invalidate();
  }

  project(root: string): Project | undefined {
    return this.#projects.find((project) => project.root === root);
  }

  /** Of every project. */
  missions(): Mission[] {
    return this.#projects.flatMap((project) => [...project.missions.values()]);
  }

  mission({ project, mission }: MissionRef): Mission | undefined {
    return this.project(project)?.missions.get(mission);
  }

  workPackage(ref: WorkPackageRef): WorkPackage | undefined {
    return this.mission(ref)?.workPackages.get(ref.workPackage);
  }

  /** For reading a mission's other files on demand. Paths are relative to the project's root. */
  filesOf(mission: Mission, place: Place = mission.home): Promise<Files> {
    return openPlace(new DiskFiles(mission.ref.project), place);
  }

  /** Resolves when everything is read and no reload is pending. */
  ready(): Promise<void> {
    return this.reads.settled();
  }

  /** Reads everything again from the start. Views keep what they have until then. */
  refresh(): Promise<void> {
    this.#search.invalidate();
    for (const project of this.#live.values()) project.refresh();
    return this.ready();
  }

  /** Reads one mission at once, without waiting for its file events. */
  async reload({ project, mission }: MissionRef): Promise<void> {
    await this.#live.get(project)?.reload(mission);
  }

  dispose(): void {
    this.#folders = [];
    this.#search.dispose();
    this.#closeProjects();
    this.reads.dispose();
  }

  #closeProjects(): void {
    for (const project of this.#live.values()) project.dispose();
    this.#live.clear();
  }

  async #findProjects(open: OpenFolder): Promise<void> {
    const folders = this.#folders;
    const roots = await findProjects(folders, open);
    if (folders !== this.#folders) return;
    for (const [root, project] of this.#live) if (!roots.includes(root)) project.dispose();
    this.#live = new Map(
      roots.map((root) => [
        root,
        this.#live.get(root) ?? new LiveProject(root, this.reads, this.#isTrusted),
      ]),
    );
  }

  #publish(): void {
    const before = this.#projects;
    const after = [...this.#live.values()].map(({ project }) => project);
    if (after.length === before.length && after.every((project, at) => project === before[at])) {
      return;
    }
    this.#projects = after;
    const roots = new Set([...before, ...after].map(({ root }) => root));
    const changes = [...roots].flatMap((root) =>
      changesBetween(
        root,
        before.find((project) => project.root === root),
        this.project(root),
      ),
    );
    this.#changed.fire(changes);
  }
}

function changesBetween(
  root: string,
  earlier: Project | undefined,
  later: Project | undefined,
): MissionChange[] {
  if (earlier === later) return [];
  const names = new Set([...(earlier?.missions.keys() ?? []), ...(later?.missions.keys() ?? [])]);
  return [...names]
    .map((mission) => ({
      ref: { project: root, mission },
      before: earlier?.missions.get(mission),
      after: later?.missions.get(mission),
    }))
    .filter(({ before, after }) => before !== after);
}
