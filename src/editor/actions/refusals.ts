import * as vscode from 'vscode';
import type { Refusal } from '../../core/actions/request.ts';
import { openFile } from '../support/documents.ts';
import { plain } from '../support/plain-text.ts';

const SHOW_LINE = 'Show Line';
const USE_CLI = 'Run in Terminal';

/** Says why not, with a button for each way out. */
export async function showRefusal(
  project: string,
  { reason, problem, leftToCli }: Refusal,
  useCli: () => Promise<void>,
): Promise<void> {
  const buttons = [...(problem ? [SHOW_LINE] : []), ...(leftToCli ? [USE_CLI] : [])];
  const chosen = await vscode.window.showWarningMessage(plain(reason), ...buttons);
  if (chosen === SHOW_LINE && problem) await openFile(project, problem.path, problem.line);
  if (chosen === USE_CLI) await useCli();
}

/** One report for a batch. */
export function showRefusals(
  title: string,
  total: number,
  refusals: readonly { id: string; reason: string }[],
): void {
  const reasons = new Set(
    refusals.map(({ id, reason }) => (reason.includes(id) ? reason : `${id}: ${reason}`)),
  );
  void vscode.window.showWarningMessage(
    plain(`${title} failed for ${refusals.length} of ${total}. ${[...reasons].join(' ')}`),
  );
}
