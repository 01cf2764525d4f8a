import * as z from 'zod';

/** Any other role is accepted with a warning. */
export const ROLES: readonly string[] = [
  'implementer',
  'reviewer',
  'architect',
  'designer',
  'planner',
  'researcher',
  'curator',
  'manager',
];

const text = z.string();
const filled = text.trim().min(1);
const list = z.array(text).default([]);
const prose = text.default('');
const optional = text.nullable().default(null);
const proseOrList = z.union([text, z.array(text)]).default('');
const role = filled.toLowerCase().meta({ examples: [...ROLES] });
// YAML reads an unquoted 010 as the number 10.
const code = z.union([text, z.int().transform((number) => String(number).padStart(3, '0'))]);
// Bounded in depth, since a YAML alias can make a value contain itself.
const scalar = z.union([text, z.number(), z.boolean(), z.null()]);
const flat = z.union([scalar, z.array(scalar)]);
const partner = z.union([text, z.record(text, z.union([flat, z.record(text, flat)]))]);
const references = z.array(z.object({ id: text, rationale: text.optional() })).default([]);
const modes = z.array(
  z.object({ mode: text, description: text.optional(), 'use-case': text.optional() }),
);

/** The keys that hold maps. Merging goes one level into these and no other. */
export const SECTIONS = {
  'context-sources': z.object({
    'doctrine-layers': list.describe('Kinds of doctrine to load.'),
    directives: z
      .array(z.union([code, z.object({ code, name: text.optional() })]))
      .default([])
      .describe('Codes of the directives to load, such as "010".'),
    paradigms: z.array(text).optional().describe('Ids of the paradigms to load.'),
    tactics: list.describe('Ids of the tactics to load.'),
    toolguides: list.describe('Ids of the tool guides to load.'),
    styleguides: list.describe('Ids of the style guides to load.'),
    additional: list.describe('Anything else to load.'),
  }),
  specialization: z.object({
    'primary-focus': prose.describe('What the agent concentrates on.'),
    'secondary-awareness': proseOrList.describe('What it keeps an eye on.'),
    'avoidance-boundary': proseOrList.describe('What it leaves to others.'),
    'success-definition': prose.describe('What finished work looks like.'),
  }),
  'specialization-context': z.object({
    languages: list.describe('Languages that it is suggested for.'),
    frameworks: list.describe('Frameworks that it is suggested for.'),
    'file-patterns': list.describe('Paths that it is suggested for. * crosses folders.'),
    'domain-keywords': list.describe('Words in a title or tag that it is suggested for.'),
    'writing-style': list.describe('How it writes.'),
    'complexity-preference': list.describe('Any of low, medium and high.'),
  }),
  collaboration: z.object({
    'handoff-to': list.describe('Roles that take over its work.'),
    'handoff-from': list.describe('Roles whose work it takes over.'),
    'works-with': list.describe('Roles that it works beside.'),
    'output-artifacts': list.describe('What it produces.'),
    'operating-procedures': list.describe('Procedures that it follows.'),
    'canonical-verbs': list.describe('Verbs by which requests are routed to it.'),
    partners: z.array(partner).optional().describe('Partner roles and how work passes to them.'),
  }),
  'mode-defaults': z.object({
    'autonomy-level': z
      .enum(['low', 'medium', 'high'])
      .optional()
      .describe('How far it goes alone.'),
    'communication-style': text.optional().describe('How it reports.'),
    'error-handling': text.optional().describe('What it does when something fails.'),
    modes: modes.optional().describe('The list of modes, for a profile that has both forms.'),
  }),
  initialization: z.object({
    greeting: text.optional().describe('What it says first.'),
    'context-loading': z.array(text).optional().describe('What it reads first.'),
  }),
  'self-review-protocol': z.object({
    steps: z
      .array(
        z.object({
          name: text,
          gate: text,
          command: optional.describe('The command that checks it.'),
        }),
      )
      .default([])
      .describe('Checks to pass before handing over.'),
  }),
};

