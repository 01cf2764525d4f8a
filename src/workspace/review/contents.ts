import { lstat, readFile, readlink } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { LIMITS } from '../../core/limits.ts';
import type { Version } from '../../core/review/changes.ts';
import { counted } from '../../core/text/wording.ts';
import { readBlobs } from '../git/blobs.ts';
import { git } from '../git/git.ts';

const SUBMODULE_MODE = '160000';
/** How far git itself looks for a zero byte to call a file binary. */
const SNIFFED_BYTES = 8000;
/** Long enough for the requests of a diff that the editor restores to arrive together. */
const GATHER_MS = 15;

interface Batch {
  readonly ids: Set<string>;
  readonly contents: Promise<Map<string, Content>>;
}

interface Content {
  readonly size: number;
  readonly bytes: Buffer | undefined;
}

/** Text for each version of a file. Versions that are asked for together share one git process. */
export class Contents {
  readonly #gathering = new Map<string, Batch>();
  readonly #batches = new Map<string, Batch>();

  /** Starts to read these, and forgets what was read before. */
  prepare(root: string, versions: readonly Version[]): void {
    this.#batches.clear();
    for (const { id, onDisk } of versions) if (!onDisk) this.#batchFor(root, id);
  }

  /** What is not text gets a line that describes it, since a diff drops what it cannot open. */
  async text(root: string, { id, mode, onDisk }: Version): Promise<string> {
    if (mode === SUBMODULE_MODE) return `Submodule at commit ${id}\n`;
    const content = onDisk
      ? await fromDisk(onDisk)
      : (await this.#batchFor(root, id).contents).get(id);
    if (!content) return 'This version of the file no longer exists.\n';
    const { size, bytes } = content;
    const facts = `${counted(size, 'byte')}, ${onDisk ? 'uncommitted' : id.slice(0, 7)}`;
    if (!bytes) return `File too large to show (${facts})\n`;
    const isBinary = bytes.subarray(0, SNIFFED_BYTES).includes(0);
    return isBinary ? `Binary file (${facts})\n` : new TextDecoder().decode(bytes);
  }

  #batchFor(root: string, id: string): Batch {
    const batch = this.#batches.get(root + id) ?? this.#gathering.get(root) ?? this.#gather(root);
    batch.ids.add(id);
    this.#batches.set(root + id, batch);
    return batch;
  }

  #gather(root: string): Batch {
    const ids = new Set<string>();
    const contents = setTimeout(GATHER_MS).then(() => {
      this.#gathering.delete(root);
      return fromGit(root, [...ids]);
    });
    // Whoever asks for the text hears of a failure, and the next to ask tries again.
    contents.catch(() => this.#batches.clear());
    this.#gathering.set(root, { ids, contents });
    return { ids, contents };
  }
}

async function fromGit(root: string, ids: readonly string[]): Promise<Map<string, Content>> {
  const listing = await git(root, ['cat-file', '--batch-check'], { input: `${ids.join('\n')}\n` });
  const blobs = [...listing.matchAll(/^(\w+) blob (\d+)$/gm)].map(([, id = '', size]) => ({
    id,
    size: Number(size),
  }));
  const bytes = await readBlobs(
    root,
    blobs.filter(({ size }) => size <= LIMITS.fileBytes),
  );
  return new Map(blobs.map(({ id, size }) => [id, { size, bytes: bytes.get(id) }]));
}

async function fromDisk(path: string): Promise<Content | undefined> {
  const stats = await lstat(path).catch(() => undefined);
  if (!stats) return undefined;
  const { size } = stats;
  if (stats.isSymbolicLink()) return { size, bytes: await readlink(path, 'buffer') };
  return {
    size,
    bytes: stats.isFile() && size <= LIMITS.fileBytes ? await readFile(path) : undefined,
  };
}
