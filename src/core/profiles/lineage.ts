import { compareText, isRecord } from '../text/values.ts';
import { excerpt } from '../text/wording.ts';
import { currentId } from './aliases.ts';
import type { Definition } from './layers.ts';
import { PROFILE_LIMITS } from './limits.ts';
import { SHIPPED_PARENTS } from './shipped-profiles.ts';
import type { KeyPath, YamlSource } from './yaml-source.ts';

const PROFILE_URN = 'agent_profile:';

/** A child's parent, and where that is written. */
export interface Link {
  readonly parent: string;
  readonly path?: string;
  readonly at: KeyPath;
}

/** Each child's link: its own key, else an edge of the highest graph. `graphs` lists the lowest first. */
export function parentLinks(
  definitions: ReadonlyMap<string, Definition>,
  graphs: readonly (readonly YamlSource[])[],
): Map<string, Link> {
  const links = new Map<string, Link>();
  const link = (child: string, { parent, ...place }: Link): void =>
    void links.set(child, { ...place, parent: currentId(parent, definitions) });
  for (const [child, parent] of SHIPPED_PARENTS) {
    if (definitions.get(child)?.sources[0]?.layer === 'shipped') link(child, { parent, at: [] });
  }
  for (const graph of graphs) {
    // Of several parents, the first in the alphabet is set last, and stays.
    const edges = graph.flatMap(edgesOf).sort(([, a], [, b]) => compareText(b.parent, a.parent));
    for (const [child, edge] of edges) link(child, edge);
  }
  for (const [child, { fields }] of definitions) {
    const { value: parent, origins } = fields.get('specializes-from') ?? {};
    if (typeof parent !== 'string' || parent === '') continue;
    link(child, { parent, path: origins?.[0]?.path, at: ['specializes-from'] });
  }
  return links;
}

function edgesOf({ data, path }: YamlSource): [child: string, Link][] {
  const idOf = (urn: unknown): string | undefined =>
    typeof urn === 'string' && urn.startsWith(PROFILE_URN)
      ? urn.slice(PROFILE_URN.length)
      : undefined;
  const edges: unknown[] = Array.isArray(data?.edges) ? data.edges : [];
  return edges.flatMap((edge, index): [string, Link][] => {
    if (!isRecord(edge) || edge.relation !== 'specializes_from') return [];
    const [child, parent] = [idOf(edge.source), idOf(edge.target)];
    return child && parent ? [[child, { parent, path, at: ['edges', index, 'target'] }]] : [];
  });
}

/** A profile's ancestors, nearest first, or why it has no such chain. */
export function ancestry(
  id: string,
  links: ReadonlyMap<string, Link>,
  definitions: ReadonlyMap<string, Definition>,
): { readonly ancestors: readonly string[]; readonly broken?: string; readonly missing?: string } {
  const chain = [id];
  const broken = (why: string): ReturnType<typeof ancestry> => ({ ancestors: [], broken: why });
  for (let link = links.get(id); link; link = links.get(link.parent)) {
    const { parent } = link;
    const path = (): string => [...chain, parent].map((member) => excerpt(member)).join(' → ');
    if (chain.includes(parent)) {
      return broken(`The inheritance runs in a cycle: ${path()}. Remove one of these parents.`);
    }
    if (!definitions.has(parent)) {
      const why = `The parent "${excerpt(parent)}" does not exist (${path()}). Create it or name another.`;
      return { ...broken(why), missing: parent };
    }
    if (chain.push(parent) > PROFILE_LIMITS.ancestors + 1) {
      return broken(
        `The profile is over the limit of ${PROFILE_LIMITS.ancestors} ancestors. Shorten the chain.`,
      );
    }
  }
  return { ancestors: chain.slice(1) };
}
