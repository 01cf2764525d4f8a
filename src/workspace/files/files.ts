import { isUtf8 } from 'node:buffer';
import { LIMITS, sizeText } from '../../core/limits.ts';
import type { Fault, TextFile } from '../../core/problem.ts';
import { lineOf } from '../../core/text/lines.ts';

export interface Entry {
  readonly name: string;
  readonly isFolder: boolean;
}

/** A file's bytes, the reason why they were not read, or undefined when there is no such file. */
export type Bytes = Buffer | Fault | undefined;

/** Picks the part of a file that is worth copying. It must not hold on to what it is given. */
export type Trim = (whole: Buffer) => Buffer;

/** Identifies the bytes that a file started with. */
export interface Prefix {
  readonly length: number;
  readonly checksum: number;
}

/** A tree of files, on disk or in a commit. Paths are relative to its root, with "/". */
export interface Files {
  bytes(path: string, limit?: number, keep?: Trim): Bytes;
  /** What was appended to a file. Undefined if anything else happened to it. */
  bytesAfter?(prefix: Prefix, path: string, limit: number): Promise<Buffer | undefined>;
  /** A folder's entries in name order, or undefined when there is no such folder. */
  list(path: string): readonly Entry[] | undefined;
  exists(path: string): boolean;
}

const decoder = new TextDecoder();

export function readText(files: Files, path: string): TextFile | undefined {
  const bytes = files.bytes(path);
  return bytes && decodeFile(bytes);
}

export function decodeFile(bytes: Buffer | Fault): TextFile {
  if (!Buffer.isBuffer(bytes)) return { text: undefined, faults: [bytes] };
  const text = decoder.decode(bytes);
  return { text, faults: isUtf8(bytes) ? [] : [notUtf8(lineOf(text, /\uFFFD/))] };
}

function notUtf8(line: number | undefined): Fault {
  const message = 'This is not valid UTF-8, so Spec Kitty cannot read the file. Save it as UTF-8.';
  return { severity: 'error', line, message };
}

export function tooLarge(limit: number = LIMITS.fileBytes): Fault {
  const message = `The file is over the limit of ${sizeText(limit)} and was not read. Make it smaller.`;
  return { severity: 'error', line: 1, message };
}
