import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram } from '../../../src/workspace/terminals/find-program.ts';
import { writeFiles } from '../../support/folders.ts';

const npmShim = (interpreter, rest) =>
  [
    '@ECHO off',
    `IF EXIST "%dp0%\\${interpreter}.exe" (`,
    `  SET "_prog=%dp0%\\${interpreter}.exe"`,
    ') ELSE (',
    `  SET "_prog=${interpreter}"`,
    ')',
    `endLocal & goto #_undefined_# 2>NUL || title %COMSPEC% & "%_prog%" ${rest} %*`,
    '',
  ].join('\r\n');

async function findBatchFile(text) {
  const folder = writeFiles({
    'agent.cmd': text,
    'my tool/cli.js': 'console.log(JSON.stringify([process.execArgv, process.argv.slice(2)]))',
  });
  chmodSync(join(folder, 'agent.cmd'), 0o755);
  return { folder, search: await findProgram(join(folder, 'agent.cmd')) };
}

describe('finding a program', () => {
  it('gives a real program as it is, and nothing for a missing one', async () => {
    assert.deepEqual(await findProgram(process.execPath), {
      found: { program: process.execPath, args: [] },
    });
    assert.deepEqual(await findProgram('no-such-agent'), {});
  });

  for (const options of [[], ['--no-warnings']]) {
    it(`starts the script behind npm's batch file, with the options [${options.join()}]`, async () => {
      const shim = npmShim('node', `${options.join(' ')} "%dp0%\\my tool\\cli.js"`);
      const { program, args } = (await findBatchFile(shim)).search.found;
      const printed = execFileSync(program, [...args, '%PATH% & more'], { encoding: 'utf8' });
      assert.deepEqual(JSON.parse(printed), [options, ['%PATH% & more']]);
    });
  }

  it("gives the program behind npm's batch file", async () => {
    const { folder, search } = await findBatchFile('@ECHO off\r\n"%dp0%\\bin\\agent.exe"   %*\r\n');
    assert.deepEqual(search.found, { program: join(folder, 'bin/agent.exe'), args: [] });
  });

  it('names any other batch file', async () => {
    for (const text of ['@powershell agent.ps1 %*', npmShim('sh', ' "%dp0%\\agent.sh"')]) {
      const { folder, search } = await findBatchFile(text);
      assert.deepEqual(search, { batchFile: join(folder, 'agent.cmd') });
    }
  });
});
