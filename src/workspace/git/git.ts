import { execFile } from 'node:child_process';
import { excerpt } from '../../core/text/wording.ts';

export interface GitOptions {
  readonly input?: string | Buffer;
  readonly env?: Readonly<Record<string, string>>;
  /** Milliseconds after which git is stopped. */
  readonly timeout?: number;
}

class GitError extends Error {
  /** Null when git could not be started, or was stopped. */
  readonly exitCode: number | null;

  constructor(message: string, exitCode: number | null) {
    super(message);
    this.exitCode = exitCode;
  }
}

const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

const ENVIRONMENT = {
  // Without this, even `git status` takes index.lock and can trip an agent's commit.
  GIT_OPTIONAL_LOCKS: '0',
  GIT_TERMINAL_PROMPT: '0',
  // An editor that git itself started inherits these, and they would name another repository.
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_COMMON_DIR: undefined,
};

/**
 * Runs git without a shell. Arguments that come from a file must be commit ids, full ref names or
 * paths after `--`, so that none can be taken for an option.
 */
export function gitBytes(
  cwd: string,
  args: readonly string[],
  { input, env, timeout = 120_000 }: GitOptions = {},
): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const options = {
      cwd,
      timeout,
      env: { ...process.env, ...ENVIRONMENT, ...env },
      maxBuffer: MAX_OUTPUT_BYTES,
      windowsHide: true,
    };
    const child = execFile(
      'git',
      args,
      { ...options, encoding: 'buffer' },
      (error, stdout, stderr) => {
        if (!error) return resolve(stdout);
        const exitCode = typeof error.code === 'number' ? error.code : null;
        const said = excerpt(stderr.toString() || stdout.toString(), 400);
        const ending = error.killed
          ? 'took too long and was stopped'
          : `ended with ${error.code ?? error.signal}`;
        const cause =
          error.code === 'ENOENT' ? 'git was not found.' : said || `git ${args[0]} ${ending}.`;
        reject(new GitError(cause, exitCode));
      },
    );
    // Git may exit before reading its input, and then its exit code tells the story.
    child.stdin?.on('error', () => {}).end(input);
  });
}

/** What git printed, without the final newline. */
export async function git(
  cwd: string,
  args: readonly string[],
  options?: GitOptions,
): Promise<string> {
  return (await gitBytes(cwd, args, options)).toString().replace(/\n$/, '');
}

/** For questions to which git answers "no" or "none" with exit code 1. */
export async function askGit(cwd: string, args: readonly string[]): Promise<string | undefined> {
  try {
    return await git(cwd, args);
  } catch (error) {
    if (error instanceof GitError && error.exitCode === 1) return undefined;
    throw error;
  }
}

/** A path that git takes as it is, with no wildcards. */
export function literal(path: string): string {
  return `:(literal)${path}`;
}
