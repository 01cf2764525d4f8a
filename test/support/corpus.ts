import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { temporaryFolder } from './folders.ts';

const corpus = process.env.KITTY_BOARD_CORPUS;

/** Declares tests that need the corpus. They are skipped unless KITTY_BOARD_CORPUS names it. */
export function describeWithCorpus(title, tests) {
  if (corpus) describe(title, tests);
  else describe(title, () => it('needs KITTY_BOARD_CORPUS'));
}

export const corpusPath = (path) => resolve(corpus, path);

export function corpusJson(path) {
  const bytes = path.endsWith('.xz')
    ? execFileSync('xz', ['-dc', corpusPath(path)], { maxBuffer: Infinity })
    : readFileSync(corpusPath(path));
  return JSON.parse(bytes.toString());
}

/** Unpacks the 300 real missions and returns the project's root. */
export function unpackMissions(root = temporaryFolder()) {
  execFileSync('tar', ['-xf', corpusPath('missions.tar.xz'), '-C', root]);
  return root;
}

/** Restores a repository that the real CLI drove, such as "coord-midflight". */
export function restoreRecording(name, root = join(temporaryFolder(), name)) {
  execFileSync('sh', [corpusPath('recorded/restore.sh'), name, root], { stdio: 'pipe' });
  return root;
}
