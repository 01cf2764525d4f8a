import type { Mission } from '../missions/mission.ts';
import { isFinalized } from '../next-step/work-packages.ts';

const DORMANT_AFTER = 14 * 24 * 60 * 60 * 1000;

/** Whether nothing has happened in a mission for two weeks. */
export function isDormant({ lastActivity, workPackages }: Mission, now: number): boolean {
  // With no date at all, only a mission that is still being planned is taken to be new.
  return lastActivity === 0
    ? workPackages.values().some(isFinalized)
    : now - lastActivity > DORMANT_AFTER;
}
