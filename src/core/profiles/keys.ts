import type * as z from 'zod';
import type { Spot } from './mentions.ts';
import { profileFileSchema, SECTIONS } from './profile.ts';

const SHAPES = new Map<string | undefined, Readonly<Record<string, z.ZodType>>>([
  [undefined, profileFileSchema.shape],
  ...Object.entries(SECTIONS).map(([key, { shape }]) => [key, shape] as const),
]);

/** The keys that a profile file may have at a spot, with what each means. None where no key starts. */
export function profileKeysAt({ line, word, key, topKey }: Spot): Map<string, string> {
  const before = line.text.slice(0, word.start - line.start);
  const isInSection = /^ +$/.test(before) && key !== undefined && key === topKey;
  const shape = before === '' || isInSection ? SHAPES.get(key) : undefined;
  return new Map(
    Object.entries(shape ?? {}).map(([name, { description = '' }]) => [name, description]),
  );
}
