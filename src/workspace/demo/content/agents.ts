import type { Agent } from '../story.ts';

const sonnet = { tool: 'claude', provider: 'anthropic', model: 'claude-sonnet-4-5' };
const opus = { ...sonnet, model: 'claude-opus-4-5' };
const codex = { tool: 'codex', provider: 'openai', model: 'gpt-5-codex' };
const gemini = { tool: 'gemini', provider: 'google', model: 'gemini-2.5-pro' };

export const AGENTS = {
  claude: { ...sonnet, profile: 'node-norris' },
  claudeOpus: { ...opus, profile: 'node-norris' },
  claudeFrontend: { ...sonnet, profile: 'frontend-freddy' },
  claudeReviewer: { ...opus, profile: 'reviewer-renata' },
  codex: { ...codex, profile: 'node-norris' },
  codexReviewer: { ...codex, profile: 'reviewer-renata' },
  gemini: { ...gemini, profile: 'implementer-ivan' },
  geminiFrontend: { ...gemini, profile: 'frontend-freddy' },
} satisfies Record<string, Agent>;
