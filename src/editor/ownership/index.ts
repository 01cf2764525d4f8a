import * as vscode from 'vscode';
import { hasBegun } from '../../core/review/rounds.ts';
import { excerpt } from '../../core/text/wording.ts';
import { findWorktree } from '../../workspace/review/worktree.ts';
import type { Needs } from '../services.ts';
import { registerCommands } from '../support/commands.ts';
import { plain } from '../support/plain-text.ts';
import { resolveWorkPackage } from '../support/references.ts';
import { requireTrust } from '../terminals/terminals.ts';
import { showOwner } from './status-item.ts';

const RESTORE = 'Restore Worktree';

/** Leads from a work package to its worktree, and from a file to its work package. */
export function registerOwnership({ store, log }: Needs<'store' | 'log'>): vscode.Disposable {
  const inWorktree =
    (title: string, open: (folder: vscode.Uri, id: string) => unknown) =>
    async (argument: unknown): Promise<void> => {
      requireTrust();
      const workPackage = await resolveWorkPackage(
        store,
        argument,
        title,
        (one, { isFinished }) => !isFinished && hasBegun(one),
      );
      const project = workPackage && store.project(workPackage.ref.project);
      if (!workPackage || !project) return;
      const id = plain(excerpt(workPackage.id));
      const worktree = await findWorktree(project, workPackage);
      if (!worktree) {
        const why = hasBegun(workPackage)
          ? 'Its branch is not in this repository.'
          : 'Starting it makes one.';
        void vscode.window.showInformationMessage(`${id} has no worktree. ${why}`);
        return;
      }
      if (worktree.restore) {
        const question = `The worktree of ${id} is missing, but its branch is here.`;
        if (!(await vscode.window.showInformationMessage(question, RESTORE))) return;
        await worktree.restore();
      }
      await open(vscode.Uri.file(worktree.path), id);
    };

  return vscode.Disposable.from(
    showOwner(store),
    registerCommands(log, {
      openWorktreeTerminal: inWorktree('Open Worktree in Terminal', (cwd, name) =>
        vscode.window.createTerminal({ name, cwd }).show(),
      ),
      openWorktreeWindow: inWorktree('Open Worktree in New Window', (folder) =>
        vscode.commands.executeCommand('vscode.openFolder', folder, { forceNewWindow: true }),
      ),
    }),
  );
}
