import { isRecord } from '../text/values.ts';
import { excerpt, listed } from '../text/wording.ts';
import { withCanonicalKeys, type FieldFinding } from './fields.ts';
import { DESIGN_FOLDER } from './folders.ts';
import { canonicalKey, type Finding, type KeyPath } from './yaml-source.ts';

export const SKIPPED = 'The Spec Kitty CLI skips this file';

const ITEM_KEYS = {
  'mode-defaults': ['description', 'use-case'],
  'directive-references': ['name', 'rationale'],
  'tactic-references': ['rationale'],
  'toolguide-references': ['rationale'],
  'styleguide-references': ['rationale'],
};

/** Says so where one of our own findings also makes the CLI skip the file. */
export function notingSkip(finding: FieldFinding): Finding {
  const [key, inner] = finding.at;
  const skips = {
    customRole: false,
    unknown: inner === undefined || key === 'context-sources',
    invalid: inner !== 'keywords' && inner !== 'partners',
  }[finding.kind];
  return skips ? { ...finding, message: `${finding.message} ${SKIPPED}.` } : finding;
}

/** What we read and the CLI does not. It hides such a profile without a word. */
export function reasonsToSkip(raw: Record<string, unknown>, overridesBuiltIn: boolean): Finding[] {
  const data = withCanonicalKeys(raw);
  const findings: Finding[] = [];
  const skip = (at: KeyPath, why: string): void =>
    void findings.push({ severity: 'warning', at, message: `${SKIPPED}: ${why}` });
  const unsupported = (at: KeyPath, what: string): void =>
    skip(at, `it does not accept ${what}. Remove that, or move the file to ${DESIGN_FOLDER}.`);
  const section = (key: string): Record<string, unknown> => (isRecord(data[key]) ? data[key] : {});

  for (const key of ['specializes-from', 'initialization']) {
    if (key in data) unsupported([key], `"${key}"`);
  }
  if (isRecord(data['mode-defaults'])) unsupported(['mode-defaults'], 'a map as "mode-defaults"');
  if ('paradigms' in section('context-sources')) {
    unsupported(['context-sources', 'paradigms'], '"paradigms"');
  }
  for (const key of ['secondary-awareness', 'avoidance-boundary']) {
    if (Array.isArray(section('specialization')[key])) {
      skip(['specialization', key], `"${key}" is a list. Write it as one text.`);
    }
  }
  if (itemsOf(section('context-sources').directives).some((item) => typeof item !== 'string')) {
    skip(['context-sources', 'directives'], 'write each directive as a code in quotes.');
  }
  if (
    'schema-version' in data &&
    data['schema-version'] !== '1.0' &&
    data['schema-version'] !== '2'
  ) {
    skip(['schema-version'], 'write "schema-version" as "1.0" or "2", in quotes.');
  }
  for (const [key, required] of Object.entries(ITEM_KEYS)) {
    for (const [index, item] of itemsOf(data[key]).entries()) {
      if (!isRecord(item)) continue;
      const missing = required.filter((inner) => !(inner in item));
      if (missing.length > 0) skip([key, index], `add ${quoted(missing)} to this item.`);
      if (typeof item.code === 'number') skip([key, index, 'code'], 'put the code in quotes.');
    }
  }
  if ('role' in data && ('roles' in data || overridesBuiltIn)) {
    skip(['role'], `"role" collides with the profile's "roles". Use "roles" alone.`);
  }
  for (const key of Object.keys(raw)) {
    const spelling = canonicalKey(key);
    if (key !== spelling && (overridesBuiltIn || spelling === 'applies_to_languages')) {
      skip([key], `spell "${excerpt(key)}" as "${excerpt(spelling)}".`);
    }
  }
  const missing = overridesBuiltIn ? [] : missingForCli(data);
  if (missing.length > 0) {
    skip(
      ['profile-id'],
      `only an override of a built-in profile may be partial. Add ${quoted(missing)}.`,
    );
  }
  return findings;
}

/** The keys that the CLI asks of a profile that stands alone, and that this one lacks. */
export function missingForCli(data: Record<string, unknown>): string[] {
  const required = {
    name: data.name,
    purpose: data.purpose,
    roles: data.roles ?? data.role,
    'specialization.primary-focus': isRecord(data.specialization)
      ? data.specialization['primary-focus']
      : undefined,
  };
  return Object.entries(required).flatMap(([key, value]) => (value === undefined ? [key] : []));
}

function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

function quoted(keys: readonly string[]): string {
  return listed(keys.map((key) => `"${key}"`));
}
