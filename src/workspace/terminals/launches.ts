import { mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  COMMAND_FILE,
  STATUS_FILE,
  type Command,
  type LaunchStatus,
} from '../../core/terminals/launch.ts';
import { parseJsonObject } from '../../core/text/json.ts';
import { isRunning } from '../attention/processes.ts';
import { readText, type Files } from '../files/files.ts';

/** Writes a file into a new temporary folder that only this user can open. */
export async function writePrivateFile(
  name: string,
  text: string,
): Promise<{ folder: string; path: string }> {
  const folder = await mkdtemp(join(tmpdir(), 'kitty-board-'));
  const path = join(folder, name);
  await writeFile(path, text);
  return { folder, path };
}

/** Resolves to the folder to give to the launcher. */
export async function prepareLaunch(command: Command): Promise<string> {
  return (await writePrivateFile(COMMAND_FILE, JSON.stringify(command))).folder;
}

/** Undefined before the launcher has reported, and once it has gone. */
export async function readLaunchStatus(folder: Files): Promise<LaunchStatus | undefined> {
  const { data } = parseJsonObject(readText(folder, STATUS_FILE)?.text ?? '');
  const status = data as LaunchStatus | undefined;
  // A launcher that was killed, or lost in a restart, leaves its last report behind.
  return status && (await isRunning(status.terminalPid, null)) ? status : undefined;
}
