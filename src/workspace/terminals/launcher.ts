// The program of every terminal that we open. It is bundled apart and runs on the editor's Node.
//
// The editor expands `${…}` in a terminal's arguments, closes the terminal when its program ends,
// and starts that program again after a restart. So the real command comes in a file instead.
import { spawn } from 'node:child_process';
import { readFileSync, rmSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { styleText } from 'node:util';
import { writeFileSync } from 'atomically';
import {
  COMMAND_FILE,
  commandLine,
  STATUS_FILE,
  type Command,
  type LaunchStatus,
} from '../../core/terminals/launch.ts';

const [folder = ''] = process.argv.slice(2);

function takeCommand(): Command | undefined {
  try {
    const text = readFileSync(join(folder, COMMAND_FILE), 'utf8');
    unlinkSync(join(folder, COMMAND_FILE));
    return JSON.parse(text) as Command;
  } catch {
    return undefined;
  }
}

function report(status: Omit<LaunchStatus, 'terminalPid'>): void {
  const text = JSON.stringify({ terminalPid: process.pid, ...status });
  writeFileSync(join(folder, STATUS_FILE), text, { fsync: false });
}

function say(text: string): void {
  process.stdout.write(`${styleText('bold', text)}\n`);
}

function holdOpen(text: string): void {
  say(`\n${text} Press Enter to close this terminal.`);
  // Keys that were meant for the program are neither echoed nor taken for Enter.
  if (process.stdin.isTTY) process.stdin.setRawMode(true);
  process.stdin.once('error', () => process.exit());
  process.stdin.on('data', (keys) => /[\r\n]/.test(String(keys)) && process.exit());
}

function run({ program, args, cwd }: Command): void {
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  const name = basename(program);
  say(`${commandLine([name, ...args])}\n`);
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  const child = spawn(program, args, { cwd, env, stdio: 'inherit' });
  const end = (ending: string): void => {
    report({ pid: child.pid, ending });
    holdOpen(`${name} ${ending}.`);
  };
  child.once('spawn', () => report({ pid: child.pid }));
  child.once('error', ({ message }) => end(`could not be started (${message})`));
  child.once('exit', (code, signal) =>
    end(signal ? `was stopped by ${signal}` : `exited with code ${code}`),
  );

  // Ctrl+C reaches the program too, which decides what it means.
  for (const signal of ['SIGINT', 'SIGQUIT']) process.on(signal, () => undefined);
  for (const signal of ['SIGHUP', 'SIGTERM'] as const) {
    process.on(signal, () => {
      child.kill(signal);
      process.exit();
    });
  }
}

const command = takeCommand();
if (command) run(command);
else holdOpen('This command has run already, and was not started again.');
