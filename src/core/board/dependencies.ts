// Every function here takes the cards of one mission.
import { laneState } from '../lanes/lane-states.ts';
import { excerpt, listed } from '../text/wording.ts';
import type { Card } from './card.ts';

/** Each card after those that it depends on. Cards in or behind a cycle are left out. */
function inDependencyOrder(cards: readonly Card[]): Card[] {
  const dependents = new Map(cards.map(({ id }): [string, Card[]] => [id, []]));
  const unmet = new Map<Card, number>();
  for (const card of cards) {
    const known = card.dependencies.filter((id) => dependents.has(id));
    for (const id of known) dependents.get(id)?.push(card);
    unmet.set(card, known.length);
  }
  const order = cards.filter((card) => unmet.get(card) === 0);
  for (const { id } of order) {
    for (const dependent of dependents.get(id) ?? []) {
      unmet.set(dependent, (unmet.get(dependent) ?? 0) - 1);
      if (unmet.get(dependent) === 0) order.push(dependent);
    }
  }
  return order;
}

/** The longest chain of work that is still to be approved. Empty when nothing waits on anything. */
export function criticalPath(cards: readonly Card[]): string[] {
  const open = cards.filter(
    ({ lane }) => !laneState(lane).meetsDependency && !laneState(lane).isTerminal,
  );
  interface Chain {
    readonly id: string;
    readonly length: number;
    readonly rest: Chain | undefined;
  }
  const chains = new Map<string, Chain>();
  const longest = (ids: Iterable<string>): Chain | undefined =>
    [...ids]
      .flatMap((id) => chains.get(id) ?? [])
      .sort((a, b) => b.length - a.length)
      .at(0);
  for (const { id, dependencies } of inDependencyOrder(open)) {
    const rest = longest(dependencies);
    chains.set(id, { id, length: (rest?.length ?? 0) + 1, rest });
  }
  const path = [];
  for (let chain = longest(chains.keys()); chain; chain = chain.rest) path.push(chain.id);
  return path.length > 1 ? path.reverse() : [];
}

/** By id, the work that could be claimed as soon as that work package is approved. */
export function unblockedByApproving(cards: readonly Card[]): Map<string, Card[]> {
  const oneAway = cards.filter(
    ({ lane, waitingFor }) =>
      laneState(lane).awaits === 'implementer' && new Set(waitingFor).size === 1,
  );
  return Map.groupBy(oneAway, ({ waitingFor: [id = ''] }) => id);
}

/** What approving a work package would mean for the work that waits for it, if any does. */
export function describeApproval(cards: readonly Card[], id: string): string | undefined {
  const freed = unblockedByApproving(cards).get(id) ?? [];
  const held = cards.filter(
    (card) =>
      laneState(card.lane).awaits === 'implementer' &&
      card.waitingFor.includes(id) &&
      !freed.includes(card),
  );
  const named = (some: readonly Card[]): string => excerpt(listed(some.map((card) => card.id)));
  if (freed.length > 0) return `Approving ${id} unblocks ${named(freed)}.`;
  if (held.length === 0) return undefined;
  const others = new Set(
    held.flatMap(({ waitingFor }) => waitingFor).filter((other) => other !== id),
  );
  return `After ${id}, ${named(held)} would still wait for ${excerpt(listed(others))}.`;
}

export type Edge = readonly [dependency: string, dependent: string];

/** The dependencies to draw: those between known cards that no longer route implies. */
export function directEdges(cards: readonly Card[]): Edge[] {
  const bits = new Map(cards.map(({ id }, index) => [id, 1n << BigInt(index)]));
  const ancestors = new Map<string, bigint>();
  const union = (sets: Map<string, bigint>, ids: readonly string[]): bigint =>
    ids.reduce((all, id) => all | (sets.get(id) ?? 0n), 0n);
  for (const { id, dependencies } of inDependencyOrder(cards)) {
    ancestors.set(id, union(ancestors, dependencies) | union(bits, dependencies));
  }
  return cards.flatMap(({ id, dependencies }) => {
    const implied = union(ancestors, dependencies);
    return [...new Set(dependencies)]
      .filter((other) => other !== id && ((bits.get(other) ?? 0n) & ~implied) !== 0n)
      .map((other): Edge => [other, id]);
  });
}
