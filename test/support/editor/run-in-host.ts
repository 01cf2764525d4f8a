import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { format } from 'node:util';
import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { Profile } from '../../../scripts/editor/profile.ts';
import { scratchFolder } from '../../../scripts/support/exit.ts';
import { cacheFolder, root } from '../../../scripts/support/paths.ts';
import { Editor } from './editor.ts';
import type { Workbench } from './workbench.ts';

/** An editor that ignores the entry would otherwise wait for ever. */
const DEADLINE_MS = 30 * 60_000;

export interface HostRun {
  /** A module that exports `async function run()`, and throws from it to fail. */
  entry: string;
  /** What to open. By default a multi-root workspace with one empty folder. */
  path?: string;
  env?: NodeJS.ProcessEnv;
  /** Works on the window while the entry runs. Desktop VS Code offers no such window. */
  alongside?: (workbench: Workbench) => Promise<void>;
}

type Launch = HostRun & { path: string };

/** Runs a module in a real extension host beside the built extension. Rejects if it fails. */
export async function runInHost(options: HostRun): Promise<void> {
  const scratch = scratchFolder();
  const output = join(scratch, 'output.txt');
  const launch = {
    ...options,
    entry: await bundle(options.entry),
    path: options.path ?? emptyWorkspace(scratch),
    env: { ...options.env, KITTY_BOARD_HOST_OUTPUT: output },
  };
  const desktop = process.platform !== 'linux' || process.env.KITTY_BOARD_DESKTOP;
  const stopPrinting = printAsItGrows(output);
  try {
    await (desktop && !options.alongside ? inDesktop(launch) : inCodeServer(launch));
  } finally {
    stopPrinting();
  }
}

async function bundle(entry: string): Promise<string> {
  // Inside the extension's folder, so that the editor takes it for part of the extension.
  const outfile = join(scratchFolder(join(root, 'dist')), 'entry.cjs');
  await build({
    absWorkingDir: root,
    entryPoints: [entry],
    outfile,
    bundle: true,
    platform: 'node',
    target: 'node22',
    external: ['vscode', 'mocha'],
    inject: [join(import.meta.dirname, 'host-console.ts')],
    logOverride: { 'empty-glob': 'silent' },
  });
  return outfile;
}

/** The host restarts when a workspace's first folder changes, so tests leave that one alone. */
function emptyWorkspace(parent: string): string {
  const file = join(parent, 'tests.code-workspace');
  mkdirSync(join(parent, 'empty'));
  writeFileSync(file, JSON.stringify({ folders: [{ path: 'empty' }] }));
  return file;
}

function printAsItGrows(file: string): () => void {
  let printed = 0;
  const print = (): void => {
    const bytes = readFileSync(file, { flag: 'a+' });
    process.stdout.write(bytes.subarray(printed));
    printed = bytes.length;
  };
  const timer = setInterval(print, 250);
  return () => {
    clearInterval(timer);
    print();
  };
}

async function inDesktop({ entry, path, env }: Launch): Promise<void> {
  await runTests({
    cachePath: join(cacheFolder, 'desktop'),
    extensionDevelopmentPath: root,
    extensionTestsPath: entry,
    extensionTestsEnv: env,
    launchArgs: [path, ...new Profile().args],
  });
}

async function inCodeServer({ entry, path, env, alongside }: Launch): Promise<void> {
  const editor = await Editor.launch({
    vsix: undefined,
    // The host is killed, not asked to leave, so it cannot remove its own temporary files.
    env: { TMPDIR: scratchFolder(), ...env },
    // Without this the editor ignores the payload below.
    args: ['--vscode-option=enable-smoke-test-driver'],
  });
  try {
    const workbench = await editor.blankWindow();
    const log: string[] = [];
    const exit = Promise.withResolvers<number>();
    await workbench.page.exposeFunction('codeAutomationExit', exit.resolve);
    await workbench.page.exposeFunction('codeAutomationLog', (level: string, args: unknown[]) => {
      if (level === 'error') log.push(format(...args));
    });
    const address = editor.address(path);
    const remote = (file: string): string => `vscode-remote://${address.host}${encodeURI(file)}`;
    const payload = { extensionDevelopmentPath: remote(root), extensionTestsPath: remote(entry) };
    address.searchParams.set('payload', JSON.stringify(Object.entries(payload)));
    await workbench.page.goto(address.href);

    const deadline = setTimeout(DEADLINE_MS, 'no answer in time', { ref: false });
    const ended = Promise.race([exit.promise, deadline]).then((code) => {
      if (code !== 0) throw new Error(`The extension host failed (${code}).\n${log.join('\n')}`);
    });
    await Promise.all([ended, alongside?.(workbench)]);
  } finally {
    await editor.close();
  }
}
