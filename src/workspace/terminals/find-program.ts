import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import which from 'which';
import type { Command } from '../../core/terminals/launch.ts';

/** What starts a program without a shell. Its own arguments follow `args`. */
export type Program = Pick<Command, 'program' | 'args'>;

/** Has neither when nothing has the name. */
export interface ProgramSearch {
  readonly found?: Program;
  /** A Windows batch file has the name, and only a shell could run it. */
  readonly batchFile?: string;
}

const BATCH_FILE = /\.(?:bat|cmd)$/i;

/** The last line of the batch file that npm installs a tool as: a script for Node, or a program. */
const NPM_SHIM = /(?:"%_prog%" (?<options>[^"\r\n]*)|^)"%dp0%\\(?<target>[^"]+)" +%\*/m;

export async function findProgram(name: string): Promise<ProgramSearch> {
  const path = (await onPath(name, '.EXE;.COM')) ?? (await onPath(name, '.CMD;.BAT'));
  if (path === undefined) return {};
  if (!BATCH_FILE.test(path)) return { found: { program: path, args: [] } };
  const found = await behindNpmShim(path);
  return found ? { found } : { batchFile: path };
}

async function behindNpmShim(shim: string): Promise<Program | undefined> {
  const text = await readFile(shim, 'utf8').catch(() => '');
  const { options, target } = NPM_SHIM.exec(text)?.groups ?? {};
  if (target === undefined) return undefined;
  const file = resolve(dirname(shim), ...target.split('\\'));
  if (options === undefined) return /\.exe$/i.test(file) ? { program: file, args: [] } : undefined;
  const node = text.includes('SET "_prog=node"') ? await onPath('node', '.EXE') : undefined;
  return node ? { program: node, args: [...(options.match(/\S+/g) ?? []), file] } : undefined;
}

/** Only Windows tries the extensions. */
async function onPath(name: string, extensions: string): Promise<string | undefined> {
  const path = await which(name, { nothrow: true, pathExt: extensions });
  return path ? resolve(path) : undefined;
}
