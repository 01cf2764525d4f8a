import { laneState } from '../lanes/lane-states.ts';
import type { Role } from '../lanes/lane.ts';
import { isSendBack } from '../lanes/transitions.ts';
import { splitAgent } from '../missions/assignment.ts';
import { holderOf, type WorkPackage } from '../missions/work-package.ts';
import { implementerOf, namesImplementer } from '../status-log/implementer.ts';
import { ABSENT, slotText, type Delta } from '../status-log/rows.ts';

/**
 * Who keeps the work when it moves into an implementer's lane. The CLI lets only the last actor
 * resume a work package, so a person who starts, unblocks or sends it back must not displace them.
 */
export function keeperOf(workPackage: WorkPackage): string | null {
  const { lane, moves } = workPackage;
  if (laneState(lane).heldBy === 'implementer') return holderOf(workPackage);
  const since = moves.slice(Math.max(moves.findLastIndex(namesImplementer), 0));
  const wasReleased = since.some(
    (move) => laneState(move.to).awaits === 'implementer' && !isSendBack(move),
  );
  return wasReleased ? null : implementerOf(moves);
}

/** What to record so that the state names a new holder and nothing of the one before. */
export function bindingFor(
  { slots, annotations }: WorkPackage,
  agent: string,
  role: Role,
  profile?: string,
): Delta | undefined {
  const isSameAgent = splitAgent(slots.agent).tool === splitAgent(agent).tool;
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
