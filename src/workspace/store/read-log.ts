import { isUtf8 } from 'node:buffer';
import { crc32 } from 'node:zlib';
import { LIMITS } from '../../core/limits.ts';
import { EMPTY_LOG, LogParser, type StatusLog } from '../../core/status-log/log-parser.ts';
import type { Files } from '../files/files.ts';
import { pauseIfDue } from '../files/pause.ts';

const CHUNK_BYTES = 512 * 1024;
const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;

/** The bytes that each sound log was parsed from. */
const sources = new WeakMap<StatusLog, { length: number; checksum: number }>();

/** Reads a log. If it still starts with the bytes of `previous`, only the new rows are parsed. */
export async function readLog(
  files: Files,
  path: string,
  previous?: StatusLog,
): Promise<StatusLog | undefined> {
  const bytes = files.bytes(path, LIMITS.logBytes);
  if (!Buffer.isBuffer(bytes)) return bytes && { ...EMPTY_LOG, faults: [bytes] };
  const source = previous && sources.get(previous);
  const known =
    source && crc32(bytes.subarray(0, source.length)) === source.checksum ? source : undefined;
  if (known?.length === bytes.length) return previous;

  const parser = new LogParser(known && previous);
  for (let start = known?.length ?? 0; start < bytes.length && !parser.hasGivenUp;) {
    const end = endOfLine(bytes, start + CHUNK_BYTES);
    const chunk = bytes.subarray(start, end);
    parser.read(chunk.toString(), { hasBadBytes: !isUtf8(chunk), endsFile: end === bytes.length });
    start = end;
    await pauseIfDue();
  }
  const { log } = parser;
  if (log.faults.length === 0 && bytes.at(-1) === LINE_FEED) {
    sources.set(log, {
      length: bytes.length,
      checksum: crc32(bytes.subarray(known?.length), known?.checksum),
    });
  }
  return log;
}

function endOfLine(bytes: Buffer, from: number): number {
  for (let at = from; at < bytes.length; at++) {
    const isLoneReturn = bytes[at] === CARRIAGE_RETURN && bytes[at + 1] !== LINE_FEED;
    if (isLoneReturn || bytes[at] === LINE_FEED) return at + 1;
  }
  return bytes.length;
}
