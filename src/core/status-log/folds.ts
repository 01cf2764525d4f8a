import {
  isApproval,
  isRollback,
  isRollbackIntoWork,
  leavesApproval,
} from '../lanes/transitions.ts';
import type { Transition } from './rows.ts';

/** What differs between Spec Kitty's release lines when one work package's moves are folded. */
export interface Fold {
  /** Adjusts moves that are already sorted by time and id. */
  order(moves: readonly Transition[]): readonly Transition[];
  /** Whether a move counts, given the last one that did. */
  accepts(move: Transition, last: Transition): boolean;
  /** Whether a move that does not count may still fill claim and verdict slots that are unset. */
  salvages(move: Transition): boolean;
}

export const FOLD_3: Fold = {
  order: (moves) => moves,
  accepts: (move, last) =>
    !(move.at === last.at && isRollbackIntoWork(last) && !isRollbackIntoWork(move)),
  salvages: () => false,
};

export const FOLD_4: Fold = {
  order: placeExitsAfterApprovals,
  accepts(move, last) {
    if (move.at === last.at && isRollback(last) && !isRollback(move)) return false;
    if (move.from === last.to || move.force) return true;
    if (!isMigration(move)) return isRollback(move) || isMigration(last);
    return isRollback(move) && isApproval(last) && last.from === move.from;
  },
  salvages: isMigration,
};

export function isMigration({ actor }: Transition): boolean {
  return actor.startsWith('migration:');
}

/**
 * A reviewer's clock may run ahead. A move out of `approved` that no earlier approval explains goes
 * behind the next approval, together with the moves that continue from it.
 */
function placeExitsAfterApprovals(moves: readonly Transition[]): readonly Transition[] {
  const lastApproval = moves.findLastIndex(isApproval);
  const ordered: Transition[] = [];
  let unpaired = 0;
  let waiting: Transition[] = [];
  moves.forEach((move, index) => {
    const tail = waiting.at(-1);
    const isEarlyExit = leavesApproval(move) && unpaired === 0 && index < lastApproval;
    if (tail ? move.from === tail.to && index < lastApproval : isEarlyExit) {
      waiting.push(move);
      return;
    }
    ordered.push(move);
    if (leavesApproval(move)) unpaired = Math.max(unpaired - 1, 0);
    if (!isApproval(move)) return;
    if (!tail || isApproval(tail)) unpaired++;
    for (const held of waiting) ordered.push(held);
    waiting = [];
  });
  return ordered;
}
