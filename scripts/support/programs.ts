import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { root } from './paths.ts';

/** Runs a program on this terminal, and throws unless it succeeds. */
export function run(program: string, args: string[], options: SpawnSyncOptions = {}): void {
  // Windows starts a .cmd file only through its shell, which takes one line.
  const { error, status, stderr } = /\.cmd$/i.test(program)
    ? spawnSync([program, ...args].map(quoteForCmd).join(' '), withDefaults({ shell: true }))
    : spawnSync(program, args, withDefaults({}));
  if (error) throw error;
  if (status !== 0) {
    throw new Error(`${program} ${args.join(' ')} failed.\n${String(stderr ?? '')}`);
  }

  function withDefaults(extra: SpawnSyncOptions): SpawnSyncOptions {
    return { cwd: root, stdio: 'inherit', ...options, ...extra };
  }
}

const quoteForCmd = (word: string): string => (/^[\w.@=-]+$/.test(word) ? word : `"${word}"`);

export function npm(args: string[], cwd = root, env = process.env): void {
  run(process.platform === 'win32' ? 'npm.cmd' : 'npm', args, { cwd, env });
}
