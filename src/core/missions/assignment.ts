import { isRecord } from '../text/values.ts';

/** Who works on a package, with every fallback applied. */
export interface AgentAssignment {
  readonly tool: string;
  readonly model: string;
  readonly profileId: string | null;
  readonly role: string | null;
}

/** What the planner recommended in a work package's frontmatter. */
export interface AuthoredAssignment {
  /** Text, `tool:model:profile:role`, a map or anything else. */
  readonly agent: unknown;
  readonly model: string | null;
  readonly profileId: string | null;
  readonly role: string | null;
}

export const UNKNOWN_TOOL = 'unknown';
export const UNKNOWN_MODEL = 'unknown-model';

export function resolveAssignment(
  agent: unknown,
  authored: Partial<AuthoredAssignment> = {},
): AgentAssignment {
  const { tool, model, profileId, role, isColonForm } = splitAgent(agent);
  return Object.freeze({
    tool: tool ?? UNKNOWN_TOOL,
    model: model ?? authored.model ?? UNKNOWN_MODEL,
    profileId: profileId ?? authored.profileId ?? (isColonForm ? `${tool}-default` : null),
    role: role ?? authored.role ?? (isColonForm ? 'implementer' : null),
  });
}

export interface AgentParts extends Partial<Record<keyof AgentAssignment, string>> {
  readonly isColonForm?: boolean;
}

/** What an `agent` value or an actor's name says by itself. */
export function splitAgent(agent: unknown): AgentParts {
  const filled = (part: unknown): string | undefined =>
    typeof part === 'string' && part !== '' ? part : undefined;
  const parts = isRecord(agent)
    ? [agent.tool, agent.model, agent.profile_id, agent.role]
    : (filled(agent)?.split(':', 4) ?? []);
  const [tool, model, profileId, role] = parts.map(filled);
  if (isRecord(agent)) return { tool, model, profileId, role };
  return tool ? { tool, model, profileId, role, isColonForm: parts.length > 1 } : {};
}
