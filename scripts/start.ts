// Sets up a fresh clone and opens an editor with the extension: npm start [folder]
import { randomBytes } from 'node:crypto';
import { mkdtempSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { startCodeServer } from './editor/code-server.ts';
import { Profile } from './editor/profile.ts';
import { installDependencies } from './support/dependencies.ts';
import { scratchFolder } from './support/exit.ts';
import { root, vsixPath } from './support/paths.ts';
import { npm, run } from './support/programs.ts';

// npm runs scripts in the checkout, and keeps the folder that it was called from in INIT_CWD.
const given = process.argv[2] && resolve(process.env.INIT_CWD ?? '', process.argv[2]);
if (given && !statSync(given, { throwIfNoEntry: false })?.isDirectory()) {
  console.error(`${given} is not a folder. Name a project's folder, or nothing for the demo.`);
  process.exit(1);
}

async function createDemo(parent: string): Promise<string> {
  const { createDemoProject, DEMO_FOLDER } = await import('../src/workspace/demo/demo-project.ts');
  const folder = join(parent, DEMO_FOLDER);
  await createDemoProject(folder);
  return folder;
}

async function openOnDesktop(code: string): Promise<void> {
  npm(['run', '--silent', 'build']);
  // The window outlives this script, so the demo has to as well.
  const folder = given || (await createDemo(mkdtempSync(join(tmpdir(), 'kitty-board-'))));
  run(code, [`--extensionDevelopmentPath=${root}`, folder]);
  console.log(`Opened ${folder} in VS Code.`);
}

async function serve(): Promise<void> {
  npm(['run', '--silent', 'package']);
  const folder = given || (await createDemo(scratchFolder()));
  const password = randomBytes(12).toString('base64url');
  // The demo is our own work. For any other folder, the editor asks.
  const args = given ? [] : ['--disable-workspace-trust'];
  const server = await startCodeServer(new Profile(), { vsix: vsixPath, password, args });
  console.log(`
Open      ${server.address(folder).href}
Password  ${password}

Press Ctrl+C to stop${given ? '' : ' and remove the demo'}.`);
}

installDependencies();
const { default: which } = await import('which');
const code = await which('code', { nothrow: true });
await (code && !process.env.KITTY_BOARD_CODE_SERVER ? openOnDesktop(code) : serve());
