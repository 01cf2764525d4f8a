import * as vscode from 'vscode';
import { keyOf, type MissionRef } from '../../core/missions/refs.ts';
import type { Repair } from '../../core/problem.ts';
import { withLockProgress } from '../actions/lock-progress.ts';
import type { Needs } from '../services.ts';
import { registerCommands } from '../support/commands.ts';
import { ProblemCollection } from '../support/diagnostics.ts';
import { fileUri, missionDocument } from '../support/documents.ts';

const REPAIR_TITLES: Readonly<Record<Repair, string>> = {
  rebuildSnapshot: 'Rebuild status.json from the log',
  joinConflict: 'Join both sides of the merge conflict',
  setTornLineAside: 'Set the torn last line aside',
  dropByteOrderMark: 'Remove the byte order mark',
};

/** Shows what is wrong with each project's files, and offers the mends that are certain. */
export function registerProblems({
  store,
  writer,
  log,
}: Needs<'store' | 'writer' | 'log'>): vscode.Disposable {
  const collection = new ProblemCollection('kittyBoard');
  let roots: readonly string[] = [];

  const provideCodeActions = (
    { uri }: vscode.TextDocument,
    range: vscode.Range,
    { diagnostics }: vscode.CodeActionContext,
  ): vscode.CodeAction[] => {
    const mission = store.isTrusted ? missionDocument(store, uri)?.mission : undefined;
    const here = (mission?.problems ?? []).filter(
      ({ path, line = 1 }) =>
        fileUri(mission?.ref.project ?? '', path).fsPath === uri.fsPath &&
        line > range.start.line &&
        line - 1 <= range.end.line,
    );
    return [...Map.groupBy(here, ({ repair }) => repair)].flatMap(([repair, problems]) => {
      if (!repair) return [];
      const title = REPAIR_TITLES[repair];
      const fix = new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix);
      fix.command = { title, command: 'kittyBoard.repair', arguments: [mission?.ref, repair] };
      fix.diagnostics = diagnostics.filter(({ message }) =>
        problems.some((problem) => problem.message === message),
      );
      fix.isPreferred = true;
      return [fix];
    });
  };

  const repair = async (ref: MissionRef, which: Repair): Promise<void> => {
    const [backup] = await withLockProgress((options) => writer.repair(ref, which, options));
    if (!backup) return;
    void vscode.window
      .showInformationMessage('Mended. A backup holds the file as it was.', 'Open Backup')
      .then(async (chosen) => {
        if (chosen) await vscode.window.showTextDocument(vscode.Uri.file(backup));
      });
  };

  return vscode.Disposable.from(
    collection,
    store.onDidChange((changes) => {
      for (const { ref, after } of changes) {
        collection.set(keyOf(ref), ref.project, after?.problems ?? []);
      }
      const current = store.projects.map(({ root }) => root);
      for (const root of new Set([...roots, ...current])) {
        collection.set(root, root, store.project(root)?.settings.problems ?? []);
      }
      roots = current;
    }),
    vscode.languages.registerCodeActionsProvider(
      { scheme: 'file', pattern: '**/kitty-specs/*/status.{json,events.jsonl}' },
      { provideCodeActions },
      { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
    ),
    registerCommands(log, { repair }),
  );
}
