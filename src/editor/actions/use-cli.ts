import * as vscode from 'vscode';
import { ACTIONS } from '../../core/actions/action-table.ts';
import { cliArguments } from '../../core/actions/cli-arguments.ts';
import { writePrivateFile } from '../../workspace/terminals/launches.ts';
import type { Needs } from '../services.ts';
import { runCli } from '../terminals/terminals.ts';
import type { Request } from './action-runner.ts';

/** Hands a request that we will not write to the project's own CLI. */
export async function useCli({ store }: Needs<'store'>, request: Request): Promise<void> {
  const project = store.project(request.project);
  const workPackage = store.workPackage(request);
  if (!project || !workPackage) return;
  const { title, text } = ACTIONS[request.action];
  const feedback =
    text === 'feedback' && request.text
      ? await writePrivateFile('feedback.md', `${request.text.trimEnd()}\n`)
      : undefined;
  const args = cliArguments(project.settings.release, workPackage, request, feedback?.path);
  const launch = await runCli(project.root, args, `${title}: ${workPackage.id}`);
  // Without a CLI to take it, the feedback is put in front of its author.
  if (!launch && feedback) await vscode.window.showTextDocument(vscode.Uri.file(feedback.path));
}
