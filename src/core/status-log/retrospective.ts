import * as z from 'zod';
import { byTimeAndId } from './reducer.ts';
import type { RetrospectiveRow } from './rows.ts';

const ENDINGS = new Set(['completed', 'skipped', 'failed']);

const modeSchema = z.strictObject({
  value: z.enum(['autonomous', 'human_in_command']),
  source_signal: z.strictObject({
    kind: z.enum(['charter_override', 'explicit_flag', 'environment', 'parent_process']),
    evidence: z.string(),
  }),
});

/** The `retrospective` block of status.json. */
export function summarizeRetrospective(unsorted: readonly RetrospectiveRow[]): object {
  const rows = unsorted.toSorted(byTimeAndId);
  const ending = rows.findLast(({ name }) => ENDINGS.has(name));
  const request = rows.findLast(({ name }) => name === 'requested');
  const count = (outcome: string): number =>
    rows.filter(({ name }) => name === `proposal.${outcome}`).length;
  return {
    status: ending?.name ?? 'pending',
    record_path: z.string().safeParse(ending?.payload.record_path).data ?? null,
    mode: modeSchema.safeParse(request?.payload.mode).data ?? null,
    proposals_total: count('generated'),
    proposals_applied: count('applied'),
    proposals_rejected: count('rejected'),
    proposals_pending: Math.max(count('generated') - count('applied') - count('rejected'), 0),
  };
}
