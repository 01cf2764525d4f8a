import type * as z from 'zod';
import { isRecord } from '../text/values.ts';
import { excerpt, listed } from '../text/wording.ts';
import { PROFILE_LIMITS } from './limits.ts';
import { nearest } from './nearest.ts';
import { profileSchema, ROLES, SECTIONS } from './profile.ts';
import { canonicalKey, causeOf, type Finding, type KeyPath } from './yaml-source.ts';

/** The list form of `mode-defaults` is held as one more key of its map form, so both can be kept. */
export const MODES = 'mode-defaults.modes';

/** What one file states. A field is a top-level key, or "section.key". */
export interface Stated {
  readonly fields: ReadonlyMap<string, unknown>;
  readonly keys: ReadonlySet<string>;
  readonly findings: readonly FieldFinding[];
}

export interface FieldFinding extends Finding {
  readonly kind: 'unknown' | 'invalid' | 'customRole';
}

type Shape = Readonly<Record<string, z.ZodType>>;

const SECTION_SHAPES = new Map<string, Shape>(
  Object.entries(SECTIONS).map(([key, section]) => [key, section.shape]),
);

export function topKeyOf(field: string): string {
  return field.split('.', 1)[0] ?? field;
}

/** Reads a file's keys one by one, so that a bad value costs only itself. */
export function statedFields(data: Record<string, unknown>): Stated {
  const fields = new Map<string, unknown>();
  const keys = new Set<string>();
  const findings: FieldFinding[] = [];
  const read = (shape: Shape, field: string[], value: unknown, at: KeyPath = field): void => {
    const key = field.at(-1) ?? '';
    const name = `"${excerpt(at.join('.'))}"`;
    const result = Object.hasOwn(shape, key) ? shape[key]?.safeParse(value) : undefined;
    const issue = result?.error?.issues[0];
    if (!result) {
      if (findings.length >= PROFILE_LIMITS.problemsPerFile) return;
      const meant = nearest(key, Object.keys(shape));
      const message = `${name} is not a profile key. ${meant ? `Did you mean "${meant}"?` : 'Remove it.'}`;
      findings.push({ kind: 'unknown', severity: 'warning', at, message });
    } else if (issue) {
      const inner = issue.path.findLast((step) => typeof step === 'string');
      const message = `${name} is ignored until it is corrected: ${causeOf(issue)}${inner ? ` for "${excerpt(inner)}"` : ''}.`;
      findings.push({ kind: 'invalid', severity: 'error', at: [...at, ...issue.path], message });
    } else {
      fields.set(field.join('.'), result.data);
      keys.add(field[0] ?? '');
    }
  };

  for (const [key, value] of Object.entries(data)) {
    const section = SECTION_SHAPES.get(key);
    if (key === 'role') {
      if (!('roles' in data)) read(profileSchema.shape, ['roles'], [value], [key]);
    } else if (section && key === 'mode-defaults' && Array.isArray(value)) {
      read(section, MODES.split('.'), value, [key]);
    } else if (section && isRecord(value)) {
      keys.add(key);
      for (const [inner, item] of Object.entries(value)) {
        const isKeywords = inner === 'keywords' && 'domain-keywords' in section;
        read(section, [key, isKeywords ? 'domain-keywords' : inner], item, [key, inner]);
      }
    } else if (!section || value !== null) {
      read(profileSchema.shape, [key], value);
    }
  }
  const roles = profileSchema.shape.roles.parse(fields.get('roles'));
  return { fields, keys, findings: findings.concat(customRoles(roles, 'roles' in data)) };
}

function customRoles(roles: readonly string[], isList: boolean): FieldFinding[] {
  return roles.flatMap((role, index): FieldFinding[] => {
    if (ROLES.includes(role)) return [];
    const message = `"${excerpt(role)}" is a custom role. The standard roles are ${listed(ROLES)}.`;
    const at = isList ? ['roles', index] : ['role'];
    return [{ kind: 'customRole', severity: 'warning', at, message }];
  });
}

/** Respells keys down to the items of a top-level list, which is as deep as keys have two words. */
export function withCanonicalKeys(
  data: Record<string, unknown>,
  depth = 2,
): Record<string, unknown> {
  const respell = (value: unknown): unknown =>
    isRecord(value) && depth > 1 ? withCanonicalKeys(value, depth - 1) : value;
  return Object.fromEntries(
    Object.entries(data).map(([key, value]) => [
      canonicalKey(key),
      Array.isArray(value) ? value.map(respell) : respell(value),
    ]),
  );
}

/** Puts fields back into the shape of a file. */
export function nested(fields: Iterable<readonly [string, unknown]>): Record<string, unknown> {
  const data: Record<string, unknown> = {};
  for (const [field, value] of fields) {
    const [key = field, inner] = field.split('.');
    data[key] = inner ? { ...(isRecord(data[key]) && data[key]), [inner]: value } : value;
  }
  const modes = data['mode-defaults'];
  const onlyModes = isRecord(modes) && Object.keys(modes).join() === 'modes';
  return onlyModes ? { ...data, 'mode-defaults': modes.modes } : data;
}
