/** The shape of `vscode.Disposable`, for code that does not import the editor. */
export interface Disposable {
  dispose(): void;
}

export type Subscribe<T> = (listener: (event: T) => void) => Disposable;

export class Emitter<T> {
  readonly #listeners = new Set<(event: T) => void>();

  readonly subscribe: Subscribe<T> = (listener) => {
    this.#listeners.add(listener);
    return { dispose: () => this.#listeners.delete(listener) };
  };

  /** A listener that throws is reported as an unhandled rejection and stops no other. */
  fire(event: T): void {
    for (const listener of this.#listeners) {
      try {
        listener(event);
      } catch (error) {
        void Promise.reject(error);
      }
    }
  }
}
