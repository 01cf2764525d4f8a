import type { Mission } from '../missions/mission.ts';

const DORMANT_AFTER = 14 * 24 * 60 * 60 * 1000;

/** Whether nothing has happened in a mission for two weeks. */
export function isDormant({ lastActivity, workPackages }: Mission, now: number): boolean {
  // With no date at all, only a mission that has no work packages yet is taken to be new.
  return lastActivity === 0 ? workPackages.size > 0 : now - lastActivity > DORMANT_AFTER;
}
