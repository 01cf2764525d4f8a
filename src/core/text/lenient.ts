import * as z from 'zod';

// Schemas for reading, where a field of the wrong type costs only itself.

/** Trimmed text; null when blank or not a scalar. Numbers count, since YAML needs no quotes. */
export function asText(value: unknown): string | null {
  const isScalar = typeof value === 'string' || typeof value === 'number';
  return isScalar ? String(value).trim() || null : null;
}

/** A list of text, from a list or from text with commas. */
export function asTextList(value: unknown): string[] {
  const items: unknown[] = Array.isArray(value)
    ? value
    : (asText(value)
        ?.replace(/^\[|\]$/g, '')
        .split(',') ?? []);
  return items.map(asText).filter((item) => item !== null);
}

export const lenientText = z.unknown().optional().transform(asText);

export const lenientList = z.unknown().optional().transform(asTextList);

export function orAbsent<T extends z.ZodType>(schema: T): z.ZodCatch<z.ZodOptional<T>> {
  return schema.optional().catch(undefined);
}

export const anything = z.unknown().optional();
