import { ACTIONS, type ActionId } from '../actions/action-table.ts';
import { dependenciesMet } from '../actions/gates.ts';
import { whyNot } from '../actions/offers.ts';
import { laneState } from '../lanes/lane-states.ts';
import type { Role } from '../lanes/lane.ts';
import { splitAgent } from '../missions/assignment.ts';
import { holderOf, type WorkPackage } from '../missions/work-package.ts';
import type { Decision } from '../next-step/decision.ts';
import { excerpt } from '../text/wording.ts';

/** The action by which each role takes a work package. */
export const TAKING: Readonly<Record<Role, ActionId>> = {
  implementer: 'start',
  reviewer: 'review',
};

/** The role in which an agent would get a work package, or why none can. */
export function roleFor(workPackage: WorkPackage): { role: Role } | { whyNot: string } {
  const { heldBy, awaits, label, isOnBoard } = laneState(workPackage.lane);
  if (heldBy) return { role: heldBy };
  if (isOnBoard && (awaits === null || awaits === 'merge')) {
    return { whyNot: `${workPackage.id} is ${label}, so there is nothing for an agent to do.` };
  }
  const role = awaits === 'reviewer' ? awaits : 'implementer';
  const reason = whyNot(TAKING[role], workPackage);
  return reason ? { whyNot: reason } : { role };
}

export interface Claim {
  /** None when the agent has the work in hand already. */
  readonly actions: readonly ActionId[];
  /** Whom the work is taken from. */
  readonly displaces?: string;
}

/** What must be written before an agent can go to work. */
export function claimFor(
  workPackage: WorkPackage,
  role: Role,
  agent: string,
): Claim | { whyNot: string } {
  const holder = holderOf(workPackage);
  const taking = TAKING[role];
  const displaces = holder && splitAgent(holder).tool !== agent ? holder : undefined;
  if (ACTIONS[taking].from.includes(workPackage.lane)) return { actions: [taking], displaces };
  if (!displaces) return { actions: [] };
  const reason =
    role === 'reviewer'
      ? `${excerpt(displaces)} is reviewing ${workPackage.id}, and it takes one reviewer at a time.`
      : dependenciesMet(workPackage);
  return reason ? { whyNot: reason } : { actions: ['release', taking], displaces };
}

/** Accepting, merging and answering are a person's to do. */
export function isForAgent({ kind, need }: Decision): boolean {
  return kind === 'step' && need !== 'acceptance';
}
