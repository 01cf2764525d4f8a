type Graph = ReadonlyMap<string, { readonly dependencies: readonly string[] }>;

const LONGEST_SHOWN = 12;

/** The cycles among dependencies, each under the work package whose dependency closes it. */
export function dependencyCycles(graph: Graph): Map<string, string[]> {
  const cycles = new Map<string, string[]>();
  const visited = new Set<string>();
  // The walk keeps its own stack, since a chain may be longer than the call stack allows.
  const path: { id: string; rest: Iterator<string, undefined> }[] = [];
  const depthOf = new Map<string, number>();
  const enter = (id: string): void => {
    visited.add(id);
    depthOf.set(id, path.length);
    path.push({ id, rest: (graph.get(id)?.dependencies ?? []).values() });
  };
  for (const start of graph.keys()) {
    if (!visited.has(start)) enter(start);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const next = top.rest.next().value;
      const depth = next === undefined ? undefined : depthOf.get(next);
      if (next === undefined) {
        depthOf.delete(top.id);
        path.pop();
      } else if (depth !== undefined) {
        const around = path.slice(depth, depth + LONGEST_SHOWN).map(({ id }) => id);
        cycles.set(top.id, [top.id, ...around, ...(around.includes(top.id) ? [] : ['…', top.id])]);
      } else if (!visited.has(next)) {
        enter(next);
      }
    }
  }
  return cycles;
}
