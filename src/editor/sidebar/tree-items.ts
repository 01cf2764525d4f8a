import * as vscode from 'vscode';
import { laneColorId, laneState } from '../../core/lanes/lane-states.ts';
import type { Lane } from '../../core/lanes/lane.ts';
import { agentLabel } from '../../core/missions/assignment-details.ts';
import type { Mark } from '../../core/missions/marks.ts';
import { keyOf } from '../../core/missions/refs.ts';
import { isReady, type WorkPackage } from '../../core/missions/work-package.ts';
import { excerpt } from '../../core/text/wording.ts';
import { menuContext } from '../actions/action-commands.ts';
import { plain } from '../support/plain-text.ts';
import { workPackageLabel } from '../support/references.ts';

export function laneIcon(lane: Lane): vscode.ThemeIcon {
  return new vscode.ThemeIcon(laneState(lane).icon, new vscode.ThemeColor(laneColorId(lane)));
}

/** A work package's row in any tree. Its tooltip is left for `resolveTreeItem`. */
export function workPackageItem(workPackage: WorkPackage, marks: readonly Mark[]): vscode.TreeItem {
  const { ref, lane } = workPackage;
  const label = plain(workPackageLabel(workPackage));
  const description = plain(
    [...marks.map((mark) => mark.label), standing(workPackage)].filter(Boolean).join(' · '),
  );
  const warning = marks.find(({ tone }) => tone === 'warning');
  return {
    id: keyOf(ref),
    label,
    description,
    iconPath: warning
      ? new vscode.ThemeIcon(warning.icon, new vscode.ThemeColor('list.warningForeground'))
      : laneIcon(lane),
    contextValue: menuContext(workPackage),
    accessibilityInformation: { label: `${label}, ${laneState(lane).label}, ${description}` },
    command: { command: 'kittyBoard.openWorkPackage', title: 'Open', arguments: [ref] },
  };
}

function standing(workPackage: WorkPackage): string | undefined {
  if (laneState(workPackage.lane).awaits !== 'implementer') return agentLabel(workPackage);
  return isReady(workPackage) ? 'ready' : `waits for ${excerpt(workPackage.waitingFor.join(', '))}`;
}
