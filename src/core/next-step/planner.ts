import { compareText } from '../text/values.ts';
import type { Run } from './run-files.ts';
import type { TemplateStep } from './template.ts';

export interface Question {
  /** "input:<key>" or "audit:<step>". */
  readonly id: string;
  readonly step: string;
  readonly text: string;
  /** Empty when any text will do. */
  readonly options: readonly string[];
}

export type Plan =
  | { readonly kind: 'step'; readonly step: TemplateStep }
  | {
      readonly kind: 'question';
      readonly question: Question;
      /** The step that wants an input, while nobody has been asked for it yet. */
      readonly step?: TemplateStep;
    }
  | { readonly kind: 'stopped'; readonly reason: string }
  | { readonly kind: 'drifted' }
  | { readonly kind: 'unreachable'; readonly steps: readonly TemplateStep[] }
  | { readonly kind: 'finished' };

/** What a run calls for, by the CLI's order of precedence. An issued step stays the plan. */
export function planNext(run: Run): Plan {
  const { state, template } = run;
  if (state.blocked_reason !== null) return { kind: 'stopped', reason: state.blocked_reason };
  if (run.hasDrifted) return { kind: 'drifted' };
  const [pending] = Object.entries(state.pending_decisions).sort(([a], [b]) => compareText(a, b));
  if (pending) {
    const [id, { step_id: step, question: text, options }] = pending;
    return { kind: 'question', question: { id, step, text, options: options ?? [] } };
  }
  const completed = new Set(state.completed_steps);
  const open = template.steps.filter(({ id }) => !completed.has(id));
  const issued = open.find(({ id }) => id === state.issued_step_id);
  if (issued) return { kind: 'step', step: issued };
  const step = open.find(({ dependsOn }) => dependsOn.every((id) => completed.has(id)));
  if (!step) return open.length > 0 ? { kind: 'unreachable', steps: open } : { kind: 'finished' };
  const question = questionBefore(run, step);
  if (!question) return { kind: 'step', step };
  return { kind: 'question', question, step: step.needsSignOff ? undefined : step };
}

function questionBefore({ state }: Run, step: TemplateStep): Question | undefined {
  if (step.needsSignOff) {
    const text = `Do you approve "${step.title}"?`;
    return { id: `audit:${step.id}`, step: step.id, text, options: ['approve', 'reject'] };
  }
  const key = step.requiredInputs.find(
    (name) => !Object.hasOwn(state.inputs, name) && !Object.hasOwn(state.decisions, name),
  );
  if (key === undefined) return undefined;
  const text = `"${step.title}" needs a value for "${key}". What is it?`;
  return { id: `input:${key}`, step: step.id, text, options: [] };
}
