import * as vscode from 'vscode';
import type { Needs } from '../services.ts';
import { throttle, TREE_REFRESH_MS } from '../support/throttle.ts';
import { HELP_FILES, MISSION_FILES, PROFILE_FILES } from './help-documents.ts';
import { IdHelp } from './id-help.ts';
import { keyHelp } from './key-help.ts';
import { lensesOf } from './lenses.ts';

/** Help in the text editor, for a project's work packages, tasks.md, profiles and templates. */
export function registerLanguageHelp(
  services: Needs<'store' | 'profiles' | 'assignments'>,
): vscode.Disposable {
  const help = new IdHelp(services);
  const keys = keyHelp(services);
  const lensesChanged = new vscode.EventEmitter<void>();
  const refresh = throttle(TREE_REFRESH_MS, () => lensesChanged.fire());
  return vscode.Disposable.from(
    vscode.languages.registerHoverProvider(HELP_FILES, help),
    vscode.languages.registerDefinitionProvider(HELP_FILES, help),
    vscode.languages.registerCompletionItemProvider(HELP_FILES, help, ' '),
    vscode.languages.registerHoverProvider(PROFILE_FILES, keys),
    vscode.languages.registerCompletionItemProvider(PROFILE_FILES, keys),
    vscode.languages.registerCodeLensProvider(MISSION_FILES, {
      onDidChangeCodeLenses: lensesChanged.event,
      provideCodeLenses: (document) => lensesOf(services, document),
    }),
    services.store.onDidChange(refresh.request),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration('kittyBoard.codeLens')) refresh.request();
    }),
    refresh,
    lensesChanged,
  );
}
