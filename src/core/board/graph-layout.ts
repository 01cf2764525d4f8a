import {
  Graph,
  layout,
  type EdgeLabel,
  type GraphLabel,
  type NodeLabel,
  type Point,
} from '@dagrejs/dagre';
import type { Card } from './card.ts';
import { directEdges } from './dependencies.ts';

export const NODE = { width: 164, height: 62 } as const;

/** Above this many nodes, untangling edges takes longer than anyone should wait. */
const MOST_TO_UNTANGLE = 80;

export interface GraphLayout {
  readonly width: number;
  readonly height: number;
  /** Top left corners, by id. */
  readonly corners: ReadonlyMap<string, Point>;
  /** `path` is in SVG's notation. */
  readonly edges: readonly { from: string; to: string; path: string }[];
}

/** Changes only when the layout must. Moves between lanes leave it as it is. */
export function shapeOf(cards: readonly Card[]): string {
  return JSON.stringify(cards.map(({ id, dependencies }) => [id, dependencies]));
}

/** Lays one mission out from left to right. */
export function layOut(cards: readonly Card[]): GraphLayout {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ rankdir: 'LR', nodesep: 12, edgesep: 8, ranksep: 40, marginx: 4, marginy: 4 });
  const edges = directEdges(cards);
  for (const { id } of cards) graph.setNode(id, { ...NODE });
  for (const [from, to] of edges) graph.setEdge(from, to, {});
  layout(graph, { disableOptimalOrderHeuristic: cards.length > MOST_TO_UNTANGLE });

  const side = (id: string, across: number, down = 0): Point => {
    const { x = 0, y = 0 } = graph.node(id);
    return { x: x + (across * NODE.width) / 2, y: y + (down * NODE.height) / 2 };
  };
  return {
    width: graph.graph().width ?? 0,
    height: graph.graph().height ?? 0,
    corners: new Map(cards.map(({ id }) => [id, side(id, -1, -1)])),
    edges: edges.map(([from, to]) => {
      // Dagre's points alternate between the gaps and the columns of nodes that an edge passes.
      const passes = (graph.edge(from, to).points ?? [])
        .slice(1, -1)
        .filter((_, index) => index % 2 === 1)
        .flatMap(({ x, y }) => [-1, 1].map((end) => ({ x: x + (end * NODE.width) / 2, y })));
      return { from, to, path: curveThrough([side(from, 1), ...passes, side(to, -1)]) };
    }),
  };
}

/** Meets every point level. */
function curveThrough(points: readonly Point[]): string {
  const segments = points.map(({ x, y }, index) => {
    const last = points[index - 1];
    const middle = last && (last.x + x) / 2;
    return last ? `C${middle},${last.y} ${middle},${y} ${x},${y}` : `M${x},${y}`;
  });
  return segments.join('');
}
