import type * as vscode from 'vscode';

/**
 * The editor waits for 200 ms of quiet before it redraws a tree, so a tree that is told of
 * changes more often than this would never be redrawn while agents are busy.
 */
export const TREE_REFRESH_MS = 250;

export interface Throttled extends vscode.Disposable {
  readonly request: () => void;
}

/** Runs at once when it can, at most once in each interval, and always after the last request. */
export function throttle(interval: number, run: () => void): Throttled {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isDue = false;
  const request = (): void => {
    isDue = timer !== undefined;
    if (isDue) return;
    timer = setTimeout(() => {
      timer = undefined;
      if (isDue) request();
    }, interval);
    run();
  };
  return { request, dispose: () => clearTimeout(timer) };
}
