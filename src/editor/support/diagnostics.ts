import * as vscode from 'vscode';
import type { Problem } from '../../core/problem.ts';
import { fileUri } from './documents.ts';

const SEVERITIES = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  information: vscode.DiagnosticSeverity.Information,
};

/** Problems in the Problems panel, replaced owner by owner. An owner is a mission, say. */
export class ProblemCollection implements vscode.Disposable {
  readonly #collection: vscode.DiagnosticCollection;
  readonly #shown = new Map<string, readonly vscode.Uri[]>();

  constructor(name: string) {
    this.#collection = vscode.languages.createDiagnosticCollection(name);
  }

  set(owner: string, root: string, problems: readonly Problem[]): void {
    const files = [...Map.groupBy(problems, ({ path }) => path)].map(
      ([path, inFile]): [vscode.Uri, vscode.Diagnostic[]] => [
        fileUri(root, path),
        inFile.map(toDiagnostic),
      ],
    );
    for (const uri of this.#shown.get(owner) ?? []) this.#collection.delete(uri);
    for (const [uri, diagnostics] of files) this.#collection.set(uri, diagnostics);
    if (files.length > 0) {
      this.#shown.set(
        owner,
        files.map(([uri]) => uri),
      );
    } else this.#shown.delete(owner);
  }

  dispose(): void {
    this.#collection.dispose();
  }
}

function toDiagnostic({ line = 1, message, severity }: Problem): vscode.Diagnostic {
  // The editor shortens the range to the line's real length.
  const diagnostic = new vscode.Diagnostic(
    new vscode.Range(line - 1, 0, line - 1, 10_000),
    message,
    SEVERITIES[severity],
  );
  diagnostic.source = 'Kitty Board';
  return diagnostic;
}
