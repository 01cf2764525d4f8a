import { setImmediate } from 'node:timers/promises';
import { Emitter, type Disposable } from '../../core/events.ts';
import { DiskFiles } from './disk-files.ts';
import { FolderWatcher } from './folder-watcher.ts';
import { pauseIfDue } from './pause.ts';

/** A busy log is read at most this often, and an isolated change at once. */
const BATCH_GAP_MS = 40;
/** A long batch reports what it has read: once early, so that views fill, and then steadily. */
const FIRST_REPORT_MS = 80;
const REPORT_GAP_MS = 250;

/** Opens a folder for reading. Whatever is looked at through it is watched from then on. */
export type OpenFolder = (root: string) => DiskFiles;

export interface LiveRead extends Disposable {
  /** Reads again soon, for a cause that is not a file. */
  invalidate(): void;
  /** Reads again ahead of everything else, and resolves once the result has been reported. */
  readNow(): Promise<void>;
}

interface Job {
  readonly read: (open: OpenFolder) => void | Promise<void>;
  readonly invalidate: () => void;
  watched: Map<string, Set<string>>;
  disposed: boolean;
}

/**
 * Runs functions that read files, and runs each again when anything that it looked at changes,
 * including files and folders that were missing. They run one at a time, in batches.
 */
export class LiveReads implements Disposable {
  readonly #watcher = new FolderWatcher();
  readonly #pending = new Set<Job>();
  readonly #urgent: { job: Job; done: () => void }[] = [];
  readonly #batchRead = new Emitter<void>();
  readonly #failed = new Emitter<unknown>();
  #batch: PromiseWithResolvers<void> | undefined;
  #timer: NodeJS.Timeout | undefined;
  #lastBatchStart = -Infinity;

  /** Fires after a batch of reads: the time to tell views. */
  readonly onDidRead = this.#batchRead.subscribe;
  readonly onDidFail = this.#failed.subscribe;
  readonly onDidStartPolling = this.#watcher.onDidStartPolling;

  start(read: Job['read']): LiveRead {
    const invalidate = (): void => {
      if (job.disposed) return;
      this.#pending.add(job);
      this.#schedule();
    };
    const job: Job = { read, invalidate, watched: new Map(), disposed: false };
    invalidate();
    return {
      invalidate,
      readNow: () =>
        new Promise((done) => {
          this.#urgent.push({ job, done });
          this.#schedule();
          this.#hurry();
        }),
      dispose: () => {
        job.disposed = true;
        this.#pending.delete(job);
        this.#unwatch(job.watched);
      },
    };
  }

  /** Resolves when every change made before the call has been read. Never await it in a read. */
  async settled(): Promise<void> {
    // Two turns of the event loop deliver the file events that the system has already queued.
    await setImmediate();
    await setImmediate();
    // One read can call for another in the next batch. The bound keeps a flood from holding us here.
    for (let batch = 0; batch < 4 && this.#batch; batch++) {
      this.#hurry();
      await this.#batch?.promise;
    }
  }

  dispose(): void {
    this.#pending.clear();
    this.#watcher.dispose();
  }

  #schedule(): void {
    if (this.#batch) return;
    this.#batch = Promise.withResolvers();
    const wait = this.#lastBatchStart + BATCH_GAP_MS - performance.now();
    this.#timer = setTimeout(() => this.#hurry(), Math.max(wait, 0));
  }

  #hurry(): void {
    if (!this.#timer) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    void this.#runBatch();
  }

  async #runBatch(): Promise<void> {
    this.#lastBatchStart = performance.now();
    let reportAt = this.#lastBatchStart + FIRST_REPORT_MS;
    // A job that is invalidated after its turn waits for the next batch, so it starves no other.
    const ran = new Set<Job>();
    const next = this.#pending.values().filter((job) => !ran.has(job));
    for (;;) {
      const urgent = this.#urgent.shift();
      const job = urgent?.job ?? next.next().value;
      if (!job) break;
      ran.add(job);
      await this.#run(job);
      if (urgent || performance.now() > reportAt) {
        this.#batchRead.fire();
        reportAt = performance.now() + REPORT_GAP_MS;
      }
      urgent?.done();
      await pauseIfDue();
    }
    const finished = this.#batch;
    this.#batch = undefined;
    if (this.#pending.size > 0) this.#schedule();
    this.#batchRead.fire();
    finished?.resolve();
  }

  async #run(job: Job): Promise<void> {
    this.#pending.delete(job);
    if (job.disposed) return;
    const before = job.watched;
    const watched = (job.watched = new Map<string, Set<string>>());
    const observe = (folder: string, entry: string): void => {
      if (job.disposed || job.watched !== watched) return;
      let entries = watched.get(folder);
      if (!entries) {
        watched.set(folder, (entries = new Set()));
        this.#watcher.add(folder, entries, job.invalidate);
      }
      entries.add(entry);
    };
    try {
      await job.read((root) => new DiskFiles(root, observe));
    } catch (error) {
      this.#failed.fire(error);
    }
    this.#unwatch(before);
  }

  #unwatch(watched: Job['watched']): void {
    for (const [folder, entries] of watched) this.#watcher.remove(folder, entries);
  }
}
