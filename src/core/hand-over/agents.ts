import * as z from 'zod';
import type { Release } from '../projects/version.ts';

/** The name under which the editor's chat holds and moves work. It is never the user's. */
export const CHAT_AGENT = 'editor-chat';

const PROMPT = '{prompt}';
const PROMPT_FILE = '{promptFile}';

/** How each tool starts an interactive session. None gets a flag that skips its permission questions. */
export const DEFAULT_COMMANDS = {
  claude: ['claude', PROMPT],
  codex: ['codex', PROMPT],
  gemini: ['gemini', '-i', PROMPT],
  cursor: ['cursor-agent', PROMPT],
  copilot: ['copilot', '-i', PROMPT],
  opencode: ['opencode', '--prompt', PROMPT],
};

const commandSchema = z.tuple([z.string().min(1)], z.string());

export type AgentCommand = z.output<typeof commandSchema>;

/** A program and its arguments from the settings. Undefined when the value is anything else. */
export function parseAgentCommand(value: unknown): AgentCommand | undefined {
  return commandSchema.safeParse(value).data;
}

/** Short enough for a command line. The file holds the rest. */
export function openingPrompt(promptFile: string): string {
  return `Read ${promptFile} and do what it says.`;
}

/** Fills in the placeholders. A command that has none gets the prompt as its last argument. */
export function agentArguments([, ...args]: AgentCommand, promptFile: string): string[] {
  const hasPlace = args.some((arg) => arg.includes(PROMPT) || arg.includes(PROMPT_FILE));
  return (hasPlace ? args : [...args, PROMPT]).map((arg) =>
    arg.replace(/\{prompt(?:File)?\}/g, (placeholder) =>
      placeholder === PROMPT ? openingPrompt(promptFile) : promptFile,
    ),
  );
}

/** A Spec Kitty command as a tool spells it in its own chat. Codex has skills, which 4.0 renamed. */
export function slashCommand(release: Release, agent: string | undefined, action: string): string {
  if (agent !== 'codex') return `/spec-kitty.${action}`;
  return `$spec-kitty${release.isFourOrLater ? '-' : '.'}${action}`;
}
