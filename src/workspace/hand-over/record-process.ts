import { bindingFor } from '../../core/actions/holder.ts';
import type { ActionResult } from '../../core/actions/request.ts';
import { occasionOf } from '../../core/hand-over/session.ts';
import type { Role } from '../../core/lanes/lane.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import { isRunning, processStart } from '../attention/processes.ts';
import type { Store } from '../store/store.ts';
import type { Writer } from '../writing/writer.ts';

interface AgentProcess {
  readonly agent: string;
  readonly role: Role;
  readonly profile: string;
  readonly pid: number;
}

/**
 * Logs an agent's process as the CLI does, so that neither of us takes a live agent for stalled.
 * Resolves to undefined, writing nothing, if the process has ended or the work has moved on.
 */
export async function recordProcess(
  { store, writer }: { readonly store: Store; readonly writer: Writer },
  handed: WorkPackage,
  { agent, role, profile, pid }: AgentProcess,
): Promise<ActionResult | undefined> {
  const start = await processStart(pid);
  const current = store.workPackage(handed.ref);
  if (!start || !current || occasionOf(current) !== occasionOf(handed)) return undefined;
  return writer.annotate(handed.ref, agent, {
    ...bindingFor(current, agent, role, profile),
    shell_pid: pid,
    shell_pid_created_at: start,
  });
}

export async function hasLiveProcess({ slots }: WorkPackage): Promise<boolean> {
  const start = slots.shell_pid_created_at;
  return isRunning(Number(slots.shell_pid) || 0, start == null ? null : String(start));
}
