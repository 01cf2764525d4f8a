import { closeSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Mission } from '../../core/missions/mission.ts';
import { DiskFiles } from '../files/disk-files.ts';
import { findCheckout } from '../git/repository.ts';
import { tryLock } from './kernel-lock.ts';
import { KeyedQueue } from './keyed-queue.ts';

const LOCKS_FOLDER = 'spec-kitty-locks';
const PATIENCE_MS = 30_000;
const RETRY_MS = 20;
const CANCELED = 'Waiting for the lock was canceled.';

export interface WaitOptions {
  /** Gives up waiting for the lock. A write that has begun is always finished. */
  readonly signal?: AbortSignal;
  /** Called again and again while somebody else holds the lock. */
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
  options: WaitOptions,
  task: () => Promise<T>,
): Promise<T> {
  const turn = Promise.withResolvers<boolean>();
  const result = ourWriters.run(paths.join(), async () => {
    turn.resolve(true);
    const held = await acquire(paths, options);
    try {
      return await task();
    } finally {
      for (const descriptor of held) closeSync(descriptor);
    }
  });
  // Waiting behind our own writers can be seen and canceled too. The task then never starts.
  while (!(await Promise.race([turn.promise, setTimeout(RETRY_MS, false)]))) {
    if (options.signal?.aborted) return Promise.race([result, Promise.reject(new Error(CANCELED))]);
    options.onBusy?.();
  }
  return result;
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

async function acquire(
  paths: readonly string[],
  { signal, onBusy }: WaitOptions,
): Promise<number[]> {
  const deadline = performance.now() + PATIENCE_MS;
  while (!signal?.aborted) {
    const held = await tryAll(paths);
    if (held) return held;
    if (performance.now() > deadline) {
      throw new Error(
        'Another program has kept this mission locked for 30 seconds. Try again when it is done.',
      );
    }
    onBusy?.();
    // A varying wait keeps two writers that each hold one key from meeting for ever.
    await setTimeout(RETRY_MS * (0.5 + Math.random()));
  }
  throw new Error(CANCELED);
}

async function tryAll(paths: readonly string[]): Promise<number[] | undefined> {
  const held: number[] = [];
  try {
    for (const path of paths) {
      const descriptor = await tryLock(path);
      if (descriptor === undefined) return undefined;
      held.push(descriptor);
    }
    return held;
  } finally {
    if (held.length < paths.length) for (const descriptor of held) closeSync(descriptor);
  }
}
