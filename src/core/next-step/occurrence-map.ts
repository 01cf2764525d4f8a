import { inFile, type TextFile } from '../problem.ts';
import { asText } from '../text/lenient.ts';
import { lineOf } from '../text/lines.ts';
import { isRecord } from '../text/values.ts';
import { listed } from '../text/wording.ts';
import { parseYamlMapping } from '../text/yaml.ts';
import { guardFailure, type GuardFailure } from './snapshot.ts';

export const OCCURRENCE_MAP_FILE = 'occurrence_map.yaml';

const PLACEHOLDER = /^(?:TODO|TBD|FIXME|XXX|PLACEHOLDER)$/i;
const OPERATIONS: unknown[] = ['rename', 'remove', 'deprecate'];
const ACTIONS: unknown[] = ['rename', 'manual_review', 'do_not_change', 'rename_if_user_visible'];
const CATEGORIES = [
  'code_symbols',
  'import_paths',
  'filesystem_paths',
  'serialized_keys',
  'cli_commands',
  'user_facing_strings',
  'tests_fixtures',
  'logs_telemetry',
];
const OPTIONAL_LISTS = ['exceptions', 'moves', 'structural_targets'];

/** A bulk edit must say what happens to each kind of occurrence before any work starts. */
export function checkOccurrenceMap(path: string, file: TextFile | undefined): GuardFailure[] {
  if (!file) {
    const message = `A bulk edit needs ${OCCURRENCE_MAP_FILE}, with the term to change and an action for each category.`;
    return [guardFailure('occurrenceMap', path, undefined, message)];
  }
  const text = file.text ?? '';
  const { data = {}, fault } = parseYamlMapping(text);
  const faults = inFile(path, fault ? [fault] : file.faults);
  if (faults.length > 0) return faults.map((problem) => ({ ...problem, about: 'occurrenceMap' }));

  const failures: GuardFailure[] = [];
  const fail = (key: string, message: string): void => {
    const line = lineOf(text, new RegExp(`\\b${key}["']? *:`)) ?? 1;
    failures.push(guardFailure('occurrenceMap', path, line, message));
  };
  const target = isRecord(data.target) ? data.target : {};
  const term = asText(target.term);
  if (term === null || PLACEHOLDER.test(term)) {
    fail('term', 'Set "target.term" to the text that this edit changes.');
  }
  if (target.operation != null && !OPERATIONS.includes(target.operation)) {
    fail('operation', `Set "target.operation" to one of ${OPERATIONS.join(', ')}.`);
  }

  const categories = isRecord(data.categories) ? data.categories : {};
  const missing = CATEGORIES.filter((name) => !(name in categories));
  if (missing.length > 0) {
    fail(
      'categories',
      `"categories" lacks ${listed(missing)}. Use "do_not_change" for those to leave alone.`,
    );
  }
  for (const name of CATEGORIES.filter((known) => known in categories)) {
    const category = categories[name];
    if (!isRecord(category) || !ACTIONS.includes(category.action)) {
      fail(name, `Set the "action" of ${name} to one of ${ACTIONS.join(', ')}.`);
    }
  }
  for (const key of OPTIONAL_LISTS) {
    const entries = data[key] ?? [];
    if (!Array.isArray(entries) || !entries.every(isRecord)) {
      fail(key, `"${key}" must be a list of "key: value" entries.`);
    }
  }
  return failures;
}