/** A whole profile in any of its three shapes. Parsing fills in the defaults. */
export const profileSchema = z.object({
  'profile-id': filled.describe('The id that work packages name. An existing id overrides.'),
  name: filled.describe('The name shown to people.'),
  description: prose.describe('A summary in one line.'),
  'schema-version': z
    .union([text, z.number().transform((version) => (version === 1 ? '1.0' : String(version)))])
    .default('1.0')
    .describe('"1.0" or "2", in quotes.'),
  'specializes-from': text.trim().nullish().describe('The id of the profile to inherit from.'),
  roles: z
    .array(role)
    .min(1)
    .default(['implementer'])
    .describe('Its roles, the primary one first.'),
  purpose: text.regex(/\S/, 'it is empty').describe('Why the profile exists.'),
  'routing-priority': z.int().min(0).max(100).default(50).describe('Higher is suggested sooner.'),
  'max-concurrent-tasks': z.int().min(1).default(5).describe('How many work packages it can hold.'),
  capabilities: list.describe('What it can do. Adds to those of its parent.'),
  model: optional.describe('The preferred model.'),
  effort: optional.describe('The preferred reasoning effort.'),
  'avatar-image': optional.describe('The path of a picture.'),
  sentinel: z.boolean().default(false).describe('Marks work that a person does.'),
  applies_to_languages: list.describe(
    'Hides the profile in projects that use none of these languages.',
  ),
  specialization: SECTIONS.specialization.prefault({}).describe('Its focus and boundaries.'),
  'specialization-context': SECTIONS['specialization-context']
    .nullable()
    .default(null)
    .describe('The work that it is suggested for.'),
  'context-sources': SECTIONS['context-sources']
    .prefault({})
    .describe('The doctrine that it loads.'),
  collaboration: SECTIONS.collaboration.prefault({}).describe('How it works with others.'),
  'mode-defaults': z
    .union([modes, SECTIONS['mode-defaults']])
    .default([])
    .describe('A list of working modes, or a map of preferences.'),
  initialization: SECTIONS.initialization.optional().describe('How it starts.'),
  'initialization-declaration': prose.describe('What it says first.'),
  'directive-references': z
    .array(z.object({ code, name: text.optional(), rationale: text.optional() }))
    .default([])
    .describe('Directives that bind it. Adds to those of its parent.'),
  'tactic-references': references.describe('Tactics that it uses. Adds to those of its parent.'),
  'toolguide-references': references.describe('Tool guides that it follows.'),
  'styleguide-references': references.describe('Style guides that it follows.'),
  'self-review-protocol': SECTIONS['self-review-protocol']
    .nullable()
    .default(null)
    .describe('How it checks its own work.'),
  excluding: z
    .union([z.array(text), z.record(text, z.array(code))])
    .nullable()
    .default(null)
    .describe('Keys to reset to their defaults, or a map of lists to the items to remove.'),
});

/** One file, which may leave everything but the id to a lower layer or a parent. */
export const profileFileSchema = profileSchema.partial({ name: true, purpose: true }).extend({
  role: role.optional().describe('A single role, in place of roles.'),
  'specialization-context': SECTIONS['specialization-context']
    .extend({ keywords: list.describe('Another name for domain-keywords.') })
    .nullish()
    .describe('The work that it is suggested for.'),
});

/** A resolved profile, with keys spelled as in a file. */
export type AgentProfile = Readonly<z.output<typeof profileSchema>>;
export type ProfileFileData = z.input<typeof profileFileSchema>;

export type Layer = 'shipped' | 'installed' | 'org' | 'project';

/** The place that states something about a profile. */
export interface Origin {
  readonly layer: Layer;
  readonly profile: string;
  /** Relative to the project's root, with "/"; it may start with "..". Shipped profiles have none. */
  readonly path?: string;
}
