// Guesses that are far cheaper than reading a mission. They decide only what is read first.
import { TASKS_FOLDER } from '../../core/missions/work-package-file.ts';
import { idFromFileName } from '../../core/missions/work-package-id.ts';
import { SNAPSHOT_FILE } from '../../core/status-log/rows.ts';
import { looksFinished } from '../../core/status-log/status-json.ts';
import type { DiskFiles } from '../files/disk-files.ts';
import { readText, type Files } from '../files/files.ts';
import { pauseIfDue } from '../files/pause.ts';
import { coordinationWorktree, placeIn } from './places.ts';

/** Every move replaces status.json, which touches the folder that holds it. */
export async function lastTouchedFirst(
  disk: DiskFiles,
  names: readonly string[],
): Promise<string[]> {
  const times: [name: string, touchedAt: number][] = [];
  for (const name of names) {
    const touchedIn = (checkout: string): number => disk.touchedAt(placeIn(checkout, name).folder);
    times.push([name, touchedIn(coordinationWorktree(name)) || touchedIn('')]);
    await pauseIfDue();
  }
  return times.sort(([, a], [, b]) => b - a).map(([name]) => name);
}

export function isProbablyFinished(files: Files, name: string): boolean {
  const { folder } = placeIn('', name);
  const fileCount = files
    .list(`${folder}/${TASKS_FOLDER}`)
    ?.filter((entry) => idFromFileName(entry.name)).length;
  return looksFinished(readText(files, `${folder}/${SNAPSHOT_FILE}`)?.text ?? '', fileCount ?? 0);
}
