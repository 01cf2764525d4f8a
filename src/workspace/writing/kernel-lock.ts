import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, constants, fstatSync, openSync, statSync } from 'node:fs';
import { errorCode } from '../files/errors.ts';

// Node has no flock call, and names neither of these flags.
const DARWIN_O_EXLOCK = 0x20;
const LIBUV_O_EXLOCK = 0x1000_0000;

const { O_RDWR, O_CREAT, O_NOFOLLOW, O_NONBLOCK } = constants;

/** How long an attempt may wait in the kernel's queue, where the system has one that we can use. */
export type Patience = Pick<SpawnOptions, 'timeout' | 'signal'>;

/**
 * One attempt at the lock that Python's `filelock` takes. Returns the descriptor that holds it
 * until it is closed, or undefined when it is busy. The file is never written or removed.
 */
export async function tryLock(path: string, patience?: Patience): Promise<number | undefined> {
  if (process.platform === 'win32') return openUnlessBusy(path, LIBUV_O_EXLOCK, ['EBUSY', 'EPERM']);
  const locksOnOpen = process.platform === 'darwin';
  const descriptor = openUnlessBusy(
    path,
    O_NOFOLLOW | (locksOnOpen ? DARWIN_O_EXLOCK | O_NONBLOCK : 0),
    ['EAGAIN'],
  );
  if (descriptor === undefined) return undefined;
  let isHeld = false;
  try {
    isHeld = (locksOnOpen || (await flock(descriptor, patience))) && isStillAt(path, descriptor);
    return isHeld ? descriptor : undefined;
  } finally {
    if (!isHeld) closeSync(descriptor);
  }
}

function openUnlessBusy(
  path: string,
  flags: number,
  busyCodes: readonly string[],
): number | undefined {
  try {
    return openSync(path, O_RDWR | O_CREAT | flags, 0o666);
  } catch (error) {
    if (busyCodes.includes(errorCode(error) ?? '')) return undefined;
    throw error;
  }
}

/** The lock belongs to the open file, so it outlives this child. */
async function flock(descriptor: number, patience: Patience | undefined): Promise<boolean> {
  const child = spawn('flock', patience ? ['-x', '3'] : ['-x', '-n', '3'], {
    ...patience,
    stdio: ['ignore', 'ignore', 'ignore', descriptor],
  });
  const exit: unknown[] = await once(child, 'exit').catch((error: unknown) => [errorCode(error)]);
  if (exit[0] === 0) return true;
  if (child.killed || (exit[0] === 1 && !patience)) return false;
  throw new Error(
    `The "flock" program, which takes Spec Kitty's lock, failed with ${String(exit[0])}. Install util-linux.`,
  );
}

/** Some versions of `filelock` delete the file on release, and a lock on that one excludes nobody. */
function isStillAt(path: string, descriptor: number): boolean {
  const held = fstatSync(descriptor, { bigint: true });
  const current = statSync(path, { bigint: true, throwIfNoEntry: false });
  return current?.dev === held.dev && current.ino === held.ino;
}
