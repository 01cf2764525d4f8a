import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { basename, delimiter, dirname, join } from 'node:path';
import { onExit } from '../support/exit.ts';
import { run } from '../support/programs.ts';
import { codeServerLauncher } from './install-code-server.ts';
import type { Profile } from './profile.ts';

export interface ServerOptions {
  /** A package to install first. */
  vsix?: string;
  /** Reaches the extension host and terminals. */
  env?: NodeJS.ProcessEnv;
  password?: string;
  args?: string[];
}

export interface Server {
  /** The address of a window on a folder or a .code-workspace file, or else on nothing. */
  address(path?: string): URL;
  stop(): void;
}

/** Serves the editor on a free loopback port until it is stopped or this process ends. */
export async function startCodeServer(profile: Profile, options: ServerOptions): Promise<Server> {
  const launcher = codeServerLauncher();
  const config = join(profile.folder, 'config.yaml');
  const { password } = options;
  writeFileSync(config, JSON.stringify({ auth: password ? 'password' : 'none', password }));
  const common = [`--config=${config}`, ...profile.args];
  const env = serverEnvironment(launcher, profile, { ...process.env, ...options.env });
  if (options.vsix) {
    // By name alone, because conda's launcher splits a path at its spaces.
    const install = [...common, '--install-extension', basename(options.vsix)];
    run(launcher, install, { cwd: dirname(options.vsix), env, stdio: 'pipe' });
  }

  const args = [
    ...common,
    '--bind-addr=127.0.0.1:0',
    '--disable-proxy',
    '--disable-telemetry',
    '--disable-update-check',
    ...(options.args ?? []),
  ];
  // Its own process group, so that one signal ends the server and all its children.
  const child = spawn(launcher, args, { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const stop = onExit(() => {
    if (child.pid && child.exitCode === null && !child.signalCode) {
      process.kill(-child.pid, 'SIGKILL');
    }
  });
  const origin = await new Promise<string>((resolve, reject) => {
    let output = '';
    const read = (chunk: Buffer): void => {
      output = (output + chunk.toString()).slice(-10_000);
      const address = /listening on (http:\/\/127\.0\.0\.1:\d+)\W/.exec(output)?.[1];
      if (address) resolve(address);
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    child.on('error', reject);
    child.on('close', () => reject(new Error(`code-server ended before it listened.\n${output}`)));
  });
  return { address: (path) => windowAddress(origin, path), stop };
}

function serverEnvironment(
  launcher: string,
  profile: Profile,
  inherited: NodeJS.ProcessEnv,
): NodeJS.ProcessEnv {
  // These would override the address and password, or hand the launch to an editor already open.
  const { PORT, CODE_SERVER_HOST, PASSWORD, HASHED_PASSWORD, VSCODE_IPC_HOOK_CLI, ...env } =
    inherited;
  return {
    ...env,
    // The launcher's folder holds the Node that this editor needs.
    PATH: `${dirname(launcher)}${delimiter}${env.PATH}`,
    EXTENSIONS_GALLERY: '{}',
    XDG_DATA_HOME: profile.folder,
    // Keeps the login shell from replacing PATH.
    VSCODE_CLI: '1',
  };
}

function windowAddress(origin: string, path?: string): URL {
  const url = new URL(origin);
  if (!path) url.searchParams.set('ew', 'true');
  else url.searchParams.set(path.endsWith('.code-workspace') ? 'workspace' : 'folder', path);
  return url;
}
