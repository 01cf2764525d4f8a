import * as vscode from 'vscode';
import type { WaitOptions } from '../../workspace/writing/mission-lock.ts';

/** Runs a write, and shows progress that can be canceled if it has to wait for the lock. */
export function withLockProgress<T>(write: (options: WaitOptions) => Promise<T>): Promise<T> {
  const waiting = new AbortController();

  let isShown = false;
  const onBusy = (): void => {
    if (isShown) return;
    isShown = true;
    const title = 'Waiting for another program to finish with this mission…';
    void vscode.window.withProgress(
      { location: vscode.ProgressLocation.Notification, title, cancellable: true },
      (_, token) => {
        token.onCancellationRequested(() => waiting.abort());
        return Promise.allSettled([result]);
      },
    );
  };
  const result = write({ signal: waiting.signal, onBusy });
  return result;
}
