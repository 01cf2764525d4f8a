import { lstatSync, readdirSync, watch, type FSWatcher } from 'node:fs';
import { basename, join } from 'node:path';
import { Emitter, type Disposable } from '../../core/events.ts';
import { errorCode, isMissing } from './errors.ts';

/** Stands for the list of a folder's entries. No file can have this name. */
export const ANY_ENTRY = '/';

const POLL_INTERVAL_MS = 3000;
const POLL_BATCH = 200;

type Listener = () => void;
/** Names in a folder. Whoever is watching may add to them at any time. */
type Entries = ReadonlySet<string>;

interface Folder {
  readonly listeners: Map<Entries, Listener>;
  watcher?: FSWatcher;
}

/**
 * One non-recursive `fs.watch` per folder of interest. A watch on a file goes deaf once the file is
 * replaced by rename, and the editor's recursive watcher loses folders made after it started.
 */
export class FolderWatcher implements Disposable {
  readonly #folders = new Map<string, Folder>();
  /** Folders that the system refused to watch, with the fingerprint that polling compares. */
  readonly #polled = new Map<string, string>();
  readonly #exhausted = new Emitter<string>();
  #pollTimer: NodeJS.Timeout | undefined;

  /** Fires with the system's error code when polling has to stand in for watching. */
  readonly onDidStartPolling = this.#exhausted.subscribe;

  /** Calls the listener whenever one of the entries is created, changed or removed. */
  add(path: string, entries: Entries, listener: Listener): void {
    const folder = this.#folders.get(path) ?? { listeners: new Map<Entries, Listener>() };
    this.#folders.set(path, folder);
    folder.listeners.set(entries, listener);
    if (!folder.watcher && !this.#polled.has(path)) this.#open(path, folder);
  }

  remove(path: string, entries: Entries): void {
    const folder = this.#folders.get(path);
    if (!folder?.listeners.delete(entries) || folder.listeners.size > 0) return;
    this.#close(path, folder);
    this.#folders.delete(path);
  }

  dispose(): void {
    for (const [path, folder] of this.#folders) this.#close(path, folder);
    this.#folders.clear();
    clearTimeout(this.#pollTimer);
  }

  #open(path: string, folder: Folder): void {
    try {
      folder.watcher = watch(path, { persistent: false }, (kind, entry) => {
        // An event under the folder's own name may mean that the folder itself is gone.
        if (entry === null || (kind === 'rename' && entry === basename(path))) this.#reset(path);
        else this.#notify(path, entry, kind === 'rename');
      }).on('error', () => this.#reset(path));
    } catch (error) {
      // The watch on its parent reports a folder that appears or becomes readable.
      if (isMissing(error) || errorCode(error) === 'EACCES') return;
      this.#polled.set(path, fingerprint(path));
      if (this.#pollTimer) return;
      this.#schedulePoll();
      this.#exhausted.fire(errorCode(error) ?? 'unknown');
    }
  }

  #close(path: string, folder: Folder): void {
    folder.watcher?.close();
    folder.watcher = undefined;
    this.#polled.delete(path);
  }

  #notify(path: string, entry: string, replaced: boolean): void {
    if (replaced) this.#reset(join(path, entry));
    for (const [entries, listener] of this.#folders.get(path)?.listeners ?? []) {
      if (entries.has(entry) || (replaced && entries.has(ANY_ENTRY))) listener();
    }
  }

  /** Drops the watches on a replaced folder and below it. Reading it again sets new ones. */
  #reset(path: string): void {
    const folder = this.#folders.get(path);
    if (!folder) return;
    this.#close(path, folder);
    const below = new Set<string>();
    for (const [entries, listener] of folder.listeners) {
      for (const entry of entries) if (entry !== ANY_ENTRY) below.add(entry);
      listener();
    }
    for (const entry of below) this.#reset(join(path, entry));
  }

  #schedulePoll(): void {
    this.#pollTimer = setTimeout(() => this.#poll([...this.#polled.keys()]), POLL_INTERVAL_MS);
    this.#pollTimer.unref();
  }

  #poll(paths: string[]): void {
    for (const path of paths.splice(0, POLL_BATCH)) {
      if (this.#polled.has(path) && this.#polled.get(path) !== fingerprint(path)) this.#reset(path);
    }
    if (paths.length > 0) this.#pollTimer = setTimeout(() => this.#poll(paths)).unref();
    else this.#schedulePoll();
  }
}

function fingerprint(path: string): string {
  try {
    return readdirSync(path, { withFileTypes: true })
      .map((entry) => {
        const stats = entry.isFile() ? lstatSync(join(path, entry.name)) : undefined;
        return `${entry.name}/${stats?.ctimeMs}/${stats?.size}`;
      })
      .join('/');
  } catch {
    return '';
  }
}
