import * as z from 'zod';
import type { Fault, TextFile } from '../problem.ts';
import { anything, lenientList, lenientText, orAbsent } from '../text/lenient.ts';
import { jsonDocument } from '../text/sorted-json.ts';
import { lineOfKey, parseYamlMapping } from '../text/yaml.ts';
import { builtInSteps } from './families.ts';

export interface TemplateStep {
  readonly id: string;
  readonly title: string;
  /** The template's own words for whoever does the step. */
  readonly instructions: string | undefined;
  readonly dependsOn: readonly string[];
  readonly requiredInputs: readonly string[];
  readonly profile: string | undefined;
  /** It names a profile or a contract, so its guard applies even if the family does not know it. */
  readonly isComposed: boolean;
  /** A blocking audit, which only the owner's answer completes. */
  readonly needsSignOff: boolean;
}

export interface Template {
  readonly key: string;
  /** The steps, then the audit steps. */
  readonly steps: readonly TemplateStep[];
  /** The YAML that a new run freezes. */
  readonly source: string;
}

export type ParsedTemplate =
  | { readonly template: Template; readonly fault?: undefined }
  | { readonly template?: undefined; readonly fault: Fault };

const stepFields = z.object({
  id: z.string().min(1),
  title: lenientText,
  description: lenientText,
  prompt: lenientText,
  expected_output: lenientText,
  depends_on: lenientList,
  requires_inputs: lenientList,
  'agent-profile': lenientText,
  agent_profile: lenientText,
  contract_ref: lenientText,
  audit: anything,
});

const templateSchema = z.object({
  mission: orAbsent(z.object({ key: lenientText })),
  key: lenientText,
  name: lenientText,
  steps: z.array(stepFields).nullish(),
  audit_steps: z
    .array(
      stepFields.extend({ audit: z.object({ enforcement: z.enum(['advisory', 'blocking']) }) }),
    )
    .nullish(),
});

const workflowSchema = z.object({
  initial: lenientText,
  actions: z
    .array(
      z.object({
        action_name: z.string().min(1),
        description: lenientText,
        agent_profile: lenientText,
      }),
    )
    .min(1),
});

export function parseTemplate(file: TextFile): ParsedTemplate {
  const { data, fault } = parseYaml(file, templateSchema);
  if (fault) return { fault };
  const steps = [
    ...(data.steps ?? []).map((step) => stepOf(step, false)),
    ...(data.audit_steps ?? []).map((step) => stepOf(step, step.audit.enforcement === 'blocking')),
  ];
  if (steps.length === 0) {
    return { fault: { severity: 'error', line: 1, message: 'The template has no "steps".' } };
  }
  const key = data.mission?.key ?? data.key ?? data.name ?? '';
  return { template: { key, steps, source: file.text ?? '' } };
}

/** A workflow's actions as a template, chained in the order listed. */
export function parseWorkflow(file: TextFile, family: string): ParsedTemplate {
  const { data, fault } = parseYaml(file, workflowSchema);
  if (fault) return { fault };
  const actions = data.actions.map(({ action_name: id, description, agent_profile }) => ({
    id,
    title: builtInSteps(family)?.find((step) => step.id === id)?.title ?? id,
    description: description ?? undefined,
    'agent-profile': agent_profile ?? undefined,
  }));
  const opening = builtInSteps(family)?.[0];
  const keepsDiscovery =
    data.initial === 'specify' &&
    opening?.id === 'discovery' &&
    !actions.some(({ id }) => id === opening.id);
  const before = keepsDiscovery ? [{ id: opening.id, title: opening.title }] : [];
  return { template: chain(family, [...before, ...actions]) };
}

export function builtInTemplate(family: string): Template | undefined {
  const steps = builtInSteps(family)?.map(({ id, title }) => ({ id, title }));
  return steps && chain(family, steps);
}

function chain(key: string, steps: readonly { id: string; title: string }[]): Template {
  const chained = steps.map((step, index) => ({
    ...step,
    depends_on: steps.slice(Math.max(index - 1, 0), index).map(({ id }) => id),
  }));
  return {
    key,
    steps: chained.map((step) => stepOf(stepFields.parse(step), false)),
    // JSON is YAML too, and needs no care over quoting.
    source: jsonDocument({ mission: { key, name: key, version: '1.0.0' }, steps: chained }),
  };
}

function stepOf(step: z.infer<typeof stepFields>, needsSignOff: boolean): TemplateStep {
  const profile = step['agent-profile'] ?? step.agent_profile ?? undefined;
  const expected = step.expected_output && `Expected output: ${step.expected_output}`;
  return {
    id: step.id,
    title: step.title ?? step.id,
    instructions:
      [step.description, step.prompt, expected].filter(Boolean).join('\n\n') || undefined,
    dependsOn: step.depends_on,
    requiredInputs: step.requires_inputs,
    profile,
    isComposed: profile !== undefined || step.contract_ref !== null,
    needsSignOff,
  };
}

function parseYaml<T>(
  { text, faults }: TextFile,
  schema: z.ZodType<T>,
): { data: T; fault?: undefined } | { data?: undefined; fault: Fault } {
  const yaml = parseYamlMapping(text ?? '');
  const fault = faults[0] ?? yaml.fault;
  if (fault) return { fault };
  const { data, error } = schema.safeParse(yaml.data);
  if (!error) return { data };
  const path = error.issues[0]?.path ?? [];
  const line = lineOfKey(text ?? '', String(path[0])) ?? 1;
  return {
    fault: { severity: 'error', line, message: `"${path.join('.')}" is missing or not valid.` },
  };
}
