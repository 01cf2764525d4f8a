import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { commandLine } from '../../../src/core/terminals/launch.ts';
import { isRunning } from '../../../src/workspace/attention/processes.ts';
import { DiskFiles } from '../../../src/workspace/files/disk-files.ts';
import { prepareLaunch, readLaunchStatus } from '../../../src/workspace/terminals/launches.ts';
import { eventually } from '../../support/eventually.ts';
import { temporaryFolder } from '../../support/folders.ts';

const LAUNCHER = join(import.meta.dirname, '../../../src/workspace/terminals/launcher.ts');

describe('the launcher', () => {
  const started = [];
  afterEach(() => started.splice(0).forEach((child) => child.kill()));

  function launch(folder) {
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' };
    const child = spawn(process.execPath, [LAUNCHER, folder], { env });
    started.push(child);
    let output = '';
    child.stdout.on('data', (chunk) => (output += chunk));
    return {
      child,
      says: (text) => eventually(() => (assert.ok(output.includes(text), output), output)),
    };
  }
  const script = (source, ...args) =>
    prepareLaunch({
      program: process.execPath,
      args: ['-e', source, ...args],
      cwd: temporaryFolder(),
    });
  const statusIn = (folder) => readLaunchStatus(new DiskFiles(folder));

  it('passes arguments as they are, runs once, and stays until Enter', async () => {
    const args = ['${env:HOME}', '$(id) `id`', 'a "b" \'c\'', ''];
    const report =
      'console.log("got", JSON.stringify([process.env.ELECTRON_RUN_AS_NODE, ...process.argv.slice(1)]))';
    const folder = await script(`${report}; process.exitCode = 2`, ...args);
    const first = launch(folder);
    await first.says(`got ${JSON.stringify([null, ...args])}`);
    await first.says('exited with code 2');
    assert.doesNotMatch(await launch(folder).says('was not started again'), /got/);
    assert.equal((await statusIn(folder)).ending, 'exited with code 2');
    first.child.stdin.write('\n');
    await once(first.child, 'exit');
    assert.equal(existsSync(folder), false);
  });

  it('says why a program could not be started', async () => {
    const cwd = temporaryFolder();
    await launch(await prepareLaunch({ program: join(cwd, 'gone'), args: [], cwd })).says(
      'gone could not be started',
    );
  });

  it('leaves Ctrl+C to the program, and stops it when the terminal closes', async function () {
    if (process.platform === 'win32') this.skip();
    const folder = await script('setInterval(() => {}, 1000)');
    const { child } = launch(folder);
    const pid = await eventually(async () => (await statusIn(folder)).pid);
    child.kill('SIGINT');
    child.kill('SIGTERM');
    assert.deepEqual(await once(child, 'exit'), [0, null]);
    await eventually(async () => assert.equal(await isRunning(pid, null), false));
  });

  it('shows a command without letting it act on the terminal', () => {
    assert.equal(commandLine(['x', '--note', "it's\u001b[2J\nok"]), "x --note 'it'\\''s [2J ok'");
  });
});
