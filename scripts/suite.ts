// Runs one suite: node scripts/suite.ts unit|host|ui [part of a file's name ...]
import { globSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Mocha from 'mocha';
import { runWithLifetimes } from '../test/support/editor/lifetimes.ts';
import { codeServerLauncher } from './editor/install-code-server.ts';
import { resultsFolder, root } from './support/paths.ts';
import { npm } from './support/programs.ts';
import { readStats, statsPath } from './support/stats.ts';

const [suite = '', ...filters] = process.argv.slice(2);
const folder = join(root, 'test', suite);
const statsFile = statsPath(suite);
const files = globSync('**/*.test.ts', { cwd: folder })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => filters.length === 0 || filters.some((filter) => file.includes(filter)))
  .toSorted();

async function runHere(options: Mocha.MochaOptions): Promise<void> {
  const mocha = new Mocha(options);
  mocha.files = files.map((file) => join(folder, file));
  await mocha.loadFilesAsync();
  writeFileSync(statsFile, JSON.stringify(await runWithLifetimes(mocha)));
}

mkdirSync(resultsFolder, { recursive: true });
rmSync(statsFile, { force: true });
if (files.length === 0) {
  console.error(`No test file in ${folder} matches "${filters.join('" or "')}".`);
  process.exit(1);
}

if (suite === 'host') {
  const { runInHost } = await import('../test/support/editor/run-in-host.ts');
  const names = files.map((file) => file.replace(/\.test\.ts$/, ''));
  npm(['run', '--silent', 'build']);
  await runInHost({
    entry: 'test/host/index.ts',
    env: { KITTY_BOARD_HOST_SUITE: JSON.stringify({ names, statsFile }) },
  });
} else if (suite === 'ui') {
  // Installed now, so that it does not count against the first test's time.
  codeServerLauncher();
  npm(['run', '--silent', 'package']);
  await runHere({ timeout: 180_000, slow: 30_000 });
} else {
  await runHere({ timeout: 60_000, reporter: 'dot' });
}
// Exiting also stops the editor that UI tests share.
process.exit(readStats(suite)?.failures === 0 ? 0 : 1);
