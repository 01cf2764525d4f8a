import * as vscode from 'vscode';
import type { Needs } from '../services.ts';
import { registerCommands } from '../support/commands.ts';
import { followSteps } from './follow-steps.ts';
import { finalizeTasks, initProject, newMission } from './planning-commands.ts';
import { runCommands } from './run-commands.ts';
import { whatNext } from './what-next.ts';

export function registerNextStep(
  services: Needs<'store' | 'nextSteps' | 'log'>,
): vscode.Disposable {
  return vscode.Disposable.from(
    followSteps(services),
    registerCommands(services.log, {
      whatNext: (argument: unknown) => whatNext(services, argument),
      ...runCommands(services),
      initProject,
      newMission: () => newMission(services),
      finalizeTasks: (argument: unknown) => finalizeTasks(services, argument),
    }),
  );
}
