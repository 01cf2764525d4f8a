import { laneState } from '../lanes/lane-states.ts';
import { BOARD_LANES, type BoardLane } from '../lanes/lane.ts';
import { isCancellation } from '../lanes/transitions.ts';
import { parseJsonObject } from '../text/json.ts';
import { jsonDocument } from '../text/sorted-json.ts';
import { isRecord, isSafeSegment } from '../text/values.ts';
import { implementerOf } from './implementer.ts';
import { extremesOf, type MissionStatus, type WorkPackageStatus } from './reducer.ts';
import { summarizeRetrospective } from './retrospective.ts';
import { TEXT_SLOTS } from './rows.ts';

/** What status.json is built from. */
export interface SnapshotSource {
  readonly status: MissionStatus;
  /** From the meta.json beside the log, which a coordination worktree may lack. */
  readonly meta: { readonly number: number | null; readonly type: string } | undefined;
  /** The file as it is now. Its generation and the keys that we do not compute are kept. */
  readonly existing?: string;
  /** The generation of a new file. */
  readonly generation: 1 | 2;
}

const COMPUTED_SLOTS = new Set<string>([
  ...TEXT_SLOTS,
  'lane',
  'actor',
  'force_count',
  'last_event_id',
  'last_transition_at',
  'shell_pid',
  'review_result',
  'subtasks',
  'notes',
  'tracker_refs',
  'review',
]);

export function renderSnapshot({ status, meta, existing, generation }: SnapshotSource): string {
  const found = existing === undefined ? undefined : parseJsonObject(existing).data;
  const isSecondGeneration = found ? Number(found.schema_version) >= 2 : generation === 2;
  const { log, workPackages } = status;
  const { first, last } = extremesOf(status);
  const firstSlug = first?.slug ?? '';
  const slug = isSafeSegment(firstSlug) ? firstSlug : '';
  const lanes = Map.groupBy(workPackages.values(), ({ slots }) => slots.lane);
  const states = [...workPackages].map(([id, workPackage]) => {
    const kept = Object.entries(stateIn(found, id)).filter(([key]) => !COMPUTED_SLOTS.has(key));
    const newer = isSecondGeneration && secondGenerationSlots(workPackage);
    return [id, { ...Object.fromEntries(kept), ...workPackage.slots, ...newer }] as const;
  });
  return jsonDocument({
    ...(isSecondGeneration && { schema_version: 2 }),
    ...found,
    event_count: workPackages
      .values()
      .reduce((sum, { transitions }) => sum + transitions.length, 0),
    last_event_id: last?.id ?? null,
    materialized_at: last?.at ?? '',
    mission_slug: slug,
    mission_number: String(
      meta?.number ?? /^(\d+)-/.exec(slug)?.[1]?.replace(/^0+(?=\d)/, '') ?? '',
    ),
    mission_type: meta?.type ?? '',
    summary: Object.fromEntries(BOARD_LANES.map((lane) => [lane, lanes.get(lane)?.length ?? 0])),
    work_packages: Object.fromEntries(states),
    ...(log.retrospective.length > 0 && {
      retrospective: summarizeRetrospective(log.retrospective),
    }),
  });
}

/** The work packages whose state in status.json is not what the log says. */
export function outdatedInSnapshot(
  snapshot: Record<string, unknown>,
  status: MissionStatus,
): string[] {
  return [...status.workPackages]
    .filter(([id, { slots }]) => {
      const state = stateIn(snapshot, id);
      return Object.entries(slots).some(([slot, value]) => !isSame(value, state[slot]));
    })
    .map(([id]) => id);
}

// Recursion follows our own value, whose depth is known, and never the file's.
function isSame(ours: unknown, theirs: unknown): boolean {
  if (typeof ours !== 'object' || ours === null) return ours === theirs;
  if (typeof theirs !== 'object' || theirs === null) return false;
  const entries = Object.entries(ours).filter(([, value]) => value !== undefined);
  return (
    entries.length === Object.keys(theirs).length &&
    entries.every(([key, value]) => isSame(value, (theirs as Record<string, unknown>)[key]))
  );
}

function stateIn(
  snapshot: Record<string, unknown> | undefined,
  id: string,
): Record<string, unknown> {
  const state = isRecord(snapshot?.work_packages) ? snapshot.work_packages[id] : undefined;
  return isRecord(state) ? state : {};
}

function secondGenerationSlots({ moves }: WorkPackageStatus): object {
  const last = moves.at(-1);
  const cancellation = last && isCancellation(last) ? last : undefined;
  return {
    implementer_of_record: implementerOf(moves) ?? undefined,
    cancellation_reason: cancellation?.reason,
    reason_source: cancellation?.reasonSource,
  };
}

/** A guess from the summary in status.json, which may be stale. Good only for ordering work. */
export function looksFinished(snapshot: string, fileCount: number): boolean {
  const summary = parseJsonObject(/"summary": (\{[^}]{0,500}\})/.exec(snapshot)?.[1] ?? '{}').data;
  const countOf = (lanes: readonly BoardLane[]): number =>
    lanes.reduce((sum, lane) => sum + Number(summary?.[lane]), 0);
  const finished = countOf(BOARD_LANES.filter((lane) => laneState(lane).isTerminal));
  return finished === countOf(BOARD_LANES) && finished >= Math.max(fileCount, 1);
}
