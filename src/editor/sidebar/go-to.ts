import * as vscode from 'vscode';
import { searchWorkPackages, type Match } from '../../core/attention/search.ts';
import { laneState } from '../../core/lanes/lane-states.ts';
import { agentLabel } from '../../core/missions/assignment-details.ts';
import { homePath, logPath } from '../../core/missions/mission.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import { excerpt } from '../../core/text/wording.ts';
import type { Store } from '../../workspace/store/store.ts';
import { openFile } from '../support/documents.ts';
import { plain } from '../support/plain-text.ts';
import { refFrom, resolveWorkPackage, workPackageLabel } from '../support/references.ts';
import { projectLabel } from './tree-items.ts';

const TITLE = 'Go to Work Package';
const MOST_SHOWN = 100;
const ON_BOARD = { iconPath: new vscode.ThemeIcon('project'), tooltip: 'Show on the Board' };

type Pick = vscode.QuickPickItem & Match;

/** Opens a work package's file, or its last row in the log if it has none. */
export async function goToWorkPackage(store: Store, argument: unknown): Promise<void> {
  const workPackage = await (refFrom(argument)
    ? resolveWorkPackage(store, argument, TITLE)
    : search(store));
  const mission = workPackage && store.mission(workPackage.ref);
  if (!mission) return;
  const { file, moves } = workPackage;
  await (file
    ? openFile(mission.ref.project, homePath(mission, file.path))
    : openFile(mission.ref.project, logPath(mission), moves.at(-1)?.line));
}

/** The editor's own filter cannot match one word in a title and another in its mission. */
function search(store: Store): Promise<WorkPackage | undefined> {
  const { promise, resolve } = Promise.withResolvers<WorkPackage | undefined>();
  const picker = vscode.window.createQuickPick<Pick>();
  const update = (): void => {
    const found = [...searchWorkPackages(store.missions(), picker.value).take(MOST_SHOWN + 1)];
    picker.title = found.length > MOST_SHOWN ? `${TITLE} (first ${MOST_SHOWN} matches)` : TITLE;
    picker.items = found.slice(0, MOST_SHOWN).map((match) => toPick(store, match));
  };
  picker.placeholder = 'Search by id, title, mission, lane, agent or profile';
  picker.matchOnDescription = true;
  picker.busy = true;
  picker.onDidChangeValue(update);
  picker.onDidAccept(() => {
    // Enter can overtake the list for what was typed last.
    const chosen = picker.selectedItems.find((item) => picker.items.includes(item));
    resolve((chosen ?? picker.items[0])?.workPackage);
    picker.hide();
  });
  picker.onDidTriggerItemButton(({ item }) => {
    picker.hide();
    void vscode.commands.executeCommand('kittyBoard.openBoard', item.workPackage.ref);
  });
  picker.onDidHide(() => {
    resolve(undefined);
    picker.dispose();
  });
  const { projects } = store;
  update();
  picker.show();
  void store.ready().then(() => {
    picker.busy = false;
    if (store.projects !== projects) update();
  });
  return promise;
}

function toPick(store: Store, { mission, workPackage }: Match): Pick {
  const { icon, label } = laneState(workPackage.lane);
  const place = [excerpt(mission.meta.title), projectLabel(store, mission)];
  return {
    label: `$(${icon}) ${plain(workPackageLabel(workPackage))}`,
    description: plain([label, agentLabel(workPackage), ...place].filter(Boolean).join(' · ')),
    alwaysShow: true,
    buttons: [ON_BOARD],
    mission,
    workPackage,
  };
}
