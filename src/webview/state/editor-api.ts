import type { Filter, Grouping } from '../../core/board/filters.ts';
import type { Scope } from '../../core/board/frame.ts';

export type View = 'board' | 'graph' | 'timeline';

/** What survives while the tab is hidden, and across a reload of the window. */
export interface SavedState {
  readonly scope?: Scope;
  readonly view?: View;
  readonly filter?: Filter;
  readonly grouping?: Grouping;
  readonly selection?: readonly string[];
  readonly inspected?: string;
  readonly scroll?: Readonly<Record<string, readonly [left: number, top: number]>>;
}

declare function acquireVsCodeApi(): {
  postMessage(message: unknown): void;
  getState(): SavedState | undefined;
  setState(state: SavedState): void;
};

export const editor = acquireVsCodeApi();

export function saved(): SavedState {
  return editor.getState() ?? {};
}

export function save(changes: SavedState): void {
  editor.setState({ ...saved(), ...changes });
}
