import { instantOf } from '../text/time.ts';
import type { Mission } from './mission.ts';

/** Whether a mission needs no more attention, whatever its other files say. */
export function isOver(mission: Mission): boolean {
  return mission.isFinished || stillHolds(mission, 'mergedAt');
}

/** Reopening a mission undoes its acceptance and its merge, though meta.json keeps both times. */
export function stillHolds(
  { meta, log }: Pick<Mission, 'meta' | 'log'>,
  event: 'acceptedAt' | 'mergedAt',
): boolean {
  const at = meta[event];
  return at !== null && (instantOf(log?.reopenedAt) ?? 0) <= (instantOf(at) ?? 0);
}
