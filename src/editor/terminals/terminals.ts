import * as vscode from 'vscode';
import type { Command } from '../../core/terminals/launch.ts';
import { excerpt } from '../../core/text/wording.ts';
import { findProgram } from '../../workspace/terminals/find-program.ts';
import { prepareLaunch } from '../../workspace/terminals/launches.ts';
import { plain } from '../support/plain-text.ts';

const INSTALL_GUIDE = 'https://github.com/Priivacy-ai/spec-kitty#readme';

export interface TerminalCommand extends Command {
  readonly name: string;
  /** A codicon. */
  readonly icon?: string;
}

export interface Launch {
  readonly terminal: vscode.Terminal;
  /** Where the launcher reports the program's process id and its end. */
  readonly folder: string;
}

export function requireTrust(): void {
  if (vscode.workspace.isTrusted) return;
  throw new Error(
    'Kitty Board runs no program in a workspace that is not trusted. Run "Manage Workspace Trust" to trust it.',
  );
}

/** Runs a program once, with no shell, in a new terminal that stays open after it ends. */
export async function runInTerminal({ name, icon, ...command }: TerminalCommand): Promise<Launch> {
  requireTrust();
  const folder = await prepareLaunch(command);
  const terminal = vscode.window.createTerminal({
    name: plain(excerpt(name)),
    iconPath: new vscode.ThemeIcon(icon ?? 'terminal'),
    // This only serves links in the output, and the editor would expand variables in it.
    cwd: command.cwd.includes('${') ? folder : command.cwd,
    shellPath: process.execPath,
    shellArgs: [vscode.Uri.joinPath(vscode.Uri.file(__dirname), 'launcher.cjs').fsPath, folder],
    env: { ELECTRON_RUN_AS_NODE: '1' },
  });
  terminal.show();
  return { terminal, folder };
}

/** Runs `spec-kitty` in a project's root. Resolves to undefined, having said so, if it is not installed. */
export async function runCli(
  project: string,
  args: readonly string[],
  name = `spec-kitty ${args[0]}`,
): Promise<Launch | undefined> {
  requireTrust();
  const { found, batchFile } = await findProgram('spec-kitty');
  if (found) return runInTerminal({ ...found, name, args: [...found.args, ...args], cwd: project });
  const cause = batchFile
    ? `${batchFile} is a batch file, which cannot be started without a shell`
    : `"spec-kitty" is not on the editor's PATH`;
  const message = `This needs the Spec Kitty CLI, and ${cause}. Install it, for example with "pipx install spec-kitty-cli", and try again.`;
  void vscode.window
    .showErrorMessage(plain(message), 'How to Install')
    .then((chosen) => chosen && vscode.env.openExternal(vscode.Uri.parse(INSTALL_GUIDE)));
  return undefined;
}
