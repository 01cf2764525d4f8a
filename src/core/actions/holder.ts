import { laneState } from '../lanes/lane-states.ts';
import type { Role } from '../lanes/lane.ts';
import { isSendBack } from '../lanes/transitions.ts';
import { splitAgent } from '../missions/assignment.ts';
import { holderOf, type WorkPackage } from '../missions/work-package.ts';
import { namesImplementer } from '../status-log/implementer.ts';
import { ABSENT, slotText, type Delta, type Transition } from '../status-log/rows.ts';

/**
 * Who keeps the work when it moves into an implementer's lane. The CLI lets only the last actor
 * resume a work package, so a person who starts, unblocks or sends it back must not displace them.
 */
export function keeperOf(workPackage: WorkPackage): string | null {
  const { lane, moves } = workPackage;
  if (laneState(lane).heldBy === 'implementer') return holderOf(workPackage);
  const taken = moves.findLastIndex(takesWork);
  const wasReleased = moves
    .slice(taken)
    .some((move) => laneState(move.to).awaits === 'implementer' && !isSendBack(move));
  return wasReleased ? null : (moves[taken]?.actor ?? null);
}

/** The CLI lets any agent resume work that one of these holds. */
export function standsForAnyAgent(actor: string): boolean {
  return actor === 'implement-command' || actor === 'unknown';
}

function takesWork(move: Transition): boolean {
  if (laneState(move.to).heldBy !== 'implementer') return false;
  // The CLI's `implement` takes submitted work back with a forced row that links no feedback.
  if (isSendBack(move)) {
    return (
      move.force && !move.reviewResult && !move.reviewRef?.includes('://') && move.actor !== 'user'
    );
  }
  return namesImplementer(move) || standsForAnyAgent(move.actor);
}

/** What to record so that the state names a new holder and nothing of the one before. */
export function bindingFor(
  { slots, annotations }: WorkPackage,
  agent: string,
  role: Role,
  profile?: string,
): Delta | undefined {
  if (standsForAnyAgent(agent)) {
    return (slots.role ?? role) === role ? undefined : { release_runtime_claim: true, role };
  }
  const { tool, isColonForm } = splitAgent(agent);
  const isSameAgent = isColonForm ? slots.agent === agent : splitAgent(slots.agent).tool === tool;
  if (isSameAgent && slots.role === role) return profile ? { agent_profile: profile } : undefined;

  // An agent that takes the work back in the same role gets back the model and profile it had.
  const earlier: { agent_profile?: string; model?: string } = {};
  for (const { actor, delta } of annotations) {
    if (delta.role !== role || (delta.agent ?? actor) !== agent) continue;
    earlier.agent_profile = slotText(delta.agent_profile) ?? earlier.agent_profile;
    earlier.model = slotText(delta.model) ?? earlier.model;
  }
  const leftOver = Object.entries(ABSENT).filter(([slot]) =>
    slotText(slots[slot as keyof typeof ABSENT]),
  );
  const chosen = Object.entries({ ...earlier, ...(profile && { agent_profile: profile }) }).filter(
    ([, value]) => value,
  );
  return {
    ...(slots.shell_pid != null && { release_runtime_claim: true }),
    ...Object.fromEntries([...leftOver, ...chosen]),
    agent,
    role,
  };
}
