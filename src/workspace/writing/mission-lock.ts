import { closeSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Mission } from '../../core/missions/mission.ts';
import { DiskFiles } from '../files/disk-files.ts';
import { findCheckout } from '../git/repository.ts';
import { tryLock, type Patience } from './kernel-lock.ts';
import { KeyedQueue } from './keyed-queue.ts';

const LOCKS_FOLDER = 'spec-kitty-locks';
const PATIENCE_MS = 30_000;
const RETRY_MS = 20;
/** Agents take the lock all the time, so a wait shorter than this is not worth a message. */
const QUIET_MS = 400;
const CANCELED = 'Waiting for the lock was canceled.';

export interface WaitOptions {
  /** Gives up waiting for the lock. A write that has begun is always finished. */
  readonly signal?: AbortSignal;
  /** Called when the wait for a lock has become long enough to notice. */
  readonly onBusy?: () => void;
}

const ourWriters = new KeyedQueue();

/** Runs a task under the CLI's own lock. It must show no prompt and must not run the CLI. */
export async function withMissionLock<T>(
  mission: Mission,
  options: WaitOptions,
  task: () => Promise<T>,
): Promise<T> {
  return withLocks(lockPaths(mission), options, task);
}

/** Keeps two windows from making the same lane worktree. The CLI does not wait for this one. */
export async function withWorktreeLock<T>(
  { ref }: Mission,
  options: WaitOptions,
  task: () => Promise<T>,
): Promise<T> {
  return withLocks([privatePath(ref.project, 'kitty-board/worktrees.lock')], options, task);
}

async function withLocks<T>(
  paths: readonly string[],
  { signal, onBusy }: WaitOptions,
  task: () => Promise<T>,
): Promise<T> {
  // Waiting behind our own writers can be seen and canceled too.
  const canceled = Promise.withResolvers<never>();
  const cancel = (): void => canceled.reject(new Error(CANCELED));
  const notice = setTimeout(() => onBusy?.(), QUIET_MS);
  signal?.addEventListener('abort', cancel);
  const result = ourWriters.run(paths.join(), async () => {
    const held = await acquire(paths, signal).finally(() => {
      clearTimeout(notice);
      signal?.removeEventListener('abort', cancel);
    });
    try {
      if (signal?.aborted) throw new Error(CANCELED);
      return await task();
    } finally {
      for (const descriptor of held) closeSync(descriptor);
    }
  });
  return Promise.race([result, canceled.promise]);
}

/** A path in the folder where a project keeps what git does not track. Its parent is made. */
export function privatePath(root: string, path: string): string {
  const commonDir = findCheckout(root)?.commonDir;
  return commonDir ? prepared(commonDir, path) : prepared(root, `.kittify/${path}`);
}

/** Releases of the CLI disagree on the key, so we take every one. */
function lockPaths({ ref, meta }: Mission): string[] {
  const names = [...new Set([ref.mission, meta.slug, meta.longSlug])]
    .sort()
    .map((key) => `${LOCKS_FOLDER}/${key}.status.lock`);
  // Outside a repository, 3.2 makes a bare `.git` folder for its locks.
  const hasStrayGitFolder =
    !findCheckout(ref.project) && new DiskFiles(ref.project).isFolder('.git');
  return [
    ...names.map((name) => privatePath(ref.project, name)),
    ...(hasStrayGitFolder ? names.map((name) => prepared(ref.project, `.git/${name}`)) : []),
  ];
}

function prepared(root: string, path: string): string {
  const absolute = new DiskFiles(root).pathForWriting(path);
  mkdirSync(dirname(absolute), { recursive: true });
  return absolute;
}

/**
 * Queues for one key while holding none, so nobody can be waiting for us meanwhile.
 * Only trying now and then would lose to busy agents again and again.
 */
async function acquire(paths: readonly string[], signal?: AbortSignal): Promise<number[]> {
  const deadline = performance.now() + PATIENCE_MS;
  let order = paths;
  while (!signal?.aborted) {
    const timeout = Math.ceil(deadline - performance.now());
    if (timeout <= 0) {
      throw new Error(
        'Another program has kept this mission locked for 30 seconds. Try again when it is done.',
      );
    }
    const heldOrBusy = await tryAll(order, { timeout, signal });
    if (Array.isArray(heldOrBusy)) return heldOrBusy;
    order = [...new Set([heldOrBusy, ...paths])];
    // A varying wait keeps two writers that each hold one key from meeting for ever.
    await sleep(RETRY_MS * (0.5 + Math.random()));
  }
  throw new Error(CANCELED);
}

/** Every path's descriptor, or else the path that is busy. Only the first is waited for. */
async function tryAll(paths: readonly string[], patience: Patience): Promise<number[] | string> {
  const held: number[] = [];
  try {
    for (const path of paths) {
      const descriptor = await tryLock(path, held.length === 0 ? patience : undefined);
      if (descriptor === undefined) return path;
      held.push(descriptor);
    }
    return held;
  } finally {
    if (held.length < paths.length) for (const descriptor of held) closeSync(descriptor);
  }
}
