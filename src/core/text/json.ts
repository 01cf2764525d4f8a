import type { Fault } from '../problem.ts';
import { lineAt } from './lines.ts';
import { isRecord, messageOf } from './values.ts';

export type JsonObject =
  | { readonly data: Record<string, unknown>; readonly fault?: undefined }
  | { readonly data?: undefined; readonly fault: Fault };

export function parseJsonObject(text: string): JsonObject {
  try {
    const data: unknown = JSON.parse(text);
    if (isRecord(data)) return { data };
    return { fault: { severity: 'error', line: 1, message: 'The JSON must be an object.' } };
  } catch (error) {
    const position = /position (\d+)/.exec(messageOf(error))?.[1];
    const cutOff = messageOf(error).includes('end of JSON');
    const line = lineAt(text, Number(position ?? (cutOff ? text.trimEnd().length : 0)));
    return { fault: { severity: 'error', line, message: 'The JSON is not valid.' } };
  }
}
