import { relative, sep } from 'node:path';
import { Emitter, type Disposable } from '../../core/events.ts';
import { ProfileCatalog } from '../../core/profiles/catalog.ts';
import type { DraftRequest } from '../../core/profiles/drafts.ts';
import type { Environment } from '../cli/installed-cli.ts';
import type { LiveRead, LiveReads } from '../files/live-reads.ts';
import { readProfiles } from './read-profiles.ts';
import { checkWritable, writeAssignment, writeProfile, type Written } from './write-profiles.ts';

/** The functions are asked at each read. Call `refresh` when an answer changes. */
export interface ProfileOptions {
  readonly isTrusted: () => boolean;
  /** The user's setting for a folder that holds `built-in/`, for a CLI that cannot be found. */
  readonly packsRoot?: (project: string) => string | undefined;
  readonly env?: Environment;
}

interface Project {
  readonly read: LiveRead;
  readonly loaded: Promise<void>;
}

const UNTRUSTED: Written = { ok: false, reason: 'Trust this workspace to change its profiles.' };

/** Each project's profiles, read when first asked for and kept current from then on. */
export class ProfileRepository implements Disposable {
  readonly #reads: LiveReads;
  readonly #options: ProfileOptions;
  readonly #projects = new Map<string, Project>();
  readonly #catalogs = new Map<string, ProfileCatalog>();
  readonly #changed = new Emitter<string>();

  /** Fires with a project's root when it has a new catalog, the first included, or is forgotten. */
  readonly onDidChange = this.#changed.subscribe;

  constructor(reads: LiveReads, options: ProfileOptions) {
    this.#reads = reads;
    this.#options = options;
  }

  /** Never await this inside another live read, since reads run one at a time. */
  async catalog(root: string): Promise<ProfileCatalog> {
    await this.#open(root).loaded;
    // There is none if the project was forgotten meanwhile, or reading failed and was reported.
    return this.#catalogs.get(root) ?? new ProfileCatalog();
  }

  /** The catalog if it has been loaded. Starts no reading. */
  loaded(root: string): ProfileCatalog | undefined {
    return this.#catalogs.get(root);
  }

  /** The project that reads a file as a profile or a template. A worktree's copy counts too. */
  ownerOf(file: string): { root: string; kind: 'profile' | 'template' } | undefined {
    for (const [root, { fileKinds }] of this.#catalogs) {
      const path = relative(root, file).replaceAll(sep, '/');
      const kind = fileKinds.get(path.replace(/^\.worktrees\/[^/]+\//, ''));
      if (kind) return { root, kind };
    }
    return undefined;
  }

  /** Reads again every project that has been asked for. */
  async refresh(): Promise<void> {
    await Promise.all(this.#projects.values().map(({ read }) => read.readNow()));
  }

  forget(root: string): void {
    this.#projects.get(root)?.read.dispose();
    this.#projects.delete(root);
    if (this.#catalogs.delete(root)) this.#changed.fire(root);
  }

  /** Creates, overrides or specializes a profile in a new file. The catalog has it on return. */
  async add(root: string, request: DraftRequest): Promise<Written> {
    if (!this.#options.isTrusted()) return UNTRUSTED;
    const { read } = this.#open(root);
    await read.readNow();
    const written = await writeProfile(root, request, await this.catalog(root));
    if (written.ok) await read.readNow();
    return written;
  }

  /** Sets `agent_profile` in the work package at `path`, relative to `root`. An empty id clears it. */
  async assign(root: string, path: string, id: string): Promise<Written> {
    return this.#options.isTrusted() ? writeAssignment(root, path, id) : UNTRUSTED;
  }

  /** The editor does the deleting, since only it can reach the trash. */
  mayDelete(root: string, path: string): Written {
    return this.#options.isTrusted() ? checkWritable(root, path) : UNTRUSTED;
  }

  dispose(): void {
    for (const root of this.#projects.keys()) this.forget(root);
  }

  #open(root: string): Project {
    const known = this.#projects.get(root);
    if (known) return known;
    const read: LiveRead = this.#reads.start(async (open) => {
      const { isTrusted, packsRoot, env } = this.#options;
      const options = { trusted: isTrusted(), packsRoot: packsRoot?.(root), env };
      const catalog = await readProfiles(open, root, options);
      if (this.#projects.get(root)?.read !== read) return;
      this.#catalogs.set(root, catalog);
      this.#changed.fire(root);
    });
    const project = { read, loaded: read.readNow() };
    this.#projects.set(root, project);
    return project;
  }
}
