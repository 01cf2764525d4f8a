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

/** For showing one subject below another. */
export function asSections({ heading, sections: [first, ...rest] }: Details): DetailsSection[] {
  return [{ ...first, heading }, ...rest];
}

/** Who is assigned, what was planned against what really ran, and who holds it since when. */
export function describeAssignment(workPackage: WorkPackage, now: number): Details {
  const { id, title } = workPackage;
  const rows = assignmentRows(workPackage);
  const table = { columns: ['', 'Tool', 'Model', 'Profile', 'Role'], rows };
  return {
    heading: title === id ? id : `${id} · ${excerpt(title, 120)}`,
    sections: [
      { lines: whereItStands(workPackage, now) },
      rows.length > 0 ? { table } : { lines: ['Nobody is assigned yet.'] },
    ],
  };
}

/** A row that would be empty or repeat another is left out, so the usual case takes one line. */
function assignmentRows({ assignment, file, slots }: WorkPackage): string[][] {
  const cells = (...values: (string | null | undefined)[]): string[] =>
    values.map((cell) => (cell ? excerpt(cell) : NONE));
  const [plan, run] = [splitAgent(file?.authored.agent), splitAgent(slots.agent)];
  const planned = cells(
    plan.tool,
    plan.model ?? file?.authored.model,
    plan.profileId ?? file?.authored.profileId,
    plan.role ?? file?.authored.role,
  );
  const ran = cells(
    run.tool,
    slotText(slots.model) ?? run.model,
    slotText(slots.agent_profile) ?? run.profileId,
    slotText(slots.role) ?? run.role,
  );
  const { tool, model, profileId, role } = assignment;
  const resolved = cells(
    tool === UNKNOWN_TOOL ? null : tool,
    model === UNKNOWN_MODEL ? null : model,
    profileId,
    role,
  );
  const isSame = (a: string[], b: string[]): boolean => a.every((cell, at) => cell === b[at]);
  const stated = isSame(planned, ran)
    ? [['Planned and ran', ...planned]]
    : [
        ['Planned', ...planned],
        ['Ran', ...ran],
      ];
  const isNew = !isSame(resolved, planned) && !isSame(resolved, ran);
  return [...stated, ...(isNew ? [['Resolved', ...resolved]] : [])].filter(([, ...values]) =>
    values.some((cell) => cell !== NONE),
  );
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
