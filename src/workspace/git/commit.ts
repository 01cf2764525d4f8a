import { setTimeout } from 'node:timers/promises';
import { messageOf } from '../../core/text/values.ts';
import { KeyedQueue } from '../writing/keyed-queue.ts';
import { git, literal } from './git.ts';

const INDEX_RETRIES = 10;
const INDEX_RETRY_MS = 100;

const checkouts = new KeyedQueue();

/** Commits these files and no others, with hooks on. What the user has staged stays staged. */
export function commitOnly(
  checkout: string,
  paths: readonly string[],
  message: string,
): Promise<void> {
  return checkouts.run(checkout, async () => {
    for (let attempt = 0; ; attempt++) {
      try {
        return await commit(checkout, paths.map(literal), message);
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

async function commit(checkout: string, paths: readonly string[], message: string): Promise<void> {
  // Only the intent is staged, so a failed commit leaves no content in the user's index.
  await git(checkout, ['add', '--intent-to-add', '--', ...paths]);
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
    if ((await git(checkout, ['status', '--porcelain', '--', ...paths])) !== '') throw error;
  }
}
