// The entry that the editor calls, inside its extension host. scripts/suite.ts starts it.
import { writeFileSync } from 'node:fs';
import Mocha from 'mocha';
import { runWithLifetimes } from '../support/editor/lifetimes.ts';

export async function run() {
  const { names, statsFile } = JSON.parse(process.env.KITTY_BOARD_HOST_SUITE);
  const mocha = new Mocha({ timeout: 60_000, color: false });
  Mocha.reporters.Base.consoleLog = console.log;
  for (const name of names) {
    mocha.suite.emit('pre-require', globalThis, name, mocha);
    // esbuild bundles every file that this pattern can match.
    await import(`./${name}.test.ts`);
  }
  writeFileSync(statsFile, JSON.stringify(await runWithLifetimes(mocha)));
}
