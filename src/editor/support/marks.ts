import * as vscode from 'vscode';
import type { Mark } from '../../core/missions/marks.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';

export interface MarkProvider {
  /** Called for every card and row that is drawn, so it must not read or wait. */
  marksOf(workPackage: WorkPackage): readonly Mark[];
  /** For changes that the store does not announce. */
  readonly onDidChange?: (listener: () => void) => vscode.Disposable;
}

/** Lets a feature put a mark on cards and rows without knowing the views that draw them. */
export class Marks {
  readonly #providers = new Set<MarkProvider>();
  readonly #changed = new vscode.EventEmitter<void>();

  readonly onDidChange = this.#changed.event;

  register(provider: MarkProvider): vscode.Disposable {
    this.#providers.add(provider);
    const subscription = provider.onDidChange?.(() => this.#changed.fire());
    return new vscode.Disposable(() => {
      this.#providers.delete(provider);
      subscription?.dispose();
    });
  }

  of(workPackage: WorkPackage): Mark[] {
    return [...this.#providers].flatMap((provider) => provider.marksOf(workPackage));
  }
}
