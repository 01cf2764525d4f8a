import {
  closeSync,
  constants,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  readSync,
  rmSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { writeFileSync as replaceFile } from 'atomically';
import { LIMITS, sizeText } from '../../core/limits.ts';
import { META_FILE, parseMeta } from '../../core/missions/meta.ts';
import type { Mission } from '../../core/missions/mission.ts';
import type { Release } from '../../core/projects/version.ts';
import type { StatusLog } from '../../core/status-log/log-parser.ts';
import { reduce } from '../../core/status-log/reducer.ts';
import { SNAPSHOT_FILE } from '../../core/status-log/rows.ts';
import { renderSnapshot } from '../../core/status-log/status-json.ts';
import type { DiskFiles } from '../files/disk-files.ts';
import { readText } from '../files/files.ts';

// Everything here is called with the mission's lock held.

/** Adds rows in one flushed write. If the disk takes only part of them, that part is taken back. */
export function appendRows(path: string, rows: string): void {
  const descriptor = openSync(path, constants.O_RDWR | constants.O_APPEND);
  try {
    const { size } = fstatSync(descriptor);
    const lastByte = Buffer.from('\n');
    if (size > 0) readSync(descriptor, lastByte, 0, 1, size - 1);
    const bytes = Buffer.from(lastByte.toString() === '\n' ? rows : `\n${rows}`);
    if (size + bytes.length > LIMITS.logBytes) {
      throw new Error(`The log would pass the limit of ${sizeText(LIMITS.logBytes)}.`);
    }
    const written = writeSync(descriptor, bytes);
    if (written < bytes.length) {
      // The CLI appends planning rows without the lock, and those must not be cut.
      if (fstatSync(descriptor).size === size + written) ftruncateSync(descriptor, size);
      throw new Error('The disk is full. Free some space and try again.');
    }
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function snapshotPath({ logPlace }: Mission): string {
  return `${logPlace.folder}/${SNAPSHOT_FILE}`;
}

export function writeSnapshot(
  disk: DiskFiles,
  mission: Mission,
  log: StatusLog,
  release: Release,
): void {
  const path = snapshotPath(mission);
  const metaBesideLog = readText(disk, `${mission.logPlace.folder}/${META_FILE}`);
  const text = renderSnapshot({
    status: reduce(log, release.fold, mission.status),
    meta: parseMeta(metaBesideLog, mission.ref.mission),
    existing: readText(disk, path)?.text,
    generation: release.isFourOrLater ? 2 : 1,
  });
  replaceUnderLock(disk.pathForWriting(path), text, { fsync: false });
}

/** The temporary name is the CLI's own and fixed, so one left by a crash is cleared next time. */
export function replaceUnderLock(
  path: string,
  content: string | Buffer,
  { fsync }: { readonly fsync: boolean },
): void {
  const temporary = `${path}.tmp`;
  rmSync(temporary, { force: true });
  try {
    replaceFile(path, content, { fsync, tmpCreate: () => temporary });
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** Never overwrites, and leaves nothing behind if it fails. */
export function createFile(path: string, content: string | Buffer): void {
  mkdirSync(dirname(path), { recursive: true });
  const descriptor = openSync(path, 'wx');
  try {
    writeFileSync(descriptor, content);
    fsyncSync(descriptor);
  } catch (error) {
    rmSync(path);
    throw error;
  } finally {
    closeSync(descriptor);
  }
}
