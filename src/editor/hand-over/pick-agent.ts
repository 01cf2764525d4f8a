import * as vscode from 'vscode';
import { CHAT_AGENT, parseAgentCommand, type AgentCommand } from '../../core/hand-over/agents.ts';
import type { ProjectSettings } from '../../core/projects/settings.ts';
import { excerpt } from '../../core/text/wording.ts';
import { findProgram } from '../../workspace/terminals/launches.ts';
import { plain } from '../support/plain-text.ts';
import { separator } from '../support/separator.ts';

export const OPEN_CHAT = 'workbench.action.chat.open';
const SETTING = 'kittyBoard.agentCommands';

export type Receiver =
  | {
      readonly kind: 'terminal';
      readonly agent: string;
      readonly program: string;
      readonly command: AgentCommand;
    }
  | { readonly kind: 'chat'; readonly agent: string }
  | { readonly kind: 'clipboard'; readonly agent?: undefined };

interface Item extends vscode.QuickPickItem {
  readonly receiver?: Receiver;
  /** Why it cannot be started. */
  readonly fault?: string;
}

export interface AgentQuestion {
  readonly title: string;
  readonly settings: ProjectSettings;
  /** Agents to put first, best first, each with the reason. */
  readonly favourites: readonly (readonly [agent: string | null | undefined, why: string])[];
}

/** Resolves to undefined when the person backs out, or chooses a program that is missing. */
export async function pickAgent(question: AgentQuestion): Promise<Receiver | undefined> {
  const { title, settings } = question;
  const favourites = [
    ...question.favourites,
    ...settings.tools.map((tool) => [tool, 'set up in this project'] as const),
  ];
  const rank = (agent: string): number =>
    favourites.findIndex(([name]) => name === agent) + 1 || favourites.length + 1;
  const why = (agent: string): string | undefined => favourites[rank(agent) - 1]?.[1];
  const commands = vscode.workspace.getConfiguration().get<Record<string, unknown>>(SETTING) ?? {};
  const agents = await Promise.all(
    [...new Set([...Object.keys(commands), ...settings.tools])]
      .sort((a, b) => rank(a) - rank(b))
      .map((agent) => agentItem(agent, commands[agent], why(agent))),
  );
  const chat: Item = {
    label: '$(comment-discussion) Editor Chat',
    description: why(CHAT_AGENT) ?? `as ${CHAT_AGENT}`,
    receiver: { kind: 'chat', agent: CHAT_AGENT },
  };
  const picked = await vscode.window.showQuickPick<Item>(
    [
      separator('in a terminal'),
      ...agents.filter(({ receiver }) => receiver),
      separator(),
      ...((await hasChat()) ? [chat] : []),
      {
        label: '$(copy) Copy Prompt',
        description: 'for any agent',
        receiver: { kind: 'clipboard' },
      },
      separator('not found'),
      ...agents.filter(({ fault }) => fault),
    ],
    { title, placeHolder: 'Choose an agent' },
  );
  if (picked?.fault) void reportFault(picked.fault);
  return picked?.receiver;
}

async function agentItem(agent: string, setting: unknown, why?: string): Promise<Item> {
  const command = parseAgentCommand(setting);
  const program = command && (await findProgram(command[0]));
  const name = plain(excerpt(agent));
  if (command && program) {
    const receiver = { kind: 'terminal', agent, program, command } as const;
    return { label: `$(hubot) ${name}`, description: why, receiver };
  }
  const fault = command
    ? `"${excerpt(command[0])}" was not found, so nothing was claimed. Install it, or give its full path in ${SETTING}.`
    : `${name} has no command, so nothing was claimed. Add its program and arguments to ${SETTING}, as a list.`;
  return { label: `$(circle-slash) ${name}`, description: why, fault };
}

async function reportFault(fault: string): Promise<void> {
  if (await vscode.window.showErrorMessage(plain(fault), 'Open Settings'))
    await vscode.commands.executeCommand('workbench.action.openSettings', SETTING);
}

async function hasChat(): Promise<boolean> {
  const isOff = vscode.workspace.getConfiguration('chat').get<boolean>('disableAIFeatures');
  return !isOff && (await vscode.commands.getCommands(true)).includes(OPEN_CHAT);
}
