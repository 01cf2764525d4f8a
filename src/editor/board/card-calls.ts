import * as vscode from 'vscode';
import { asSeen, batchesInto } from '../../core/board/drops.ts';
import type { Call, HostFunctions } from '../../core/board/protocol.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import type { Needs } from '../services.ts';
import { openFile } from '../support/documents.ts';
import { plain } from '../support/plain-text.ts';

/** The page's calls that concern cards and files rather than the panel. */
export function cardCalls({
  store,
  actions,
  assignments,
  marks,
}: Needs<'store' | 'actions' | 'assignments' | 'marks'>): Omit<
  HostFunctions,
  'ready' | 'inspect' | 'chooseScope'
> {
  const recall = ({ ref, lane, seenEventId }: Call<'act'>['card']): WorkPackage[] => {
    const workPackage = store.workPackage(ref);
    return workPackage ? [asSeen(workPackage, lane, seenEventId)] : [];
  };

  return {
    async drop({ cards, lane }) {
      const seen = cards.length === 1 && { seenEventId: cards[0]?.seenEventId };
      const reasons: string[] = [];
      for (const [action, batch] of batchesInto(cards.flatMap(recall), lane)) {
        const results = await actions.run(action, batch, { lane, ...seen });
        if (!results) break;
        reasons.push(...results.flatMap((result) => (result.ok ? [] : result.reason)));
      }
      return reasons;
    },

    act: ({ card, action, subtasks }) =>
      actions.run(action, recall(card), { subtasks, seenEventId: card.seenEventId }),

    async describeAssignment({ ref }) {
      const workPackage = store.workPackage(ref);
      return workPackage && assignments.details(workPackage);
    },

    async pressMark({ ref, command }) {
      const workPackage = store.workPackage(ref);
      if (workPackage && marks.of(workPackage).some((mark) => mark.command === command)) {
        await vscode.commands.executeCommand(command, ref);
      }
    },

    async runCommand({ name, ref }) {
      await vscode.commands.executeCommand(`kittyBoard.${name}`, ref);
    },

    async openFile({ ref, paths, line }) {
      if (!store.mission(ref)) return;
      const path = paths.length > 1 ? await pickPath(paths) : paths[0];
      if (path) await openFile(ref.project, path, line);
    },

    manageTrust: () => vscode.commands.executeCommand('workbench.trust.manage'),
  };
}

async function pickPath(paths: readonly string[]): Promise<string | undefined> {
  const items = paths.map((path) => {
    const [name = '', folder = ''] = path.split('/').reverse();
    return { label: `$(file) ${plain(name)}`, description: plain(folder), path };
  });
  return (await vscode.window.showQuickPick(items, { placeHolder: 'Choose a file' }))?.path;
}
