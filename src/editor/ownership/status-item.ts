import * as vscode from 'vscode';
import { laneState } from '../../core/lanes/lane-states.ts';
import { agentLabel } from '../../core/missions/assignment-details.ts';
import { splitAgent } from '../../core/missions/assignment.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import { ownershipOf, type Ownership } from '../../core/review/ownership.ts';
import { implementerOf } from '../../core/status-log/implementer.ts';
import { excerpt, listed } from '../../core/text/wording.ts';
import { pathWithin } from '../../workspace/files/paths.ts';
import { findCheckout } from '../../workspace/git/repository.ts';
import type { Store } from '../../workspace/store/store.ts';
import { plain } from '../support/plain-text.ts';
import { workPackageLabel } from '../support/references.ts';
import { throttle, TREE_REFRESH_MS } from '../support/throttle.ts';

const LISTED_OWNERS = 10;

/** Says in the status bar which work package owns the active file. */
export function showOwner(store: Store): vscode.Disposable {
  const item = vscode.window.createStatusBarItem(
    'kittyBoard.owner',
    vscode.StatusBarAlignment.Right,
    200,
  );
  item.name = 'Spec Kitty: File Owner';

  const update = (): void => {
    const { owners = [], trespassers = [] } = activeOwnership(store) ?? {};
    const [owner] = owners;
    if (!owner) return item.hide();
    const name = plain(excerpt([owner.id, agentOf(owner)].filter(Boolean).join(' · '), 40));
    const more = owners.length > 1 ? ` +${owners.length - 1}` : '';
    const isTrespass = trespassers.length > 0;
    const lines = [
      isTrespass
        ? `This is the worktree of ${listed(trespassers.map(({ id }) => id))}, but the file belongs to:`
        : 'This file belongs to:',
      ...owners.slice(0, LISTED_OWNERS).map(describe),
    ];
    item.text = isTrespass
      ? `$(warning) Belongs to ${name}${more}`
      : `$(${laneState(owner.lane).icon}) ${name}${more}`;
    item.tooltip = lines.join('\n');
    item.accessibilityInformation = { label: lines.join(' '), role: 'button' };
    item.backgroundColor = isTrespass
      ? new vscode.ThemeColor('statusBarItem.warningBackground')
      : undefined;
    item.command = { command: 'kittyBoard.openWorkPackage', title: 'Open', arguments: [owner.ref] };
    item.show();
  };

  const throttled = throttle(TREE_REFRESH_MS, update);
  return vscode.Disposable.from(
    item,
    throttled,
    store.onDidChange(throttled.request),
    vscode.window.onDidChangeActiveTextEditor(update),
  );
}

function activeOwnership(store: Store): Ownership | undefined {
  const uri = vscode.window.activeTextEditor?.document.uri;
  if (uri?.scheme !== 'file') return undefined;
  // The longest root first, in case one project lies inside another.
  for (const { root, missions } of store.projects.toSorted(
    (a, b) => b.root.length - a.root.length,
  )) {
    const path = pathWithin(root, uri.fsPath);
    if (!path) continue;
    return ownershipOf(
      [...missions.values()],
      path,
      pathWithin(findCheckout(root)?.top ?? root, root),
    );
  }
  return undefined;
}

/** During a review the holder is the reviewer, who does not write the file. */
function agentOf(workPackage: WorkPackage): string | undefined {
  return splitAgent(implementerOf(workPackage.moves)).tool ?? agentLabel(workPackage);
}

function describe(workPackage: WorkPackage): string {
  return [workPackageLabel(workPackage), laneState(workPackage.lane).label, agentOf(workPackage)]
    .filter(Boolean)
    .join(' · ');
}
