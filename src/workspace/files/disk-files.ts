import {
  closeSync,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  statSync,
  type Stats,
} from 'node:fs';
import { join, sep } from 'node:path';
import { crc32 } from 'node:zlib';
import { LIMITS } from '../../core/limits.ts';
import type { Fault } from '../../core/problem.ts';
import { compareText } from '../../core/text/values.ts';
import { errorCode, isMissing } from './errors.ts';
import { tooLarge, type Bytes, type Entry, type Files, type Prefix, type Trim } from './files.ts';
import { ANY_ENTRY } from './folder-watcher.ts';
import { pathWithin } from './paths.ts';
import { pauseIfDue } from './pause.ts';

/** Told of each folder entry just before it is looked at, so that no later change is missed. */
export type Observer = (folder: string, entry: string) => void;

type Kind = Pick<Stats, 'isFile' | 'isDirectory' | 'isSymbolicLink'>;

interface Found {
  readonly path: string;
  readonly kind: Kind;
}

class OutsideRoot extends Error {}

/** Reading into one buffer spares thousands of large allocations, and a `stat` for each file. */
const scratch = Buffer.allocUnsafeSlow(LIMITS.fileBytes + 1);

/**
 * The files below a folder, for one pass of reading. No path or symbolic link leads out of it.
 * Calls are synchronous, which is several times faster for thousands of small files.
 */
export class DiskFiles implements Files {
  readonly root: string;
  readonly #observe: Observer | undefined;
  readonly #folders = new Map<string, string | undefined>();
  /** What listings have shown, by absolute path. */
  readonly #listed = new Map<string, Kind>();

  constructor(root: string, observe?: Observer) {
    this.root = root;
    this.#observe = observe;
  }

  bytes(path: string, limit: number = LIMITS.fileBytes, keep?: Trim): Bytes {
    try {
      const found = this.#find(path);
      if (!found) return undefined;
      if (!found.kind.isFile()) return unreadable('It is not a regular file. Replace it with one.');
      if (limit < scratch.length) return readSmallFile(found.path, limit, keep);
      return statSync(found.path).size > limit ? tooLarge(limit) : readFileSync(found.path);
    } catch (error) {
      if (isMissing(error)) return undefined;
      return unreadable(
        error instanceof OutsideRoot
          ? 'A symbolic link leads outside the project. Replace the link with the file.'
          : `The system answered ${errorCode(error)}. Check its permissions.`,
      );
    }
  }

  async bytesAfter(prefix: Prefix, path: string, limit: number): Promise<Buffer | undefined> {
    const found = orMissing(() => this.#find(path));
    if (!found?.kind.isFile()) return undefined;
    return readAppended(found.path, prefix, limit).catch(() => undefined);
  }

  list(path: string): Entry[] | undefined {
    return orMissing(() => {
      const folder = this.#folder(path);
      if (folder === undefined) return undefined;
      this.#observe?.(folder, ANY_ENTRY);
      const entries = readdirSync(folder, { withFileTypes: true });
      for (const entry of entries) this.#listed.set(folder + sep + entry.name, entry);
      return entries
        .map((entry) => ({
          name: entry.name,
          isFolder: entry.isSymbolicLink()
            ? this.isFolder(`${path}/${entry.name}`)
            : entry.isDirectory(),
        }))
        .sort((a, b) => compareText(a.name, b.name));
    });
  }

  exists(path: string): boolean {
    return orMissing(() => this.#find(path)) !== undefined;
  }

  isFolder(path: string): boolean {
    return orMissing(() => this.#folder(path)) !== undefined;
  }

  /** When a folder's entries last changed, in milliseconds since the epoch; 0 if it is missing. */
  touchedAt(path: string): number {
    const folder = orMissing(() => this.#folder(path));
    return (folder && orMissing(() => statSync(folder).mtimeMs)) || 0;
  }

  /** The absolute path to write to. Throws if a link or `..` would take the write elsewhere. */
  pathForWriting(path: string): string {
    const absolute = join(this.root, path);
    if (lstatSync(absolute, { throwIfNoEntry: false })?.isSymbolicLink()) {
      throw new Error(`${path} is a symbolic link. Replace the link with the file.`);
    }
    if (pathWithin(this.root, absolute) === undefined) throw outsideRoot(path);
    this.#find(path);
    return absolute;
  }

  #folder(path: string): string | undefined {
    if (path === '') return this.root;
    if (!this.#folders.has(path)) {
      const found = this.#find(path);
      this.#folders.set(path, found?.kind.isDirectory() ? found.path : undefined);
    }
    return this.#folders.get(path);
  }

  #find(path: string): Found | undefined {
    const slash = path.lastIndexOf('/');
    const name = path.slice(slash + 1);
    if (name === '..' || name.includes(sep)) throw outsideRoot(path);
    const folder = this.#folder(path.slice(0, Math.max(slash, 0)));
    if (folder === undefined) return undefined;
    this.#observe?.(folder, name);
    const absolute = folder + sep + name;
    const kind = this.#listed.get(absolute) ?? lstatSync(absolute, { throwIfNoEntry: false });
    if (!kind?.isSymbolicLink()) return kind && { path: absolute, kind };
    const target = pathWithin(realpathSync.native(this.root), realpathSync.native(absolute));
    if (target === undefined) throw outsideRoot(path);
    return target === '' ? { path: this.root, kind: statSync(this.root) } : this.#find(target);
  }
}

function readSmallFile(path: string, limit: number, keep: Trim | undefined): Bytes {
  const descriptor = openSync(path, 'r');
  try {
    let length = 0;
    for (let more = 1; more > 0 && length <= limit; length += more) {
      more = readSync(descriptor, scratch, length, limit + 1 - length, null);
    }
    const bytes = scratch.subarray(0, length);
    return length > limit ? tooLarge(limit) : Buffer.from(keep?.(bytes) ?? bytes);
  } finally {
    closeSync(descriptor);
  }
}

/** Checks the prefix piece by piece, so that a long log is never in memory whole. */
async function readAppended(
  path: string,
  { length, checksum }: Prefix,
  limit: number,
): Promise<Buffer | undefined> {
  const descriptor = openSync(path, 'r');
  try {
    let found = 0;
    for (let at = 0, more = 1; more > 0 && at < length; at += more) {
      more = readSync(descriptor, scratch, 0, Math.min(length - at, scratch.length), null);
      found = crc32(scratch.subarray(0, more), found);
      await pauseIfDue();
    }
    const { size } = fstatSync(descriptor);
    if (found !== checksum || size < length || size > limit) return undefined;
    const rest = Buffer.allocUnsafe(size - length);
    return rest.subarray(0, readSync(descriptor, rest));
  } finally {
    closeSync(descriptor);
  }
}

function outsideRoot(path: string): OutsideRoot {
  return new OutsideRoot(`${path} leads outside the project. Replace the link with the file.`);
}

function unreadable(why: string): Fault {
  return { severity: 'error', line: 1, message: `The file was not read. ${why}` };
}

function orMissing<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}
