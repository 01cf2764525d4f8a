import * as vscode from 'vscode';
import { cliArguments } from '../../core/actions/cli-arguments.ts';
import type { Needs } from '../services.ts';
import type { Request } from './action-runner.ts';

/** Hands a request that we will not write to the project's own CLI. */
export async function useCli({ store }: Needs<'store'>, request: Request): Promise<void> {
  const project = store.project(request.project);
  const workPackage = store.workPackage(request);
  if (!project || !workPackage) return;
  await vscode.window.showInformationMessage(
    ['spec-kitty', ...cliArguments(project.settings.release, workPackage, request)].join(' '),
  );
}
