import type { Mark } from '../missions/marks.ts';
import type { MissionRef } from '../missions/refs.ts';
import { holderOf, type WorkPackage } from '../missions/work-package.ts';
import { excerpt } from '../text/wording.ts';

/** An agent that was started in a terminal. It is kept between windows, so it is plain JSON. */
export interface Session {
  readonly ref: MissionRef & { readonly workPackage?: string };
  readonly agent: string;
  /** The terminal's name. */
  readonly name: string;
  /** What it was started for: the work package's last move, or the mission's step. */
  readonly occasion: string | undefined;
  /** Where its launcher reports. */
  readonly folder: string;
}

export interface SessionState {
  readonly isRunning: boolean;
  readonly hasTerminal: boolean;
  /** How it ended, if its launcher saw that. */
  readonly ending: string | undefined;
}

export function occasionOf({ moves }: WorkPackage): string | undefined {
  return moves.at(-1)?.id;
}

/** An agent that has gone is a warning only while the work is still where it was handed over. */
export function sessionMark(
  workPackage: WorkPackage,
  session: Session,
  { isRunning, hasTerminal, ending = 'is no longer running' }: SessionState,
): Mark | undefined {
  const agent = excerpt(session.agent);
  const command = hasTerminal ? 'kittyBoard.showAgentTerminal' : undefined;
  const isAsHanded = session.occasion === occasionOf(workPackage);
  if (isRunning) {
    // Once the work has moved on, "Running" would read as if its next holder were.
    const label = isAsHanded ? 'Running' : 'Terminal open';
    const detail = `${agent} is running in a terminal.`;
    return { icon: 'terminal', label, detail, tone: 'information', command };
  }
  const exited = { icon: 'debug-disconnect', label: 'Agent exited' };
  if (holderOf(workPackage) && isAsHanded) {
    const detail = `${agent} ${ending}, and still holds ${workPackage.id}. Hand it over again to resume.`;
    return { ...exited, detail, tone: 'warning', command: command ?? 'kittyBoard.handToAgent' };
  }
  return command && { ...exited, detail: `${agent} ${ending}.`, tone: 'information', command };
}
