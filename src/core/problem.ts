/** A mend whose result is certain, offered as a quick fix. */
export type Repair = 'rebuildSnapshot' | 'joinConflict' | 'setTornLineAside' | 'dropByteOrderMark';

/** Something wrong at a place in a file. The message gives the cause and the way out. */
export interface Fault {
  /** Counted from 1. */
  readonly line?: number;
  readonly message: string;
  /** Errors lose information or stop the CLI. Finished missions report errors only. */
  readonly severity: 'error' | 'warning' | 'information';
  readonly repair?: Repair;
}

export interface Problem extends Fault {
  /** Relative to the project's root, with "/". */
  readonly path: string;
}

export function inFile(path: string, faults: readonly Fault[]): Problem[] {
  return faults.map((fault) => ({ ...fault, path }));
}

/** "kitty-specs/x/meta.json:3" */
export function placeOf({ path, line }: Problem): string {
  return line === undefined ? path : `${path}:${line}`;
}

/** A file's text without its byte order mark. A file that was refused has faults and no text. */
export interface TextFile {
  readonly text: string | undefined;
  readonly faults: readonly Fault[];
}
