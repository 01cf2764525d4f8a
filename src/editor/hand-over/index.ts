import * as vscode from 'vscode';
import { keyOf } from '../../core/missions/refs.ts';
import { excerpt } from '../../core/text/wording.ts';
import type { Needs } from '../services.ts';
import { registerCommands } from '../support/commands.ts';
import { plain } from '../support/plain-text.ts';
import { refFrom, resolveMission, resolveWorkPackage } from '../support/references.ts';
import { requireTrust } from '../terminals/terminals.ts';
import { AgentTerminals } from './agent-terminals.ts';
import { HandOver, type HandOverServices } from './hand-over.ts';
import { pickWork } from './pick-work.ts';

const TITLE = 'Hand to Agent';

export function registerHandOver(
  services: HandOverServices & Needs<'context' | 'marks'>,
): vscode.Disposable {
  const { store, marks, log } = services;
  const terminals = new AgentTerminals(services);
  const handOver = new HandOver(services, terminals);

  const handToAgent = async (argument: unknown): Promise<void> => {
    requireTrust();
    const ref = refFrom(argument) ?? (await pickWork(services, TITLE));
    const mission = ref && (await resolveMission(store, ref, TITLE));
    const project = mission && store.project(mission.ref.project);
    if (!project) return;
    const workPackage = ref.workPackage && (await resolveWorkPackage(store, ref, TITLE));
    await (workPackage
      ? handOver.workPackage(project, mission, workPackage)
      : handOver.step(project, mission));
  };

  const showAgentTerminal = async (argument: unknown): Promise<void> => {
    const ref = refFrom(argument);
    const items = terminals
      .open()
      .filter((session) => !ref || keyOf(session.ref) === keyOf(ref))
      .map(({ name, ending, terminal }) => ({
        label: plain(excerpt(name)),
        description: ending,
        terminal,
      }));
    const chosen =
      items.length > 1
        ? await vscode.window.showQuickPick(items, { placeHolder: 'Choose a terminal' })
        : items[0];
    chosen?.terminal.show();
  };

  return vscode.Disposable.from(
    terminals,
    marks.register(terminals),
    registerCommands(log, { handToAgent, showAgentTerminal }),
  );
}
