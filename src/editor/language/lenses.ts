import * as vscode from 'vscode';
import { legalActions, primaryActions } from '../../core/actions/offers.ts';
import { laneState } from '../../core/lanes/lane-states.ts';
import { holderOf, type WorkPackage } from '../../core/missions/work-package.ts';
import { workPackageHeadings } from '../../core/profiles/mentions.ts';
import { excerpt } from '../../core/text/wording.ts';
import { ACTION_COMMANDS } from '../actions/action-commands.ts';
import type { Needs } from '../services.ts';
import { plain } from '../support/plain-text.ts';
import { helpDocument } from './help-documents.ts';

/** A work package's lane, holder and legal actions: atop its file, and on its heading in tasks.md. */
export function lensesOf(
  services: Needs<'store' | 'profiles'>,
  document: vscode.TextDocument,
): vscode.CodeLens[] {
  const { mission, workPackage: own } = helpDocument(services, document.uri) ?? {};
  const isOn = vscode.workspace.getConfiguration('kittyBoard', document).get('codeLens');
  if (!mission || !isOn) return [];
  const places = own ? [{ id: own.id, line: 0 }] : workPackageHeadings(document.getText());
  return places.flatMap(({ id, line }) => {
    const workPackage = mission.workPackages.get(id);
    if (!workPackage) return [];
    const commands = [
      standing(workPackage),
      ...(services.store.isTrusted ? moves(workPackage) : []),
    ];
    const range = new vscode.Range(line, 0, line, 0);
    return commands.map((command) => new vscode.CodeLens(range, command));
  });
}

function standing(workPackage: WorkPackage): vscode.Command {
  const { icon, label, awaits } = laneState(workPackage.lane);
  const holder = holderOf(workPackage);
  const { waitingFor } = workPackage;
  const waits = awaits === 'implementer' && waitingFor.length > 0;
  const note = holder ? `, held by ${holder}` : waits ? `, waits for ${waitingFor.join(', ')}` : '';
  return {
    title: `$(${icon})\u00a0${plain(excerpt(label + note))}`,
    tooltip: 'Open the board',
    command: 'kittyBoard.openBoard',
    arguments: [workPackage.ref],
  };
}

function moves(workPackage: WorkPackage): vscode.Command[] {
  const ids = new Set([...primaryActions(workPackage), ...legalActions(workPackage)]);
  return [...ids].flatMap((id) =>
    ACTION_COMMANDS.filter(({ name }) => name === id).map(({ name, title }) => ({
      title,
      command: `kittyBoard.${name}`,
      arguments: [workPackage.ref],
    })),
  );
}
