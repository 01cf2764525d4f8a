import * as vscode from 'vscode';
import { laneState } from '../../core/lanes/lane-states.ts';
import type { MissionChange } from '../../workspace/store/store.ts';
import type { WriteNotice } from '../../workspace/writing/committer.ts';
import type { Needs } from '../services.ts';
import { reportFailure } from '../support/commands.ts';
import { plain } from '../support/plain-text.ts';

/** How long after a write the CLI's rollback of a failed commit may still cut our row away. */
const AT_RISK_MS = 60_000;

/** Tells the person what went wrong after a write that itself succeeded. */
export function showWriteNotices({
  store,
  writer,
  log,
}: Needs<'store' | 'writer' | 'log'>): vscode.Disposable {
  const writtenAt = new Map<string, number>();

  const show = async ({ message, isFailure, retry }: WriteNotice): Promise<void> => {
    log.warn(message);
    if (!isFailure) void vscode.window.showInformationMessage(plain(message));
    else if (await vscode.window.showWarningMessage(plain(message), ...(retry ? ['Retry'] : []))) {
      await retry?.();
    }
  };
  const notify = (notice: WriteNotice): void =>
    void show(notice).catch((error: unknown) => reportFailure(log, error));

  const reportLostMoves = ({ before, after }: MissionChange): void => {
    const isOurs = (id: string): boolean => Date.now() - (writtenAt.get(id) ?? 0) < AT_RISK_MS;
    const lost = before?.log?.transitions.findLast(({ id }) => isOurs(id));
    if (!lost || !after?.log || after.log.transitions.some(({ id }) => id === lost.id)) return;
    const message = `Your move of ${lost.workPackage} to ${laneState(lost.to).label} is no longer in the log, because another program replaced the file. Check the board and make it again.`;
    notify({ isFailure: true, message });
  };

  return vscode.Disposable.from(
    writer.onDidNotice(notify),
    writer.onDidWrite(({ eventIds }) => {
      for (const id of eventIds) writtenAt.set(id, Date.now());
    }),
    store.onDidChange((changes) => {
      for (const [id, at] of writtenAt) if (Date.now() - at > AT_RISK_MS) writtenAt.delete(id);
      if (writtenAt.size > 0) changes.forEach(reportLostMoves);
    }),
  );
}
