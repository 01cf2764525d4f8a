import { rmSync } from 'node:fs';
import type { Plan } from '../../core/actions/decide.ts';
import { logPath } from '../../core/missions/mission.ts';
import type { FreshView } from './fresh-view.ts';
import { appendRows, createFile, snapshotPath } from './status-files.ts';

/** Writes the review cycles and then the rows that point to them: all of it, or nothing. */
export function applyPlans({ disk, mission }: FreshView, plans: readonly Plan[]): void {
  const log = disk.pathForWriting(logPath(mission));
  disk.pathForWriting(snapshotPath(mission));
  // The CLI reads feedback in the primary, and commits a copy beside the log.
  const folders = new Set(
    [mission.home, mission.logPlace].filter(({ commit }) => !commit).map(({ folder }) => folder),
  );
  const created: string[] = [];
  try {
    for (const cycle of plans.flatMap(({ reviewCycle }) => reviewCycle ?? [])) {
      for (const folder of folders) {
        const path = disk.pathForWriting(`${folder}/${cycle.path}`);
        createFile(path, cycle.text);
        created.push(path);
      }
    }
    appendRows(log, plans.map(({ rows }) => rows).join(''));
  } catch (error) {
    for (const path of created) rmSync(path);
    throw error;
  }
}
