import { asText } from '../text/lenient.ts';
import { isFilled, isRecord } from '../text/values.ts';
import type { KeyPath, YamlSource } from './yaml-source.ts';

/** A step of a mission template that names a profile, and where it does so. */
export interface StepProfile {
  readonly id: string;
  readonly profile: string;
  readonly path: string;
  readonly at: KeyPath;
}

/** `states` is the older mission schema's, and `actions` a workflow's. */
const LISTS = ['steps', 'audit_steps', 'states', 'actions'];

export function stepProfiles({ data, path }: YamlSource): StepProfile[] {
  return LISTS.flatMap((list) => {
    const steps: unknown[] = Array.isArray(data?.[list]) ? data[list] : [];
    return steps.flatMap((step, index) => {
      if (!isRecord(step)) return [];
      const profile = asText(step['agent-profile'] ?? step.agent_profile);
      const id = asText(step.id ?? step.name ?? step.action_name) ?? String(index + 1);
      return isFilled(profile) ? { id, profile, path, at: [list, index, 'agent-profile'] } : [];
    });
  });
}
