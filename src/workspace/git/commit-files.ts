import { LIMITS } from '../../core/limits.ts';
import { compareText } from '../../core/text/values.ts';
import { tooLarge, type Bytes, type Entry, type Files } from '../files/files.ts';
import { readBlobs, type Blob } from './blobs.ts';
import { git, literal } from './git.ts';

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
  const wanted = [...blobs]
    .filter(([path, { size }]) => TEXT_FILE.test(path) && size <= LIMITS.logBytes)
    .map(([, blob]) => blob);
  const contents = await readBlobs(root, wanted);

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
      return blob && ((blob.size <= limit && contents.get(blob.id)) || tooLarge(limit));
    },
  };
}
