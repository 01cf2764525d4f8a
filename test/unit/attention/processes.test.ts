import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { isRunning, processStart } from '../../../src/workspace/attention/processes.ts';

describe('processes', () => {
  it('knows a process by its id and its start, until it exits', async () => {
    const before = Date.now() / 1000;
    const child = spawn(process.execPath, ['-e', 'process.stdin.resume()']);
    const after = Date.now() / 1000;
    const start = await processStart(child.pid);
    try {
      assert.match(start, /^\d+\.\d\d?$/);
      assert.ok(Number(start) > before - 2 && Number(start) < after + 2);
      assert.equal(await isRunning(child.pid, start), true);
      assert.equal(await isRunning(child.pid, null), true);
      assert.equal(await isRunning(child.pid, String(Number(start) - 1)), true);
      assert.equal(await isRunning(child.pid, String(Number(start) - 60)), false);
      assert.equal(await isRunning(child.pid, 'yesterday'), false);
    } finally {
      child.stdin.end();
      await once(child, 'exit');
    }
    assert.equal(await isRunning(child.pid, start), false);
  });

  it('takes nothing else for a process id', async () => {
    for (const pid of [0, -1, 1.5, NaN, 2 ** 40]) assert.equal(await processStart(pid), undefined);
  });
});
