import * as vscode from 'vscode';
import { ACTIONS } from '../../core/actions/action-table.ts';
import { legalActions } from '../../core/actions/offers.ts';
import type { Mission } from '../../core/missions/mission.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import type { Needs } from '../services.ts';
import { registerCommands, setContext } from '../support/commands.ts';
import { resolveWorkPackages } from '../support/references.ts';
import { throttle, TREE_REFRESH_MS } from '../support/throttle.ts';
import { ACTION_COMMANDS, type ActionCommand } from './action-commands.ts';
import { showWriteNotices } from './write-notices.ts';

export function registerActions(
  services: Needs<'store' | 'writer' | 'actions' | 'log'>,
): vscode.Disposable {
  const { store, actions, log } = services;

  const run = async (
    { action, lane, asksForAgent }: ActionCommand,
    args: readonly unknown[],
  ): Promise<unknown> => {
    const fits = (workPackage: WorkPackage): boolean => legalActions(workPackage).includes(action);
    const workPackages = await resolveWorkPackages(store, args, ACTIONS[action].title, fits);
    return actions.run(action, workPackages, { lane, asksForAgent });
  };

  const possibleIn = new WeakMap<Mission, readonly string[]>();
  const paletteUpdate = throttle(TREE_REFRESH_MS, () => {
    const possible = store.missions().flatMap((mission) => {
      const known = possibleIn.get(mission) ?? [
        ...new Set(mission.workPackages.values().flatMap(legalActions)),
      ];
      possibleIn.set(mission, known);
      return known;
    });
    setContext('possibleActions', [...new Set(possible)].join(' '));
  });

  const commands = ACTION_COMMANDS.map(
    (entry) => [entry.name, (...args: unknown[]) => run(entry, args)] as const,
  );
  return vscode.Disposable.from(
    registerCommands(log, Object.fromEntries(commands)),
    showWriteNotices(services),
    store.onDidChange(paletteUpdate.request),
    paletteUpdate,
  );
}
