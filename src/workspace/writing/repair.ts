import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { logPath } from '../../core/missions/mission.ts';
import type { Repair } from '../../core/problem.ts';
import { LOG_REPAIRS } from '../../core/status-log/repairs.ts';
import { readLog } from '../store/read-log.ts';
import type { FreshView } from './fresh-view.ts';
import { privatePath } from './mission-lock.ts';
import { createFile, replaceUnderLock, snapshotPath, writeSnapshot } from './status-files.ts';

/** Mends a mission's status files under its lock. Returns the copies kept of what they were. */
export async function applyRepair(
  { disk, project, mission }: FreshView,
  repair: Repair,
): Promise<string[]> {
  if (mission.logPlace.commit || !mission.problems.some((problem) => problem.repair === repair)) {
    throw new Error('The file has changed, and this repair no longer applies.');
  }
  const backups: string[] = [];
  const backUp = (path: string, bytes: Buffer): void => {
    const time = new Date().toISOString().replaceAll(':', '');
    const backup = privatePath(
      disk.root,
      `kitty-board/backups/${mission.ref.mission}/${time}-${basename(path)}`,
    );
    createFile(backup, bytes);
    backups.push(backup);
  };

  if (repair !== 'rebuildSnapshot') {
    const path = disk.pathForWriting(logPath(mission));
    const before = readFileSync(path);
    // The CLI appends planning rows without the lock, so the file is compared again at the end.
    const stillApplies = (await readLog(disk, logPath(mission)))?.faults.some(
      (fault) => fault.repair === repair,
    );
    backUp(path, before);
    const mended = Buffer.from(LOG_REPAIRS[repair](before.toString('latin1')), 'latin1');
    if (!stillApplies || !readFileSync(path).equals(before)) {
      throw new Error('The log changed during the repair. Try again.');
    }
    replaceUnderLock(path, mended, { fsync: true });
  }
  const log = await readLog(disk, logPath(mission));
  if (log?.faults.length === 0 && project.settings.release.isOurFormat) {
    const snapshot = disk.pathForWriting(snapshotPath(mission));
    if (disk.exists(snapshotPath(mission))) backUp(snapshot, readFileSync(snapshot));
    writeSnapshot(disk, mission, log, project.settings.release);
  }
  return backups;
}
