import * as vscode from 'vscode';
import { keyOf, type MissionRef } from '../../core/missions/refs.ts';
import type { Decision } from '../../core/next-step/decision.ts';
import type { GuardFailure } from '../../core/next-step/snapshot.ts';
import { excerpt } from '../../core/text/wording.ts';
import { inMarkdown } from '../support/plain-text.ts';
import { described, stepLabel, WARNING, type Row } from './tree-items.ts';

export interface FailureNode {
  readonly kind: 'failure';
  readonly ref: MissionRef;
  readonly failure: GuardFailure;
}

const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;

const ICONS = {
  step: new vscode.ThemeIcon('arrow-right'),
  decision_required: new vscode.ThemeIcon('question', WARNING),
  blocked: new vscode.ThemeIcon('debug-pause', WARNING),
  terminal: new vscode.ThemeIcon('check-all'),
};

/** A mission's next step, in any tree. Its children are its guard failures. */
export function stepItem(decision: Decision): Row {
  const { ref, kind, need, reason, guardFailures } = decision;
  // Waiting work packages have rows of their own, and some failures only repeat the reason.
  const unfolded = guardFailures.some(
    ({ about, message }) => about !== 'workPackage' && message !== reason,
  )
    ? Expanded
    : Collapsed;
  return {
    id: `${keyOf(ref)}step`,
    ...described(stepLabel(decision), [reason]),
    iconPath: need === 'patience' ? new vscode.ThemeIcon('ellipsis') : ICONS[kind],
    contextValue: 'mission',
    collapsibleState: guardFailures.length > 0 ? unfolded : None,
    command: { command: 'kittyBoard.whatNext', title: 'Show the Next Step', arguments: [ref] },
  };
}

export function stepTooltip({ reason, steps, step }: Decision): vscode.MarkdownString {
  const lines = steps.map(({ id, title, isComplete }) => {
    const name = inMarkdown(excerpt(title));
    if (id === step) return `$(arrow-right) **${name}**`;
    return `$(${isComplete ? 'check' : 'circle-small'}) ${name}`;
  });
  return new vscode.MarkdownString(`${inMarkdown(reason)}\n\n${lines.join('  \n')}`, true);
}

export function failureNodes({ ref, guardFailures }: Decision): FailureNode[] {
  return guardFailures.map((failure) => ({ kind: 'failure', ref, failure }));
}

export function failureItem(node: FailureNode): Row {
  const { ref, failure } = node;
  const { path, line, message } = failure;
  const name = path.slice(path.lastIndexOf('/') + 1);
  const isMissing = line === undefined;
  return {
    ...described(excerpt(message, 200), [!isMissing && `${name}:${line}`]),
    tooltip: new vscode.MarkdownString(inMarkdown(message)),
    iconPath: isMissing
      ? new vscode.ThemeIcon('new-file')
      : new vscode.ThemeIcon('warning', WARNING),
    command: isMissing
      ? { command: 'kittyBoard.whatNext', title: 'Show the Next Step', arguments: [ref] }
      : { command: 'kittyBoard.openGuardFailure', title: 'Open', arguments: [node] },
  };
}
