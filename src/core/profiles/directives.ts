import * as z from 'zod';
import type { Problem } from '../problem.ts';
import { causeOf, type Finding, type YamlSource } from './yaml-source.ts';

const list = z.array(z.string()).optional();

export const directiveSchema = z.object({
  schema_version: z.literal('1.0').describe('"1.0", in quotes.'),
  id: z
    .string()
    .regex(/^[A-Z][A-Z0-9_-]*$/, 'use capitals, digits, "_" and "-"')
    .describe('A profile refers to DIRECTIVE_010 by the code "010".'),
  title: z.string().describe('The name shown to people.'),
  intent: z.string().describe('What the directive is meant to bring about.'),
  enforcement: z
    .enum(['required', 'advisory', 'lenient-adherence'])
    .describe('How strictly it binds. lenient-adherence needs explicit_allowances.'),
  scope: z.string().optional().describe('Where it applies.'),
  procedures: list.describe('What to do.'),
  integrity_rules: list.describe('What must always hold.'),
  validation_criteria: list.describe('How to tell that it was followed.'),
  explicit_allowances: list.describe('The departures that are allowed.'),
  tactic_refs: list.describe('Ids of related tactics. Spec Kitty 3.2 rejects this key.'),
  references: z
    .array(z.object({ type: z.string(), id: z.string() }))
    .optional()
    .describe('Related doctrine.'),
});

type DirectiveFile = z.output<typeof directiveSchema>;

/** One that has no file has only an id, a title and its enforcement. */
export interface Directive extends Readonly<Partial<DirectiveFile>> {
  readonly id: string;
  readonly title: string;
  /** Relative to the project's root, with "/". */
  readonly path?: string;
}

const BUILT_IN: readonly [code: string, title: string, DirectiveFile['enforcement']?][] = [
  ['001', 'Architectural Integrity Standard'],
  ['003', 'Decision Documentation Requirement'],
  ['010', 'Specification Fidelity Requirement'],
  ['018', 'Doctrine Versioning Requirement'],
  ['024', 'Locality of Change', 'lenient-adherence'],
  ['025', 'Boy Scout Rule', 'lenient-adherence'],
  ['028', 'Efficient Local Tooling'],
  ['029', 'Agent Commit Signing Policy'],
  ['030', 'Test and Typecheck Quality Gate'],
  ['031', 'Context-Aware Design'],
  ['032', 'Conceptual Alignment'],
  ['033', 'Targeted Staging Policy'],
  ['034', 'Test-First Development'],
  ['035', 'Bulk Edit Occurrence Classification'],
  ['036', 'Black-Box Integration Testing'],
  ['037', 'Living Documentation Sync'],
  ['038', 'Structured Prompt Change-Boundary', 'lenient-adherence'],
  ['039', 'Lynn Cole Engineering Culture'],
  ['040', 'Recurring-Bug Structural-Intervention Discipline'],
  ['041', 'Tests as Scaffold, Not Friction'],
  ['042', 'Common Docs Documentation Standard'],
  ['043', 'Close Defect Classes by Construction'],
  ['044', 'Canonical Sources and Unification'],
  ['045', 'PRs-Only and Read-Intent Before High-Risk Operations'],
  ['046', 'Readable and Consistent Pull Requests'],
  ['047', 'Audience-Oriented Writing', 'advisory'],
  ['048', 'Version Governance'],
  ['049', 'Agent Declaration and Self-Introduction', 'advisory'],
  ['050', 'Credential Handling Discipline'],
  ['051', 'Supply-Chain Install Safety'],
  ['DISCIPLINED_REFACTORING', 'Disciplined Refactoring', 'lenient-adherence'],
  ['RECONCILE_CHANGE_SCOPE_TENSIONS', 'Reconciling Change-Scope Tensions', 'advisory'],
  ['USE_C4_MODEL_TECHNIQUES', 'Use C4 Model Techniques', 'lenient-adherence'],
  [
    'USE_MUTATION_TESTING_TO_VALIDATE_TEST_QUALITY',
    'Use Mutation Testing to Validate Test Quality',
    'lenient-adherence',
  ],
];

/** The code by which profiles refer to a directive: "010" for DIRECTIVE_010, else the id itself. */
export function directiveCode(idOrCode: string): string {
  return idOrCode.replace(/^DIRECTIVE_(?=\d+$)/, '');
}

/** The built-in directives under those of the files, by code. A later file wins. */
export function readDirectives(
  installed: readonly YamlSource[],
  own: readonly YamlSource[],
): {
  readonly directives: ReadonlyMap<string, Directive>;
  readonly problems: readonly Problem[];
} {
  const directives = new Map<string, Directive>();
  for (const [code, title, enforcement = 'required'] of BUILT_IN) {
    directives.set(code, { id: code.replace(/^(?=\d)/, 'DIRECTIVE_'), title, enforcement });
  }
  const add = (source: YamlSource): readonly Problem[] => {
    if (!source.data) return source.problems;
    const issues = directiveSchema.safeParse(source.data).error?.issues ?? [];
    const findings = issues.map((issue): Finding => {
      const key = String(issue.path[0]);
      const message =
        source.data?.[key] === undefined
          ? `The directive has no "${key}". Add it.`
          : `"${key}" is ignored until it is corrected: ${causeOf(issue)}.`;
      return { severity: 'error', at: issue.path, message };
    });
    const bad = new Set(issues.map(({ path }) => path[0]));
    const good = Object.entries(source.data).filter(([key]) => !bad.has(key));
    const { id, ...stated } = directiveSchema.partial().parse(Object.fromEntries(good));
    if (id) directives.set(directiveCode(id), { id, title: id, ...stated, path: source.path });
    if (stated.enforcement === 'lenient-adherence' && !stated.explicit_allowances?.length) {
      const message = '"lenient-adherence" needs "explicit_allowances". List what is allowed.';
      findings.push({ severity: 'warning', at: ['enforcement'], message });
    }
    return [...source.problems, ...source.locate(findings)];
  };
  // The CLI's own directives are not the user's to mend.
  for (const source of installed) add(source);
  return { directives, problems: own.flatMap(add) };
}
