// The extension and the launcher in a terminal talk through two files in a private folder.

/** Holds a `Command`. Whoever removes it may run the command, so it runs once. */
export const COMMAND_FILE = 'command.json';
/** Holds a `LaunchStatus`. The folder goes when the terminal is closed. */
export const STATUS_FILE = 'status.json';

export interface Command {
  /** An absolute path. */
  readonly program: string;
  readonly args: readonly string[];
  readonly cwd: string;
}

export interface LaunchStatus {
  /** The launcher's own process, by which the editor knows the terminal. */
  readonly terminalPid: number;
  /** Missing when the program could not be started. */
  readonly pid?: number;
  /** How it ended, such as "exited with code 2". Missing while it runs. */
  readonly ending?: string;
}

/** A command as a person would type it. It is only ever shown, so no character may act on a terminal. */
export function commandLine(words: readonly string[]): string {
  return words
    .map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`))
    .join(' ')
    .replace(/\p{Cc}+/gu, ' ');
}
