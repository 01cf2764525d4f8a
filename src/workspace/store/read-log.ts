import { isUtf8 } from 'node:buffer';
import { crc32 } from 'node:zlib';
import { LIMITS } from '../../core/limits.ts';
import { EMPTY_LOG, LogParser, type StatusLog } from '../../core/status-log/log-parser.ts';
import type { Files, Prefix } from '../files/files.ts';
import { pauseIfDue } from '../files/pause.ts';

const CHUNK_BYTES = 512 * 1024;
const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;

/** The bytes that each sound log was parsed from. */
const sources = new WeakMap<StatusLog, Prefix>();

/** Reads a log. If it still starts with the bytes of `previous`, only the new rows are parsed. */
export async function readLog(
  files: Files,
  path: string,
  previous?: StatusLog,
): Promise<StatusLog | undefined> {
  const source = previous && sources.get(previous);
  const appended = source && (await files.bytesAfter?.(source, path, LIMITS.logBytes));
  if (appended?.length === 0) return previous;
  const bytes = appended ?? files.bytes(path, LIMITS.logBytes);
  if (!Buffer.isBuffer(bytes)) return bytes && { ...EMPTY_LOG, faults: [bytes] };

  const parser = new LogParser(appended && previous);
  let { length, checksum } = appended ? source : { length: 0, checksum: 0 };
  for (let start = 0; start < bytes.length && !parser.hasGivenUp;) {
    const end = endOfLine(bytes, start + CHUNK_BYTES);
    const chunk = bytes.subarray(start, end);
    parser.read(chunk.toString(), { hasBadBytes: !isUtf8(chunk), endsFile: end === bytes.length });
    start = end;
    length += chunk.length;
    checksum = crc32(chunk, checksum);
    await pauseIfDue();
  }
  const { log } = parser;
  if (log.faults.length === 0 && bytes.at(-1) === LINE_FEED) sources.set(log, { length, checksum });
  return log;
}

function endOfLine(bytes: Buffer, from: number): number {
  for (let at = from; at < bytes.length; at++) {
    const isLoneReturn = bytes[at] === CARRIAGE_RETURN && bytes[at + 1] !== LINE_FEED;
    if (isLoneReturn || bytes[at] === LINE_FEED) return at + 1;
  }
  return bytes.length;
}
