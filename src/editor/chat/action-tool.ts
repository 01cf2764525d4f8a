import * as vscode from 'vscode';
import { ACTIONS } from '../../core/actions/action-table.ts';
import { CHAT_AGENT } from '../../core/hand-over/agents.ts';
import { parseToolInput } from '../../core/hand-over/tool-inputs.ts';
import { laneState } from '../../core/lanes/lane-states.ts';
import { holderOf } from '../../core/missions/work-package.ts';
import { excerpt } from '../../core/text/wording.ts';
import type { BoardTools } from '../../workspace/hand-over/board-tools.ts';
import { inMarkdown, plain } from '../support/plain-text.ts';
import { workPackageLabel } from '../support/references.ts';

export function toolResult(value: object): vscode.LanguageModelToolResult {
  return new vscode.LanguageModelToolResult([
    new vscode.LanguageModelTextPart(JSON.stringify(value)),
  ]);
}

/** The one tool that writes. It shows the user what would change, and writes only that. */
export class ActionTool implements vscode.LanguageModelTool<unknown> {
  readonly #tools: BoardTools;
  /** By input, the last move at the time when the user was asked. */
  readonly #shown = new Map<string, string | undefined>();

  constructor(tools: BoardTools) {
    this.#tools = tools;
  }

  async prepareInvocation(options: { input: unknown }): Promise<vscode.PreparedToolInvocation> {
    const input = parseToolInput('runAction', options.input);
    const { mission, workPackage } = await this.#tools.find(input);
    this.#shown.set(JSON.stringify(input), workPackage.moves.at(-1)?.id);

    const { title, to, warning } = ACTIONS[input.action];
    const target = to.length > 0 && (input.lane ?? to[0]);
    const holder = holderOf(workPackage);
    const from = laneState(workPackage.lane).label + (holder ? ` (${excerpt(holder)})` : '');
    const marks = Object.entries(input.subtasks ?? {}).map(
      ([id, done]) => `${id} ${done ? 'done' : 'not done'}`,
    );
    const paragraphs = [
      `${workPackageLabel(workPackage)}, in ${excerpt(mission.meta.title)}`,
      target ? `${from} → ${laneState(target).label}` : marks.join(', '),
      input.text,
      warning,
      `The log will name "${CHAT_AGENT}".`,
    ];
    const heading = plain(`${title}: ${excerpt(workPackage.id)}`);
    return {
      invocationMessage: new vscode.MarkdownString(inMarkdown(heading)),
      confirmationMessages: {
        title: heading,
        message: new vscode.MarkdownString(
          paragraphs.flatMap((text) => (text ? inMarkdown(text) : [])).join('\n\n'),
        ),
      },
    };
  }

  async invoke(options: { input: unknown }): Promise<vscode.LanguageModelToolResult> {
    const input = parseToolInput('runAction', options.input);
    const key = JSON.stringify(input);
    const seenEventId = this.#shown.get(key);
    this.#shown.delete(key);
    return toolResult(await this.#tools.runAction(input, seenEventId));
  }
}
