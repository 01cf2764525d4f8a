import { LIMITS } from '../../core/limits.ts';
import { compareText } from '../../core/text/values.ts';
import { tooLarge, type Bytes, type Entry, type Files } from '../files/files.ts';
import { git, gitBytes, literal } from './git.ts';

interface Blob {
  readonly id: string;
  readonly size: number;
  bytes?: Buffer;
}

const TEXT_FILE = /\.(?:md|jsonl?|ya?ml|csv)$/i;

/**
 * One folder of a commit, presented as if it were checked out at `mountedAt`.
 * Its text files are loaded up front, through one git process.
 */
export async function commitFiles(
  root: string,
  commit: string,
  folder: string,
  mountedAt: string,
): Promise<Files> {
  const listing = await git(root, ['ls-tree', '-r', '-l', '-z', commit, '--', literal(folder)]);
  const blobs = new Map<string, Blob>();
  for (const record of listing.split('\0')) {
    // Modes that start with 100 are regular files, as opposed to links and submodules.
    const [, id, size, path] = /^100\d+ blob (\w+) +(\d+)\t(.+)/s.exec(record) ?? [];
    if (id && path) blobs.set(mountedAt + path.slice(folder.length), { id, size: Number(size) });
  }
  let budget = 2 * LIMITS.logBytes;
  const wanted = [...blobs]
    .filter(([path, { size }]) => TEXT_FILE.test(path) && size <= LIMITS.logBytes)
    .map(([, blob]) => blob)
    .sort((a, b) => a.size - b.size)
    .filter(({ size }) => (budget -= size) >= 0);
  await load(root, wanted);

  const list = (path: string): Entry[] | undefined => {
    const below = blobs.keys().filter((other) => other.startsWith(`${path}/`));
    const parts = below.map((other) => other.slice(path.length + 1).split('/'));
    const entries = new Map(
      parts.map(([name = '', ...deeper]) => [name, { name, isFolder: deeper.length > 0 }]),
    );
    return entries.size > 0
      ? [...entries.values()].sort((a, b) => compareText(a.name, b.name))
      : undefined;
  };
  return {
    list,
    exists: (path) => blobs.has(path) || list(path) !== undefined,
    bytes(path, limit = LIMITS.fileBytes): Bytes {
      const blob = blobs.get(path);
      return blob && (blob.bytes && blob.size <= limit ? blob.bytes : tooLarge(limit));
    },
  };
}

async function load(root: string, blobs: readonly Blob[]): Promise<void> {
  if (blobs.length === 0) return;
  const input = blobs.map(({ id }) => `${id}\n`).join('');
  const output = await gitBytes(root, ['cat-file', '--batch'], { input });
  let end = -1;
  for (const blob of blobs) {
    const start = output.indexOf('\n', end + 1) + 1;
    end = start + blob.size;
    blob.bytes = output.subarray(start, end);
  }
}
