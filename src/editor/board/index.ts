import * as vscode from 'vscode';
import * as z from 'zod';
import type { Scope } from '../../core/board/frame.ts';
import { scopeSchema } from '../../core/board/protocol.ts';
import { registerCommands } from '../support/commands.ts';
import { refFrom } from '../support/references.ts';
import { BoardPanel, type BoardServices } from './board-panel.ts';

const VIEW_TYPE = 'kittyBoard.board';

const savedState = z.object({ scope: scopeSchema });

export function registerBoard(services: BoardServices): vscode.Disposable {
  let board: BoardPanel | undefined;

  const adopt = (panel: vscode.WebviewPanel, scope: Scope | undefined): void => {
    board = new BoardPanel(services, panel, scope);
    panel.onDidDispose(() => (board = undefined));
  };

  const openBoard = (argument: unknown): void => {
    const ref = refFrom(argument);
    const scope = ref && { project: ref.project, mission: ref.mission };
    if (board) board.show(scope);
    else {
      adopt(vscode.window.createWebviewPanel(VIEW_TYPE, 'Board', vscode.ViewColumn.Active), scope);
    }
    if (ref?.workPackage) board?.select({ ...ref, workPackage: ref.workPackage });
  };

  return vscode.Disposable.from(
    registerCommands(services.log, { openBoard }),
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      // A background tab is restored only when it is first shown, perhaps after another was opened.
      async deserializeWebviewPanel(panel, state: unknown) {
        const scope = savedState.safeParse(state).data?.scope;
        if (!board) return adopt(panel, scope);
        panel.dispose();
        board.show(scope);
      },
    }),
  );
}
