import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { askGit, git } from '../git/git.ts';
import { CSV_EXPORT } from './content/csv-export.ts';
import { FAIR_SPLITS } from './content/fair-splits.ts';
import { MULTI_CURRENCY } from './content/multi-currency.ts';
import { PROJECT_FILES, PROJECT_MINUTES_AGO } from './content/project.ts';
import { History } from './history.ts';
import { commitMission } from './mission-history.ts';
import { TARGET_BRANCH, type Clock, type FileSet } from './story.ts';

/** A window on a folder of this name starts with the tour. */
export const DEMO_FOLDER = 'kitty-board-demo';

/** Oldest first, which is the order of their commits on the target branch. */
const MISSIONS = [FAIR_SPLITS, MULTI_CURRENCY, CSV_EXPORT];

/** Makes the demo project, a git repository with three missions, in a new or empty folder. */
export async function createDemoProject(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  if ((await readdir(folder)).length > 0) {
    throw new Error(`${folder} is not empty. Choose a new or empty folder for the demo project.`);
  }
  // The user's own git settings, hooks and templates play no part in making it.
  const env = { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
  const run = (args: string[], input?: string): Promise<string> =>
    git(folder, args, { env, input });
  await run(['init', '--quiet', '--template=', `--initial-branch=${TARGET_BRANCH}`]);

  const now = Date.now();
  const clock: Clock = (minutesAgo) => now - minutesAgo * 60_000;
  const history = new History((commands) => run(['fast-import', '--quiet'], commands));
  const first = history.commit(TARGET_BRANCH, {
    time: clock(PROJECT_MINUTES_AGO),
    author: 'user',
    message: 'Start Tally',
    files: PROJECT_FILES,
  });
  history.branch('main', first);
  const leftovers = [];
  for (const mission of MISSIONS) leftovers.push(await commitMission(history, mission, clock));
  await history.write();

  await run(['checkout', '--quiet']);
  for (const { worktrees, untracked, mergedBranches } of leftovers) {
    for (const { path, branch } of worktrees) await run(['worktree', 'add', path, branch]);
    if (mergedBranches.length > 0) await run(['branch', '--delete', ...mergedBranches]);
    await writeFiles(folder, untracked);
  }
  await ensureIdentity(folder);
}

async function writeFiles(folder: string, files: FileSet): Promise<void> {
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  }
}

/** Actions commit, which git refuses to do for someone it does not know. */
async function ensureIdentity(folder: string): Promise<void> {
  const fallbacks = { 'user.name': 'user', 'user.email': 'user@example.com' };
  for (const [key, value] of Object.entries(fallbacks)) {
    if (!(await askGit(folder, ['config', key]))) await git(folder, ['config', key, value]);
  }
}
