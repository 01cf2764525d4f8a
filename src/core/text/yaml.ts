import { CORE_SCHEMA, loadAll, YAMLException } from 'js-yaml';
import { LIMITS, sizeText } from '../limits.ts';
import type { Fault } from '../problem.ts';
import { lineOf } from './lines.ts';
import { isRecord, messageOf } from './values.ts';

export interface YamlMapping {
  /** Undefined when nothing could be read. With a repeated key it holds the last value. */
  readonly data: Record<string, unknown> | undefined;
  readonly fault?: Fault;
}

/** Reads YAML 1.2 within the limits. `firstLine` is where the text starts in its file. */
export function parseYamlMapping(text: string, firstLine = 1): YamlMapping {
  const fault = (cause: string, line = 0): Fault => ({
    severity: 'error',
    line: firstLine + line,
    message: cause,
  });
  const load = (allowRepeatedKeys: boolean): YamlMapping => {
    try {
      const data = loadFirstDocument(text, allowRepeatedKeys) ?? {};
      return isRecord(data)
        ? { data }
        : { data: undefined, fault: fault('The YAML must be "key: value" lines.') };
    } catch (error) {
      const yamlError = error instanceof YAMLException ? error : undefined;
      const reason = yamlError?.reason ?? messageOf(error);
      return {
        data: reason.includes('duplicated') && !allowRepeatedKeys ? load(true).data : undefined,
        fault: fault(`The YAML is not valid: ${reason}.`, yamlError?.mark?.line),
      };
    }
  };
  if (text.length <= LIMITS.yamlLength) return load(false);
  const cause = `The YAML is over the limit of ${sizeText(LIMITS.yamlLength)}.`;
  return { data: undefined, fault: fault(cause) };
}

function loadFirstDocument(text: string, json: boolean): unknown {
  const limits = { maxDepth: LIMITS.yamlDepth, maxAliases: LIMITS.yamlAliases };
  return loadAll(text, { schema: CORE_SCHEMA, json, ...limits })[0];
}

/** The line, counted from 1, where a top-level key is written. */
export function lineOfKey(yaml: string, key: string): number | undefined {
  const literal = key.replace(/[^\w]/g, (sign) => (sign < '\u0080' ? `\\${sign}` : sign));
  return lineOf(yaml, new RegExp(`^["']?${literal}["']?[ \\t]*:`, 'm'));
}
