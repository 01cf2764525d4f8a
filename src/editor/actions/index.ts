import * as vscode from 'vscode';
import { ACTIONS } from '../../core/actions/action-table.ts';
import { legalActions } from '../../core/actions/offers.ts';
import type { Mission } from '../../core/missions/mission.ts';
import { isRecord } from '../../core/text/values.ts';
import type { Needs } from '../services.ts';
import { registerCommands, setContext } from '../support/commands.ts';
import { refFrom, resolveWorkPackage } from '../support/references.ts';
import { throttle, TREE_REFRESH_MS } from '../support/throttle.ts';
import { ACTION_COMMANDS, type ActionCommand } from './action-commands.ts';
import { showWriteNotices } from './write-notices.ts';

export function registerActions(
  services: Needs<'store' | 'writer' | 'actions' | 'log'>,
): vscode.Disposable {
  const { store, actions, log } = services;

  // A tree passes the clicked row and then the selection. The board passes one inside the other.
  const run = async (
    { action, lane, asksForAgent }: ActionCommand,
    argument: unknown,
    selection: unknown,
  ): Promise<unknown> => {
    const others = selection ?? (isRecord(argument) ? argument.selection : undefined);
    const selected = (Array.isArray(others) ? others : []).filter(
      (item) => refFrom(item)?.workPackage,
    );
    const chosen = await Promise.all(
      (selected.length > 1 ? selected : [argument]).map((item) =>
        resolveWorkPackage(store, item, ACTIONS[action].title, (workPackage) =>
          legalActions(workPackage).includes(action),
        ),
      ),
    );
    return actions.run(
      action,
      chosen.filter((workPackage) => workPackage !== undefined),
      { lane, asksForAgent },
    );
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
    (entry) =>
      [
        entry.name,
        (argument: unknown, selection: unknown) => run(entry, argument, selection),
      ] as const,
  );
  return vscode.Disposable.from(
    registerCommands(log, Object.fromEntries(commands)),
    showWriteNotices(services),
    store.onDidChange(paletteUpdate.request),
    paletteUpdate,
  );
}
