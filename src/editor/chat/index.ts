import * as vscode from 'vscode';
import { parseToolInput, TOOL_NAMES } from '../../core/hand-over/tool-inputs.ts';
import { BoardTools } from '../../workspace/hand-over/board-tools.ts';
import type { Needs } from '../services.ts';
import { ActionTool, toolResult } from './action-tool.ts';

/** Gives the editor's agent mode the board. */
export function registerChatTools(
  services: Needs<'store' | 'writer' | 'nextSteps'>,
): vscode.Disposable {
  // Some editors that are built on VS Code have no language model API.
  if (typeof vscode.lm?.registerTool !== 'function') return vscode.Disposable.from();
  const tools = new BoardTools(services);
  const reader = (
    name: string,
    invocationMessage: string,
    read: (input: unknown) => Promise<object>,
  ): vscode.Disposable =>
    vscode.lm.registerTool(name, {
      prepareInvocation: () => ({ invocationMessage }),
      invoke: async ({ input }) => toolResult(await read(input)),
    });

  return vscode.Disposable.from(
    reader(TOOL_NAMES.readBoard, 'Reading the board', (input) =>
      tools.readBoard(parseToolInput('readBoard', input)),
    ),
    reader(TOOL_NAMES.readWorkPackage, 'Reading a work package', (input) =>
      tools.readWorkPackage(parseToolInput('readWorkPackage', input)),
    ),
    reader(TOOL_NAMES.nextStep, 'Asking for the next step', (input) =>
      tools.nextStep(parseToolInput('nextStep', input)),
    ),
    vscode.lm.registerTool(TOOL_NAMES.runAction, new ActionTool(tools)),
  );
}
