import * as z from 'zod';
import type { Fault, TextFile } from '../problem.ts';
import { parseJsonObject } from '../text/json.ts';
import { lenientText } from '../text/lenient.ts';
import { lineOf } from '../text/lines.ts';
import { isSafeSegment } from '../text/values.ts';
import { excerpt } from '../text/wording.ts';

export const META_FILE = 'meta.json';

export interface MissionMeta {
  readonly id: string | null;
  /** Safe as a path segment, unless it is the folder's own name. */
  readonly slug: string;
  /** The slug with the id's first eight characters, as coordination names spell it. */
  readonly longSlug: string;
  readonly number: number | null;
  readonly title: string;
  readonly purpose: string | null;
  readonly type: string;
  /** The key that held the type before `mission_type`. */
  readonly olderType: string | null;
  readonly targetBranch: string | null;
  /** Null for a flat mission, whose log is in the primary checkout. */
  readonly coordinationBranch: string | null;
  readonly coordinationLine: number | undefined;
  /** The branch that a 4.0 mission lives on until it lands, when it is not the target. */
  readonly ownBranch: string | null;
  readonly createdAt: string | null;
  readonly acceptedAt: string | null;
  readonly mergedAt: string | null;
  readonly workflowId: string | null;
  readonly changeMode: string | null;
  /** An error among these stops a write. */
  readonly faults: readonly Fault[];
}

const metaSchema = z.object({
  mission_id: lenientText,
  mid8: lenientText,
  mission_slug: lenientText,
  slug: lenientText,
  mission_number: lenientText,
  friendly_name: lenientText,
  purpose_tldr: lenientText,
  mission_type: lenientText,
  mission: lenientText,
  target_branch: lenientText,
  mission_branch: lenientText,
  coordination_branch: lenientText,
  topology: lenientText,
  topology_source: lenientText,
  created_at: lenientText,
  accepted_at: lenientText,
  merged_at: lenientText,
  workflow_id: lenientText,
  change_mode: lenientText,
});

const IS_COORDINATED = new Map([
  ['coord', true],
  ['lanes_with_coord', true],
  ['single_branch', false],
  ['lanes', false],
]);

export function parseMeta(file: TextFile | undefined, folderName: string): MissionMeta {
  const text = file?.text ?? '{}';
  const { data, fault } = parseJsonObject(text);
  const meta = metaSchema.parse(data ?? {});
  const faults = [...(file?.faults ?? [])];
  if (fault) {
    const message = `${fault.message} Spec Kitty cannot change this mission until the file is mended or restored from git.`;
    faults.push({ ...fault, message });
  }
  if (meta.topology && !IS_COORDINATED.has(meta.topology)) {
    faults.push({
      severity: 'error',
      line: lineOf(text, /"topology"/),
      message: `"${excerpt(meta.topology)}" is not a known topology, so the log shown may not be the one that Spec Kitty uses. Use one of ${[...IS_COORDINATED.keys()].join(', ')}.`,
    });
  }
  const isNumbered = /^\d+$/.test(meta.mission_number ?? '');
  if (!isNumbered && (meta.mission_number !== null || typeof data?.mission_number === 'boolean')) {
    faults.push({
      severity: 'warning',
      line: lineOf(text, /"mission_number"/),
      message:
        'Spec Kitty cannot build status.json unless "mission_number" is a whole number or null. Mend it.',
    });
  }
  const stated = meta.mission_slug ?? meta.slug;
  const slug = stated && isSafeSegment(stated) ? stated : folderName;
  const mid8 = meta.mid8 ?? meta.mission_id?.slice(0, 8) ?? '';
  const longSlug = isSafeSegment(mid8) && !slug.endsWith(`-${mid8}`) ? `${slug}-${mid8}` : slug;
  const isCoordinated = IS_COORDINATED.get(meta.topology ?? '') ?? true;
  return {
    id: meta.mission_id,
    slug,
    longSlug,
    number: isNumbered ? Number(meta.mission_number) : null,
    title: meta.friendly_name ?? folderName,
    purpose: meta.purpose_tldr?.replace(/\s+/g, ' ') ?? null,
    type: meta.mission_type ?? '',
    olderType: meta.mission,
    targetBranch: meta.target_branch,
    coordinationBranch: isCoordinated ? meta.coordination_branch : null,
    coordinationLine: lineOf(text, /"coordination_branch"/),
    ownBranch:
      meta.topology_source === 'default'
        ? (meta.mission_branch ?? `kitty/mission-${longSlug}`)
        : null,
    createdAt: meta.created_at,
    acceptedAt: meta.accepted_at,
    mergedAt: meta.merged_at,
    workflowId: meta.workflow_id,
    changeMode: meta.change_mode,
    faults,
  };
}
