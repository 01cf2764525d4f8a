import type { ProfileCatalog } from '../profiles/catalog.ts';
import type { AgentProfile } from '../profiles/profile.ts';

type Text = string | readonly string[] | undefined;

/** A resolved profile and its directives, as Markdown blocks for an agent to read. */
export function profileBlocks(profile: AgentProfile, catalog: ProfileCatalog): string[] {
  const { specialization: focus, initialization } = profile;
  const checks = (profile['self-review-protocol']?.steps ?? []).map(
    ({ name, gate, command }) => `${name}: ${gate}${command ? ` (\`${command}\`)` : ''}`,
  );
  return [
    `## Your profile: ${profile.name} (${profile['profile-id']})`,
    profile.purpose.trim(),
    profile['initialization-declaration'].trim(),
    initialization?.greeting?.trim() ?? '',
    facts({
      Roles: profile.roles,
      'Read first': initialization?.['context-loading'],
      Focus: focus['primary-focus'],
      'Keep an eye on': focus['secondary-awareness'],
      'Leave to others': focus['avoidance-boundary'],
      'Finished means': focus['success-definition'],
      ...modeFacts(profile['mode-defaults']),
      'Check your work': checks,
    }),
    ...catalog.directivesOf(profile).flatMap(({ code, title, directive }) => [
      `### Directive ${code}: ${title}`,
      facts({
        Enforcement: directive?.enforcement,
        Intent: directive?.intent,
        Scope: directive?.scope,
        Procedures: directive?.procedures,
        'Must hold': directive?.integrity_rules,
        'Checked by': directive?.validation_criteria,
        Allowed: directive?.explicit_allowances,
      }),
    ]),
  ];
}

function modeFacts(defaults: AgentProfile['mode-defaults']): Record<string, Text> {
  const stated = Array.isArray(defaults) ? { modes: defaults } : defaults;
  return {
    Autonomy: stated['autonomy-level'],
    Communication: stated['communication-style'],
    'On an error': stated['error-handling'],
    Modes: stated.modes?.map(({ mode, description }) =>
      [mode, description ?? []].flat().join(': '),
    ),
  };
}

function facts(entries: Readonly<Record<string, Text>>): string {
  return Object.entries(entries)
    .flatMap(([label, text]) => {
      const items = [text ?? []].flat().flatMap((item) => item.trim() || []);
      if (items.length < 2) return items.map((item) => `- ${label}: ${item}`);
      return [`- ${label}:`, ...items.map((item) => `  - ${item}`)];
    })
    .join('\n');
}
