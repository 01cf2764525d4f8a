// Instruments that run inside the extension host.
import childProcess from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** The least that any reader must do: read every meta.json, log and work package, and parse each row. */
export function readBare(root: string): void {
  const list = (path: string): fs.Dirent[] => fs.readdirSync(path, { withFileTypes: true });
  const read = ({ parentPath, name }: fs.Dirent): string =>
    fs.readFileSync(join(parentPath, name), 'utf8');
  for (const mission of list(join(root, 'kitty-specs')).filter((entry) => entry.isDirectory())) {
    for (const entry of list(join(mission.parentPath, mission.name))) {
      if (entry.name === 'meta.json') read(entry);
      if (entry.name === 'status.events.jsonl') read(entry).split('\n').forEach(parseRow);
      if (entry.name !== 'tasks') continue;
      for (const file of list(join(entry.parentPath, entry.name))) {
        if (/^WP.*\.md$/.test(file.name)) read(file);
      }
    }
  }
}

function parseRow(row: string): void {
  try {
    if (row) JSON.parse(row);
  } catch {
    // Real logs have broken rows.
  }
}

/** Finds the longest time for which the event loop could not run a timer. */
export class BlockMeter {
  #last = performance.now();
  #longest = 0;

  constructor() {
    setInterval(() => this.#tick(), 2).unref();
  }

  /** The longest block since the last call. */
  take(): number {
    const longest = this.#longest;
    this.#longest = 0;
    return longest;
  }

  /** For the benchmark's own work. */
  excusing<T>(work: () => T): T {
    this.#tick();
    const result = work();
    this.#last = performance.now();
    return result;
  }

  #tick(): void {
    const now = performance.now();
    this.#longest = Math.max(this.#longest, now - this.#last);
    this.#last = now;
  }
}

export interface Call {
  readonly name: string;
  /** Its first argument, if that is text: a path or a program. */
  readonly subject: string;
}

/** Records the extension's calls to files, programs and timers, until the result is called. */
export function spyOnExtension(): () => Call[] {
  const calls: Call[] = [];
  const functionsOf = (owner: object): [object, string][] =>
    Object.entries(Object.getOwnPropertyDescriptors(owner))
      .filter(([name, { value }]) => /^[a-z]/.test(name) && typeof value === 'function')
      .map(([name]) => [owner, name]);
  const timers = ['setTimeout', 'setInterval'].map((name): [object, string] => [globalThis, name]);
  const restore = [...[fs, fs.promises, childProcess].flatMap(functionsOf), ...timers].map(
    ([owner, name]) => {
      const original = Reflect.get(owner, name);
      const spy = new Proxy(original, {
        apply(target, self, args: unknown[]) {
          if (new Error().stack?.includes('extension.cjs')) {
            calls.push({ name, subject: typeof args[0] === 'string' ? args[0] : '' });
          }
          return Reflect.apply(target, self, args);
        },
      });
      Reflect.set(owner, name, spy);
      return () => Reflect.set(owner, name, original);
    },
  );
  return () => {
    for (const each of restore) each();
    return calls;
  };
}

/** The bytes of objects and buffers that survive a full collection. */
export function retainedBytes(): number {
  setFlagsFromString('--expose-gc');
  const collect: () => void = runInNewContext('gc');
  collect();
  collect();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

/** As the Linux kernel counts them. */
export function heldResources(): { watchers: number; children: number } {
  const inEach = (folder: string, file = ''): string =>
    fs
      .readdirSync(folder)
      .map((name) => join(folder, name, file))
      .map((path) => {
        try {
          return fs.readFileSync(path, 'utf8');
        } catch {
          // It was closed after it was listed.
          return '';
        }
      })
      .join('\n');
  return {
    watchers: inEach('/proc/self/fdinfo').match(/^inotify /gm)?.length ?? 0,
    children: inEach('/proc/self/task', 'children').match(/\d+/g)?.length ?? 0,
  };
}
