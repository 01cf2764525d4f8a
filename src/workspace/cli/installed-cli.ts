import { glob, open, realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import which from 'which';

export type Environment = Readonly<Record<string, string | undefined>>;

/** Each part is undefined when it was not found. An editable install has no pack in its folder. */
export interface InstalledCli {
  /** The `spec-kitty` program on PATH. */
  readonly launcher?: string;
  readonly sitePackages?: string;
}

export interface CliSearch {
  /** A trusted project's root, whose `.venv` is tried too. */
  readonly project?: string;
  readonly env?: Environment;
}

// Debian's Python calls the folder dist-packages.
const SITE_PACKAGES = ['lib/python3.*', 'Lib', '3.*/lib/python', 'Python3*'].map(
  (folder) => `${folder}/{site,dist}-packages/spec_kitty_cli-*.dist-info`,
);

/** Finds the Spec Kitty CLI by looking at files. Runs nothing. */
export async function findInstalledCli(search: CliSearch = {}): Promise<InstalledCli> {
  const { project, env = process.env } = search;
  const path = env.PATH ?? '';
  const launcher = (path && (await which('spec-kitty', { path, nothrow: true }))) || undefined;
  const environments = [
    ...(launcher ? await environmentsOf(launcher) : []),
    ...usualEnvironments(env, project),
  ];
  for (const cwd of environments) {
    for await (const found of glob(SITE_PACKAGES, { cwd })) {
      return { launcher, sitePackages: join(cwd, dirname(found)) };
    }
  }
  return { launcher };
}

export function homeFolder(env: Environment): string {
  return (process.platform === 'win32' ? env.USERPROFILE : env.HOME) ?? homedir();
}

/** The Python environment that holds the launcher, then the one that its `#!` line names. */
async function environmentsOf(launcher: string): Promise<string[]> {
  try {
    const script = await realpath(launcher);
    const file = await open(script);
    const { buffer, bytesRead } = await file.read(Buffer.alloc(1024)).finally(() => file.close());
    const python = /^#!\s*(\/.*\/python[\d.]*)(?:\s|$)/.exec(buffer.toString('utf8', 0, bytesRead));
    return [script, ...(python?.slice(1) ?? [])].map((program) => dirname(dirname(program)));
  } catch {
    return [];
  }
}

/** Where uv, pipx and pip install by default, for a launcher that is a copy, a shim or not on PATH. */
function usualEnvironments(env: Environment, project: string | undefined): string[] {
  const home = homeFolder(env);
  const below = (base: string | undefined, path = ''): string[] =>
    base && isAbsolute(base) ? [join(base, path)] : [];
  const uv = [
    below(env.UV_TOOL_DIR),
    below(env.XDG_DATA_HOME, 'uv/tools'),
    below(home, '.local/share/uv/tools'),
    below(env.APPDATA, 'uv/tools'),
    below(env.APPDATA, 'uv/data/tools'),
  ];
  const pipx = [
    below(env.PIPX_HOME),
    below(home, '.local/share/pipx'),
    below(home, '.local/pipx'),
    below(home, 'Library/Application Support/pipx'),
    below(env.LOCALAPPDATA, 'pipx/pipx'),
    below(home, 'pipx'),
  ];
  return [
    uv.flat().map((tools) => join(tools, 'spec-kitty-cli')),
    pipx.flat().map((folder) => join(folder, 'venvs/spec-kitty-cli')),
    below(env.VIRTUAL_ENV),
    below(project, '.venv'),
    below(home, '.local'),
    below(home, 'Library/Python'),
    below(env.APPDATA, 'Python'),
  ].flat();
}
