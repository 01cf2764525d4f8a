import { setTimeout } from 'node:timers/promises';
import { messageOf } from '../../core/text/values.ts';
import { KeyedQueue } from '../writing/keyed-queue.ts';
import { git, literal } from './git.ts';

const INDEX_RETRIES = 10;
const INDEX_RETRY_MS = 100;

const checkouts = new KeyedQueue();

/**
 * Commits these files and no others, with hooks on. What the user has staged stays staged.
 * Files that git ignores are left out; if the first is one, it commits nothing and returns false.
 */
export function commitOnly(
  checkout: string,
  paths: readonly string[],
  message: string,
): Promise<boolean> {
  return checkouts.run(checkout, async () => {
    for (let attempt = 0; ; attempt++) {
      try {
        return await commit(checkout, paths, message);
      } catch (error) {
        if (!messageOf(error).includes('index.lock')) throw error;
        if (attempt === INDEX_RETRIES) {
          throw new Error(
            "Git's index.lock exists. If no git command is running, delete that file.",
            { cause: error },
          );
        }
        // Most likely an agent is committing in the same checkout.
        await setTimeout(INDEX_RETRY_MS);
      }
    }
  });
}

async function commit(
  checkout: string,
  wanted: readonly string[],
  message: string,
): Promise<boolean> {
  const listing = await git(checkout, [
    'ls-files',
    '-t',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
    '--',
    ...wanted.map(literal),
  ]);
  const entries = listing
    .split('\0')
    .filter(Boolean)
    .map((entry) => ({ path: entry.slice(2), isNew: entry.startsWith('?') }));
  if (!entries.some(({ path }) => path.normalize() === wanted[0]?.normalize())) return false;
  const paths = entries.map(({ path }) => literal(path));
  const added = entries.filter(({ isNew }) => isNew).map(({ path }) => literal(path));
  if (added.length > 0) await git(checkout, ['add', '--intent-to-add', '--', ...added]);
  try {
    await git(checkout, [
      'commit',
      '--quiet',
      '--only',
      '--no-gpg-sign',
      '--message',
      message,
      '--',
      ...paths,
    ]);
  } catch (error) {
    // Another writer's commit may have taken our rows along.
    if ((await git(checkout, ['status', '--porcelain', '--', ...paths])) === '') return true;
    // An entry left in the index would make the user's `git stash` fail.
    if (added.length > 0) await git(checkout, ['reset', '--quiet', '--', ...added]);
    throw error;
  }
  return true;
}
