import * as vscode from 'vscode';
import { ACTIONS } from '../../core/actions/action-table.ts';
import { cliArguments } from '../../core/actions/cli-arguments.ts';
import { excerpt, listed } from '../../core/text/wording.ts';
import { writePrivateFile } from '../../workspace/terminals/launches.ts';
import type { Needs } from '../services.ts';
import { plain } from '../support/plain-text.ts';
import { runCli } from '../terminals/terminals.ts';
import type { Request } from './participant.ts';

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
  if (launch) await offerToUntick({ store }, request);
}

/** One command sets one state, and two at once would both rewrite tasks.md. */
async function offerToUntick(services: Needs<'store'>, request: Request): Promise<void> {
  const marks = Object.entries(request.subtasks ?? {});
  const unticks = marks.filter(([, done]) => !done);
  if (unticks.length === 0 || unticks.length === marks.length) return;
  const ids = excerpt(listed(unticks.map(([id]) => id)));
  const message = plain(
    `Unticking ${ids} takes a second command. Run it when the first has ended.`,
  );
  if (await vscode.window.showInformationMessage(message, 'Run in Terminal')) {
    await useCli(services, { ...request, subtasks: Object.fromEntries(unticks) });
  }
}
