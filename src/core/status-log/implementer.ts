import { laneState } from '../lanes/lane-states.ts';
import { isSendBack } from '../lanes/transitions.ts';
import { isMigration } from './folds.ts';
import type { Transition } from './rows.ts';

const PLACEHOLDERS = new Set(['', 'user', 'unknown', 'implement-command', 'migration']);

/** Whether a move says who does the work. A reviewer's send-back or a migration does not. */
export function namesImplementer(move: Transition): boolean {
  return (
    laneState(move.to).heldBy === 'implementer' &&
    !isSendBack(move) &&
    !isMigration(move) &&
    !PLACEHOLDERS.has(move.actor)
  );
}

/** Who last took the work on. */
export function implementerOf(moves: readonly Transition[]): string | null {
  return moves.findLast(namesImplementer)?.actor ?? null;
}
