import { laneState } from '../lanes/lane-states.ts';
import { slotText } from '../status-log/rows.ts';
import { instantOf } from '../text/time.ts';
import { duration, excerpt } from '../text/wording.ts';
import { splitAgent, UNKNOWN_MODEL, UNKNOWN_TOOL } from './assignment.ts';
import { holderOf, type WorkPackage } from './work-package.ts';

/** The content of a hover, as plain text that each view lays out in its own way. */
export interface Details {
  readonly heading: string;
  readonly sections: readonly DetailsSection[];
}

export interface DetailsSection {
  readonly heading?: string;
  readonly lines?: readonly string[];
  /** Each row starts with its label. */
  readonly table?: {
    readonly columns?: readonly string[];
    readonly rows: readonly (readonly string[])[];
  };
}

const NONE = '–';

/** Who is assigned, what was planned against what really ran, and who holds it since when. */
export function describeAssignment(workPackage: WorkPackage, now: number): Details {
  const { id, title, assignment, file, slots } = workPackage;
  const planned = splitAgent(file?.authored.agent);
  const ran = splitAgent(slots.agent);
  const rows = [
    ['Tool', assignment.tool === UNKNOWN_TOOL ? null : assignment.tool, planned.tool, ran.tool],
    [
      'Model',
      assignment.model === UNKNOWN_MODEL ? null : assignment.model,
      planned.model ?? file?.authored.model,
      slotText(slots.model) ?? ran.model,
    ],
    [
      'Profile',
      assignment.profileId,
      planned.profileId ?? file?.authored.profileId,
      slotText(slots.agent_profile) ?? ran.profileId,
    ],
    [
      'Role',
      assignment.role,
      planned.role ?? file?.authored.role,
      slotText(slots.role) ?? ran.role,
    ],
  ];
  const isKnown = rows.some(([, ...values]) => values.some(Boolean));
  const table = {
    columns: ['', 'Assigned', 'Planned', 'Ran'],
    rows: rows.map((row) => row.map((cell) => (cell ? excerpt(cell) : NONE))),
  };
  return {
    heading: title === id ? id : `${id} · ${excerpt(title, 120)}`,
    sections: [
      { lines: whereItStands(workPackage, now) },
      isKnown ? { table } : { lines: ['Nobody is assigned yet.'] },
    ],
  };
}

/** The agent to name on a card or a row, if there is one. */
export function agentLabel(workPackage: WorkPackage): string | undefined {
  const { tool } = workPackage.assignment;
  return splitAgent(holderOf(workPackage)).tool ?? (tool === UNKNOWN_TOOL ? undefined : tool);
}

function whereItStands(workPackage: WorkPackage, now: number): string[] {
  const { label, isBlocked } = laneState(workPackage.lane);
  const last = workPackage.moves.at(-1);
  if (!last) return [label];
  const at = instantOf(last.at);
  const since =
    at === undefined
      ? ''
      : ` since ${new Date(at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })} (${duration(now - at)})`;
  const holder = holderOf(workPackage);
  const line = holder
    ? `${label}, held by ${excerpt(holder)}${since}`
    : `${label}${since}, moved by ${excerpt(last.actor)}`;
  return isBlocked && last.reason ? [line, excerpt(last.reason, 300)] : [line];
}
