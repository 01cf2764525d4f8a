import { LIMITS } from '../../core/limits.ts';
import { gitBytes } from './git.ts';

export interface Blob {
  readonly id: string;
  readonly size: number;
}

/** Contents by id, through one git process. The largest are left out if together they are too much. */
export async function readBlobs(
  root: string,
  blobs: readonly Blob[],
): Promise<Map<string, Buffer>> {
  let budget = 2 * LIMITS.logBytes;
  const wanted = blobs
    .toSorted((a, b) => a.size - b.size)
    .filter(({ size }) => (budget -= size) >= 0);
  const contents = new Map<string, Buffer>();
  if (wanted.length === 0) return contents;
  const input = wanted.map(({ id }) => `${id}\n`).join('');
  const output = await gitBytes(root, ['cat-file', '--batch'], { input });
  let end = -1;
  for (const { id, size } of wanted) {
    const start = output.indexOf('\n', end + 1) + 1;
    end = start + size;
    contents.set(id, output.subarray(start, end));
  }
  return contents;
}
