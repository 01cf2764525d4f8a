import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';

/** Starts a script of `processes/` in its own process group, and resolves once it is ready. */
export async function startProcess(script, input, { wrapper = [], env } = {}) {
  const path = join(import.meta.dirname, 'processes', `${script}.ts`);
  const [program, ...args] = [...wrapper, process.execPath, path, JSON.stringify(input)];
  const child = spawn(program, args, { detached: true, env, stdio: ['pipe', 'pipe', 'inherit'] });
  const said = [];
  const lines = createInterface(child.stdout).on('line', (line) => said.push(JSON.parse(line)));
  const closed = once(child, 'close');
  await Promise.race([once(lines, 'line'), closed]);
  return {
    go: () => child.stdin.write('go\n'),
    kill: () => process.kill(-child.pid, 'SIGKILL'),
    ended: closed.then(([code]) => ({
      code,
      result: said.find(({ result }) => result)?.result,
      acknowledged: said.flatMap(({ acknowledged }) => acknowledged ?? []),
      notices: said.flatMap(({ notice }) => notice ?? []),
    })),
  };
}

/** Lets processes go at the same moment, and resolves to what each of them said. */
export async function runTogether(starting) {
  const processes = await Promise.all(starting);
  for (const { go } of processes) go();
  return Promise.all(processes.map(({ ended }) => ended));
}

/** Holds a lock through the `flock` program until the returned function is called. */
export async function holdLock(path) {
  mkdirSync(dirname(path), { recursive: true });
  const holder = spawn('flock', ['-x', path, 'sh', '-c', 'echo held; read _']);
  await once(holder.stdout, 'data');
  return async () => {
    holder.stdin.end();
    await once(holder, 'exit');
  };
}
