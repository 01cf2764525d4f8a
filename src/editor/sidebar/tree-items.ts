import * as vscode from 'vscode';
import { isDormant } from '../../core/attention/dormancy.ts';
import { laneColorId, laneState } from '../../core/lanes/lane-states.ts';
import type { Lane } from '../../core/lanes/lane.ts';
import { agentLabel } from '../../core/missions/assignment-details.ts';
import { isOver } from '../../core/missions/endings.ts';
import type { Mark } from '../../core/missions/marks.ts';
import type { Mission } from '../../core/missions/mission.ts';
import { keyOf } from '../../core/missions/refs.ts';
import { isReady, type WorkPackage } from '../../core/missions/work-package.ts';
import { stepTitle, type Decision } from '../../core/next-step/decision.ts';
import { counted, duration, excerpt } from '../../core/text/wording.ts';
import type { Store } from '../../workspace/store/store.ts';
import { menuContext } from '../actions/action-commands.ts';
import type { Needs } from '../services.ts';
import { inMarkdown, plain } from '../support/plain-text.ts';
import { workPackageLabel } from '../support/references.ts';

/** A tree item as plain data, which may be spread. */
export type Row = Readonly<vscode.TreeItem>;

type Parts = readonly (string | false | undefined)[];

export const WARNING = new vscode.ThemeColor('list.warningForeground');

/** A row's text, for the eye and for a screen reader. Only the latter is told `unseen`. */
export function described(label: string, parts: Parts, unseen?: string): Row {
  return {
    label: plain(label),
    description: plain(parts.filter(Boolean).join(' · ')),
    accessibilityInformation: { label: [label, unseen, ...parts].filter(Boolean).join(', ') },
  };
}

export function laneIcon(lane: Lane, icon = laneState(lane).icon): vscode.ThemeIcon {
  return new vscode.ThemeIcon(icon, new vscode.ThemeColor(laneColorId(lane)));
}

/** A work package's row in any tree. Its tooltip is left for `resolveTreeItem`. */
export function workPackageItem(
  workPackage: WorkPackage,
  marks: readonly Mark[],
  parts: Parts = [...marks.map((mark) => mark.label), standing(workPackage)],
): Row {
  const { ref, lane } = workPackage;
  const isWaiting = laneState(lane).awaits === 'implementer' && !isReady(workPackage);
  const warning = marks.find(({ tone }) => tone === 'warning');
  return {
    id: keyOf(ref),
    ...described(workPackageLabel(workPackage), parts, laneState(lane).label),
    iconPath: warning
      ? new vscode.ThemeIcon(warning.icon, WARNING)
      : laneIcon(lane, isWaiting ? 'lock' : undefined),
    contextValue: menuContext(workPackage),
    command: { command: 'kittyBoard.openWorkPackage', title: 'Open', arguments: [ref] },
  };
}

function standing(workPackage: WorkPackage): string | undefined {
  if (laneState(workPackage.lane).awaits !== 'implementer') return agentLabel(workPackage);
  return isReady(workPackage) ? 'ready' : `waits for ${excerpt(workPackage.waitingFor.join(', '))}`;
}

/** A mission's folded row in any tree. */
export function missionItem(
  { store, nextSteps }: Needs<'store' | 'nextSteps'>,
  mission: Mission,
): Row {
  const { ref, meta, progress, workPackages, logPlace, isFinished, lastActivity } = mission;
  const now = Date.now();
  const isDoubtful = logPlace.isStandIn && !isFinished;
  const state = (): string | undefined => {
    if (isOver(mission)) return isFinished ? undefined : 'merged';
    // Its next step is worked out only when it is unfolded.
    if (isDormant(mission, now)) {
      return lastActivity ? `idle ${duration(now - lastActivity)}` : 'idle';
    }
    const decision = nextSteps.current(ref);
    return decision && stepLabel(decision);
  };
  return {
    id: keyOf(ref),
    ...described(excerpt(meta.title), [
      workPackages.size > 0 && `${Math.round(progress)}%`,
      projectLabel(store, mission),
      state(),
      isDoubtful && 'may be out of date',
    ]),
    iconPath: new vscode.ThemeIcon(isDoubtful ? 'warning' : 'milestone'),
    contextValue: 'mission',
    collapsibleState: vscode.TreeItemCollapsibleState.Collapsed,
  };
}

export function missionTooltip({
  meta,
  ref,
  workPackages,
  progress,
}: Mission): vscode.MarkdownString {
  const size = `${progress}% of ${counted(workPackages.size, 'work package')}`;
  const lines = [meta.purpose, workPackages.size > 0 && size, ref.mission].flatMap((line) =>
    line ? inMarkdown(excerpt(line, 400)) : [],
  );
  return new vscode.MarkdownString([`**${inMarkdown(meta.title)}**`, ...lines].join('\n\n'));
}

/** Worth saying only when there are several. */
export function projectLabel(store: Store, { ref }: Mission): string | undefined {
  return store.projects.length > 1 ? store.project(ref.project)?.name : undefined;
}

/** A next step in a few words, such as "Next: Implement WP03". */
export function stepLabel(decision: Decision): string {
  const { kind, need } = decision;
  if (kind === 'terminal') return stepTitle(decision);
  if (kind === 'decision_required') return 'Next: Answer a Question';
  if (need === 'patience') return 'Under way';
  if (kind === 'blocked') return 'Held up';
  return `Next: ${stepTitle(decision)}`;
}
