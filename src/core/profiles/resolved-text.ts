import { Document, isMap, isScalar, isSeq, Scalar, type YAMLMap } from 'yaml';
import { isRecord } from '../text/values.ts';
import { excerpt } from '../text/wording.ts';
import type { ProfileCatalog, ProfileEntry } from './catalog.ts';
import { SECTIONS, type Origin } from './profile.ts';

/** Where comments start. Longer values go below their key. */
const COLUMN = 44;
/** Marks where a line is padded. YAML escapes it in values, so it occurs nowhere else. */
const TAB = '\u0001';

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
  if (!entry) return `# ${oneLine(problem ?? '')}\n`;

  const places = placesOf(catalog, entry);
  const nameOf = ({ profile, layer }: Origin): string => `${oneLine(excerpt(profile))} (${layer})`;
  const header = [
    '# Resolved and read-only. It is made from these, and the first wins.\n',
    ...places.map(
      (place) => `#   ${nameOf(place)}${TAB}${oneLine(place.path ?? 'part of Kitty Board')}\n`,
    ),
    problem ? `#\n# ${oneLine(problem)}\n` : '',
  ].join('');
  if (!entry.profile) return aligned(header);

  const namesakes = Map.groupBy(places, nameOf);
  const labelOf = (origin: Origin): string =>
    origin.path && namesakes.get(nameOf(origin))?.[1] ? oneLine(origin.path) : nameOf(origin);
  const document = new Document(withoutEmpty(entry.profile), { aliasDuplicateObjects: false });
  const annotate = (map: YAMLMap, prefix: string): void => {
    for (const { key, value } of map.items) {
      if (!isScalar(key)) continue;
      const field = prefix + String(key.value);
      if (isMap(value) && Object.hasOwn(SECTIONS, field)) {
        annotate(value, `${field}.`);
        continue;
      }
      const note = TAB + (entry.origins.get(field)?.map(labelOf).join(' + ') ?? 'default');
      const isShort = `  ${String(key.value)}: ${JSON.stringify(value)}`.length < COLUMN;
      if (isSeq(value)) value.flow = isShort;
      if (isScalar(value) && !isShort) value.type = Scalar.BLOCK_FOLDED;
      if (isScalar(value) || (isSeq(value) && isShort)) value.comment = note;
      else key.comment = note;
    }
  };
  if (isMap(document.contents)) annotate(document.contents, '');
  const body = document.toString({ flowCollectionPadding: false });
  return `${aligned(header)}\n${aligned(body.replaceAll(` #${TAB}`, `${TAB}# `), COLUMN)}`;
}

/** Pads each line so that what follows its `TAB` starts in one column. */
function aligned(text: string, column?: number): string {
  const lines = text.split('\n').map((line) => line.split(TAB));
  const width = column ?? Math.max(...lines.map(([left = '', right]) => (right ? left.length : 0)));
  return lines
    .map(([left = '', right]) => (right ? `${left.padEnd(width)}  ${right}` : left))
    .join('\n');
}

function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]/gu, ' ');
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
