import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';

const pending = new Set<() => void>();

process.once('exit', () => [...pending].toReversed().forEach((cleanUp) => cleanUp()));
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.once(signal, () => process.exit(128 + constants.signals[signal]));
}

/** Cleans up when this process ends, also by a signal. Call the result to do it sooner. */
export function onExit(cleanUp: () => void): () => void {
  pending.add(cleanUp);
  return () => {
    if (pending.delete(cleanUp)) cleanUp();
  };
}

/** A new empty folder that goes when this process ends. */
export function scratchFolder(parent = tmpdir()): string {
  mkdirSync(parent, { recursive: true });
  // A short name, because editors put sockets inside and a socket's path holds about 100 bytes.
  const folder = realpathSync.native(mkdtempSync(join(parent, 'kb-')));
  onExit(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}
