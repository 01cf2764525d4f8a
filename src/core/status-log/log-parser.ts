import { LIMITS, sizeText } from '../limits.ts';
import type { Fault, Repair } from '../problem.ts';
import { asText } from '../text/lenient.ts';
import { isRecord } from '../text/values.ts';
import { readAnnotation, readTransition } from './row-schemas.ts';
import type { Annotation, RetrospectiveRow, Transition } from './rows.ts';

/** The rows of a log, in file order. */
export interface StatusLog {
  readonly transitions: readonly Transition[];
  readonly annotations: readonly Annotation[];
  readonly retrospective: readonly RetrospectiveRow[];
  /** When the mission was last reopened after landing. */
  readonly reopenedAt: string | null;
  /** Every place that makes the CLI reject the log. */
  readonly faults: readonly Fault[];
  readonly lineCount: number;
}

export const EMPTY_LOG: StatusLog = {
  transitions: [],
  annotations: [],
  retrospective: [],
  reopenedAt: null,
  faults: [],
  lineCount: 0,
};

export const CONFLICT_MARKER = /^(?:<{7}|={7}|>{7}|\|{7})(?:\s|$)/;

const RETROSPECTIVE_TYPES = new Set<unknown>([
  'RetrospectiveCaptured',
  'RetrospectiveCaptureFailed',
  'RetrospectiveSkipped',
]);

/** Reads a log piece by piece, and can carry on from rows that were read earlier. */
export class LogParser {
  readonly #transitions: Transition[];
  readonly #annotations: Annotation[];
  readonly #retrospective: RetrospectiveRow[];
  readonly #faults: Fault[];
  #reopenedAt: string | null;
  #line: number;

  constructor(earlier: StatusLog = EMPTY_LOG) {
    this.#transitions = [...earlier.transitions];
    this.#annotations = [...earlier.annotations];
    this.#retrospective = [...earlier.retrospective];
    this.#faults = [...earlier.faults];
    this.#reopenedAt = earlier.reopenedAt;
    this.#line = earlier.lineCount;
  }

  get log(): StatusLog {
    return {
      transitions: this.#transitions,
      annotations: this.#annotations,
      retrospective: this.#retrospective,
      reopenedAt: this.#reopenedAt,
      faults: this.#faults,
      lineCount: this.#line,
    };
  }

  get hasGivenUp(): boolean {
    return this.#faults.length > LIMITS.badRowsPerLog;
  }

  /** Takes whole lines. With `hasBadBytes`, a replacement character marks invalid UTF-8. */
  read(text: string, { hasBadBytes = false, endsFile = true } = {}): this {
    const lines = text.split(text.includes('\r') ? /\r\n?|\n/ : '\n');
    if (lines.at(-1) === '') lines.pop();
    const last = endsFile ? lines.findLastIndex((line) => line.trim() !== '') : -1;
    for (let index = 0; index < lines.length && !this.hasGivenUp; index++) {
      this.#line++;
      this.#readLine(lines[index] ?? '', hasBadBytes, index === last);
    }
    return this;
  }

  #readLine(raw: string, hasBadBytes: boolean, isLast: boolean): void {
    if (raw.length > LIMITS.logLineLength) {
      return this.#skip(`The line is over the limit of ${sizeText(LIMITS.logLineLength)}.`);
    }
    if (raw.startsWith('\uFEFF')) {
      this.#fault('The line starts with a byte order mark.', 'it is removed', 'dropByteOrderMark');
    }
    const line = raw.trim();
    if (line === '') return;
    const json = parseJson(line);
    if (json === undefined && isLast && isCutOff(line)) {
      this.#fault('The last row is cut off.', 'it is set aside', 'setTornLineAside');
    } else if (hasBadBytes && line.includes('\uFFFD')) {
      this.#skip('The line is not valid UTF-8.');
    } else if (isRecord(json)) {
      this.#readRow(json);
    } else if (CONFLICT_MARKER.test(line)) {
      this.#fault('This is a merge conflict marker.', 'both sides are joined', 'joinConflict');
    } else {
      this.#skip('The line is not a JSON object.');
    }
  }

  #readRow(json: Record<string, unknown>): void {
    const { kind, event_name: name } = json;
    if (kind === 'annotation') {
      this.#add(this.#annotations, readAnnotation(json, this.#line));
    } else if (kind != null) {
      this.#skip('"kind" can only be "annotation".');
    } else if (typeof name === 'string' && name.startsWith('retrospective.')) {
      this.#retrospective.push({
        name: name.slice('retrospective.'.length),
        id: asText(json.event_id) ?? '',
        at: asText(json.at) ?? '',
        payload: isRecord(json.payload) ? json.payload : {},
      });
    } else if (json.event_type === 'MissionReopened') {
      this.#reopenedAt = asText(json.timestamp ?? json.at);
    } else if (!('event_type' in json || RETROSPECTIVE_TYPES.has(json.type))) {
      this.#add(this.#transitions, readTransition(json, this.#line));
    }
  }

  #add<T>(rows: T[], row: T | string): void {
    if (typeof row === 'string') this.#skip(row);
    else rows.push(row);
  }

  #skip(cause: string): void {
    this.#fault(`${cause} It is left out of the board.`, 'the line is mended or removed');
  }

  #fault(cause: string, wayOut: string, repair?: Repair): void {
    const message =
      this.#faults.length < LIMITS.badRowsPerLog
        ? `${cause} Spec Kitty rejects the whole log until ${wayOut}.`
        : `The log is over the limit of ${LIMITS.badRowsPerLog} bad lines, so the rest was not read. Restore it from git.`;
    this.#faults.push({ severity: 'error', line: this.#line, message, repair });
  }
}

export function parseLog(text: string, earlier?: StatusLog): StatusLog {
  return new LogParser(earlier).read(text).log;
}

/** The start of one row and nothing more, so setting it aside loses no complete row. */
function isCutOff(line: string): boolean {
  const structure = line.replace(/"[^"\\]*(?:\\.[^"\\]*)*"?/g, '');
  const isOpen = structure.split('{').length > structure.split('}').length;
  return line.startsWith('{') && isOpen && !line.includes('{"actor"', 1);
}

function parseJson(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    // Python writes and reads these as numbers.
    const standard = line.replace(/(?<=": )(?:NaN|-?Infinity)(?=[,}])/g, 'null');
    return standard === line ? undefined : parseJson(standard);
  }
}
