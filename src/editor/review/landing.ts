import * as vscode from 'vscode';
import { isReadyToLand } from '../../core/review/rounds.ts';
import type { Needs } from '../services.ts';
import { registerCommands, setContext } from '../support/commands.ts';
import { resolveMission } from '../support/references.ts';
import { throttle, TREE_REFRESH_MS } from '../support/throttle.ts';
import { runCli } from '../terminals/terminals.ts';

/** Accepting and merging a mission, which are left to the CLI. */
export function registerLanding({ store, log }: Needs<'store' | 'log'>): vscode.Disposable {
  const run = async (
    argument: unknown,
    title: string,
    command: string,
    commandFromFour = command,
  ): Promise<void> => {
    const mission = await resolveMission(store, argument, title, isReadyToLand);
    if (!mission) return;
    const { project, mission: name } = mission.ref;
    const isFourOrLater = store.project(project)?.settings.release.isFourOrLater;
    await runCli(project, [isFourOrLater ? commandFromFour : command, '--mission', name]);
  };
  const update = throttle(TREE_REFRESH_MS, () =>
    setContext('canLand', store.missions().some(isReadyToLand)),
  );
  return vscode.Disposable.from(
    update,
    store.onDidChange(update.request),
    registerCommands(log, {
      acceptMission: (argument: unknown) => run(argument, 'Accept Mission', 'accept'),
      mergeMission: (argument: unknown) => run(argument, 'Merge Mission', 'merge', 'consolidate'),
    }),
  );
}
