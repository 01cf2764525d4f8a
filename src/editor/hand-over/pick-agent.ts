import * as vscode from 'vscode';
import { CHAT_AGENT, parseAgentCommand, type AgentCommand } from '../../core/hand-over/agents.ts';
import { excerpt } from '../../core/text/wording.ts';
import { findProgram } from '../../workspace/terminals/find-program.ts';
import { plain } from '../support/plain-text.ts';
import { askOne } from '../support/questions.ts';
import { separator } from '../support/separator.ts';

export const OPEN_CHAT = 'workbench.action.chat.open';
const SETTING = 'kittyBoard.agentCommands';

export type Receiver =
  | { readonly kind: 'terminal'; readonly agent: string; readonly command: AgentCommand }
  | { readonly kind: 'chat'; readonly agent: string }
  | { readonly kind: 'clipboard'; readonly agent?: undefined };

interface Item extends vscode.QuickPickItem {
  readonly receiver?: Receiver;
  /** Why it cannot be started. */
  readonly fault?: string;
}

/** Resolves to undefined when the person backs out, or chooses a program that is missing. */
export async function pickAgent(
  title: string,
  notes: ReadonlyMap<string, string>,
): Promise<Receiver | undefined> {
  const commands = vscode.workspace.getConfiguration().get<Record<string, unknown>>(SETTING) ?? {};
  const names = [...notes.keys()].filter((name) => Object.hasOwn(commands, name));
  const agents = await Promise.all(
    [...new Set([...names, ...Object.keys(commands)])].map((agent) =>
      agentItem(agent, commands[agent], notes.get(agent)),
    ),
  );
  const chat: Item = {
    label: '$(comment-discussion) Editor Chat',
    description: notes.get(CHAT_AGENT) ?? `as ${CHAT_AGENT}`,
    receiver: { kind: 'chat', agent: CHAT_AGENT },
  };
  const picked = await askOne<Item>(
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
      separator('cannot be started'),
      ...agents.filter(({ fault }) => fault),
    ],
    { title, placeHolder: 'Choose an agent' },
  );
  if (picked?.fault) void reportFault(picked.fault);
  return picked?.receiver;
}

async function agentItem(agent: string, setting: unknown, why?: string): Promise<Item> {
  const name = plain(excerpt(agent));
  const unusable = (cause: string, wayOut: string): Item => ({
    label: `$(circle-slash) ${name}`,
    description: why,
    fault: `${cause}, so nothing was claimed. ${wayOut} in ${SETTING}.`,
  });
  const [program, ...args] = parseAgentCommand(setting) ?? [];
  if (program === undefined) {
    return unusable(`${name} has no valid command`, 'List its program, then each argument,');
  }
  const { found, batchFile } = await findProgram(program);
  if (found) {
    const command: AgentCommand = [found.program, ...found.args, ...args];
    const receiver = { kind: 'terminal', agent, command } as const;
    return { label: `$(hubot) ${name}`, description: why, receiver };
  }
  return batchFile
    ? unusable(
        `${batchFile} is a batch file and cannot be started without a shell`,
        'Name the program that it runs, such as "node" and a script,',
      )
    : unusable(`"${excerpt(program)}" was not found`, 'Install it, or give its full path');
}

async function reportFault(fault: string): Promise<void> {
  if (await vscode.window.showErrorMessage(plain(fault), 'Open Settings')) {
    await vscode.commands.executeCommand('workbench.action.openSettings', SETTING);
  }
}

async function hasChat(): Promise<boolean> {
  const isOff = vscode.workspace.getConfiguration('chat').get<boolean>('disableAIFeatures');
  return !isOff && (await vscode.commands.getCommands(true)).includes(OPEN_CHAT);
}
