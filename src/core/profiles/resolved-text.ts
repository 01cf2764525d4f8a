import { Document, isMap, isScalar, isSeq, Scalar, visit, type YAMLMap } from 'yaml';
import { isRecord } from '../text/values.ts';
import { excerpt } from '../text/wording.ts';
import type { ProfileCatalog, ProfileEntry } from './catalog.ts';
import { SECTIONS, type Origin } from './profile.ts';

/** Longer values go below their key, so that its comment stays in view. */
const INLINE_LENGTH = 44;

/** The places that a profile is made from: its own first, then each ancestor's. */
export function placesOf(catalog: ProfileCatalog, entry: ProfileEntry): Origin[] {
  return [entry.id, ...entry.ancestors].flatMap(
    (id) => catalog.entries.get(id)?.sources.toReversed() ?? [],
  );
}

/** A resolved profile as YAML, with a comment on each value that says where it came from. */
export function resolvedText(catalog: ProfileCatalog, id: string): string {
  const entry = catalog.find(id);
  const problem = catalog.whyUnusable(id);
  if (!entry) return comment([problem ?? '']);

  const places = placesOf(catalog, entry);
  const nameOf = ({ profile, layer }: Origin): string => `${excerpt(profile)} (${layer})`;
  const header = comment([
    'Resolved and read-only. Made from these, the first winning:',
    ...places.map((place) => `  ${nameOf(place)}  ${place.path ?? 'part of Kitty Board'}`),
    ...(problem ? ['', problem] : []),
  ]);
  if (!entry.profile) return header;

  const namesakes = Map.groupBy(places, nameOf);
  const labelOf = (origin: Origin): string =>
    origin.path && namesakes.get(nameOf(origin))?.[1] ? excerpt(origin.path, 200) : nameOf(origin);
  const document = new Document(withoutEmpty(entry.profile), { aliasDuplicateObjects: false });
  const annotate = (map: YAMLMap, prefix: string): void => {
    for (const { key, value } of map.items) {
      if (!isScalar(key)) continue;
      const field = prefix + String(key.value);
      const origins = entry.origins.get(field);
      const note = ` ${origins?.map(labelOf).join(' + ') ?? 'default'}`;
      if (isMap(value) && Object.hasOwn(SECTIONS, field)) annotate(value, `${field}.`);
      else if (isScalar(value) || (isSeq(value) && value.flow)) value.comment = note;
      else key.comment = note;
    }
  };
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value === 'string' && node.value.length > INLINE_LENGTH)
        node.type = Scalar.BLOCK_FOLDED;
    },
    Seq(_, node) {
      node.flow = node.items.every(isScalar) && node.items.join(', ').length <= INLINE_LENGTH;
    },
  });
  if (isMap(document.contents)) annotate(document.contents, '');
  return `${header}\n${document.toString({ flowCollectionPadding: false })}`;
}

function comment(lines: readonly string[]): string {
  return lines.map((line) => `${`# ${line}`.replace(/\s/g, ' ').trimEnd()}\n`).join('');
}

function withoutEmpty(data: Readonly<Record<string, unknown>>): Record<string, unknown> {
  const isEmpty = (value: unknown): boolean =>
    typeof value === 'object' ? Object.keys(value ?? {}).length === 0 : !value && value !== 0;
  return Object.fromEntries(
    Object.entries(data)
      .map(([key, value]) => [key, isRecord(value) ? withoutEmpty(value) : value] as const)
      .filter(([, value]) => !isEmpty(value)),
  );
}
