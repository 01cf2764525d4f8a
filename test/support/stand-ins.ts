import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { writeFiles } from './folders.ts';

// It stays until it reads a line, and takes that line as its exit code.
const source = (stays) => `#!${process.execPath}
const { appendFileSync } = require('node:fs');
const { basename, join } = require('node:path');
const call = { program: basename(__filename), args: process.argv.slice(2), cwd: process.cwd(), pid: process.pid };
appendFileSync(join(__dirname, 'calls.jsonl'), JSON.stringify(call) + '\\n');
console.log('The stand-in for ' + call.program + ' is here.');
${stays ? "process.stdin.once('data', (line) => process.exit(Number(line)));" : ''}
`;

/** Programs that record their arguments and folder. Agents stay until they are typed an exit code. */
export function standIns({ agents = [], programs = [] }) {
  const files = Object.fromEntries([
    ...agents.map((name) => [name, source(true)]),
    ...programs.map((name) => [name, source(false)]),
  ]);
  const folder = writeFiles(files);
  for (const name of Object.keys(files)) chmodSync(join(folder, name), 0o755);
  const log = join(folder, 'calls.jsonl');
  return {
    path: (name) => join(folder, name),
    // A real agent or CLI on this machine must never stand in for a stand-in.
    env: { PATH: [folder, ...withoutPrograms(Object.keys(files))].join(delimiter) },
    calls: (program) =>
      (existsSync(log) ? readFileSync(log, 'utf8').trimEnd().split('\n') : [])
        .map((line) => JSON.parse(line))
        .filter((call) => call.program === program),
  };
}

function withoutPrograms(names) {
  return process.env.PATH.split(delimiter).filter(
    (folder) => !names.some((name) => existsSync(join(folder, name))),
  );
}
