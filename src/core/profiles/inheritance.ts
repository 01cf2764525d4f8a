import { isRecord } from '../text/values.ts';
import { MODES, topKeyOf } from './fields.ts';
import type { Field, Fields } from './layers.ts';
import { profileSchema } from './profile.ts';
import { canonicalKey } from './yaml-source.ts';

const UNITED = new Set(['capabilities', 'directive-references', 'tactic-references', MODES]);
const NEVER_INHERITED = new Set(['profile-id', 'specializes-from']);

/** Merges ancestors, nearest first, under a profile's own fields, then applies its `excluding`. */
export function inherit(own: Fields, ancestors: readonly Fields[]): Fields {
  const merged = new Map<string, Field>();
  for (const fields of [own, ...ancestors].reverse()) {
    for (const [name, field] of fields) {
      if (fields !== own && NEVER_INHERITED.has(name)) continue;
      const inherited = UNITED.has(name) ? merged.get(name) : undefined;
      merged.set(name, inherited ? unite(inherited, field) : field);
    }
  }
  // As in the CLI, an ancestor's `excluding` shows in the result but removes nothing.
  exclude(merged, own.get('excluding'));
  return merged;
}

function unite(parent: Field, child: Field): Field {
  const known = new Set(itemsOf(parent).map(identityOf));
  const added = itemsOf(child).filter((item) => !known.has(identityOf(item)));
  if (added.length === 0) return parent;
  return { value: [...itemsOf(parent), ...added], origins: [...parent.origins, ...child.origins] };
}

function exclude(fields: Map<string, Field>, stated: Field | undefined): void {
  const excluding = profileSchema.shape.excluding.parse(stated?.value);
  if (Array.isArray(excluding)) {
    const keys = new Set(excluding.map(canonicalKey)).difference(NEVER_INHERITED);
    for (const name of fields.keys()) if (keys.has(topKeyOf(name))) fields.delete(name);
    return;
  }
  for (const [name, identities] of Object.entries(excluding ?? {})) {
    const field = fields.get(name);
    if (name !== topKeyOf(name) || !Array.isArray(field?.value)) continue;
    const removed = new Set(identities);
    const value = itemsOf(field).filter((item) => !removed.has(identityOf(item)));
    if (value.length > 0) fields.set(name, { ...field, value });
    else fields.delete(name);
  }
}

function itemsOf({ value }: Field): unknown[] {
  return Array.isArray(value) ? value : [];
}

function identityOf(item: unknown): string {
  const identity = isRecord(item) ? (item.code ?? item.id ?? item) : item;
  return typeof identity === 'string' ? identity : JSON.stringify(identity);
}
