import * as vscode from 'vscode';
import {
  occasionOf,
  sessionMark,
  type Session,
  type SessionState,
} from '../../core/hand-over/session.ts';
import type { Mark } from '../../core/missions/marks.ts';
import { keyOf } from '../../core/missions/refs.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import type { LaunchStatus } from '../../core/terminals/launch.ts';
import type { LiveRead } from '../../workspace/files/live-reads.ts';
import { readLaunchStatus } from '../../workspace/terminals/launches.ts';
import type { Needs } from '../services.ts';
import { setContext } from '../support/commands.ts';
import type { MarkProvider } from '../support/marks.ts';

const SAVED = 'agentSessions';

interface Followed {
  readonly session: Session;
  readonly read: LiveRead;
  status?: LaunchStatus;
  terminal?: vscode.Terminal;
}

/** The latest agent that was started for each work package or mission, followed across window reloads. */
export class AgentTerminals implements MarkProvider, vscode.Disposable {
  readonly #services: Needs<'context' | 'store'>;
  readonly #followed = new Map<string, Followed>();
  readonly #changed = new vscode.EventEmitter<void>();
  readonly #subscriptions: vscode.Disposable;

  readonly onDidChange = this.#changed.event;

  constructor(services: Needs<'context' | 'store'>) {
    this.#services = services;
    const saved = services.context.workspaceState.get<Session[]>(SAVED, []);
    if (vscode.workspace.isTrusted) for (const session of saved) this.#follow(session);
    this.#subscriptions = vscode.Disposable.from(
      this.#changed,
      vscode.window.onDidOpenTerminal((terminal) => this.#adopt(terminal)),
      vscode.window.onDidCloseTerminal((terminal) => this.#drop(terminal)),
    );
  }

  /** `started` is called with the agent's process id. */
  add(session: Session, terminal: vscode.Terminal, started?: (pid: number) => void): void {
    for (const [key, followed] of this.#followed) {
      if (key !== keyOf(session.ref) && this.#matters(followed)) continue;
      followed.read.dispose();
      this.#followed.delete(key);
    }
    this.#follow(session, started).terminal = terminal;
    const sessions = [...this.#followed.values()].map((followed) => followed.session);
    void this.#services.context.workspaceState.update(SAVED, sessions);
  }

  /** Those whose terminal is open. */
  open(): (Session & SessionState & { readonly terminal: vscode.Terminal })[] {
    return [...this.#followed.values()].flatMap((followed) => {
      const { session, terminal } = followed;
      return terminal ? { ...session, ...stateOf(followed), terminal } : [];
    });
  }

  marksOf(workPackage: WorkPackage): Mark[] {
    const followed = this.#followed.size > 0 && this.#followed.get(keyOf(workPackage.ref));
    const mark = followed && sessionMark(workPackage, followed.session, stateOf(followed));
    return mark ? [mark] : [];
  }

  dispose(): void {
    this.#subscriptions.dispose();
    for (const { read } of this.#followed.values()) read.dispose();
  }

  #follow(session: Session, started?: (pid: number) => void): Followed {
    const read = this.#services.store.reads.start(async (open) => {
      const before = followed.status;
      const status = (followed.status = await readLaunchStatus(open(session.folder)));
      if (status?.pid && !status.ending && !before) started?.(status.pid);
      // A terminal that is relaunched stays open, but is no longer the agent's.
      if (before && !status) followed.terminal = undefined;
      if (!followed.terminal) for (const terminal of vscode.window.terminals) this.#adopt(terminal);
      this.#announce();
    });
    const followed: Followed = { session, read };
    this.#followed.set(keyOf(session.ref), followed);
    return followed;
  }

  /** After a reload, a terminal is known again by its launcher's process id. */
  #adopt(terminal: vscode.Terminal): void {
    void terminal.processId.then((pid) => {
      for (const followed of this.#followed.values()) {
        if (!pid || followed.status?.terminalPid !== pid || terminal.exitStatus) continue;
        followed.terminal = terminal;
        this.#announce();
      }
    });
  }

  #drop(terminal: vscode.Terminal): void {
    for (const followed of this.#followed.values()) {
      if (followed.terminal !== terminal) continue;
      followed.terminal = undefined;
      followed.read.invalidate();
    }
  }

  #matters(followed: Followed): boolean {
    const { ref, occasion } = followed.session;
    const workPackage = this.#services.store.mission(ref)?.workPackages.get(ref.workPackage ?? '');
    const { isRunning, hasTerminal } = stateOf(followed);
    return isRunning || hasTerminal || (!!workPackage && occasionOf(workPackage) === occasion);
  }

  #announce(): void {
    setContext('hasAgentTerminals', this.open().length > 0);
    this.#changed.fire();
  }
}

function stateOf({ status, terminal }: Followed): SessionState {
  // A terminal that has no status yet is starting.
  const hasTerminal = terminal !== undefined;
  return { isRunning: status ? !status.ending : hasTerminal, hasTerminal, ending: status?.ending };
}
