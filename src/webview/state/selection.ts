import { batch, computed, effect, signal } from '@preact/signals';
import type { Card } from '../../core/board/card.ts';
import { cardsByKey, shownCards } from './board.ts';
import { save, saved } from './editor-api.ts';

export const selection = signal<ReadonlySet<string>>(new Set(saved().selection));
/** The card that Tab reaches, and from which a range is selected. */
export const cursor = signal(saved().inspected);
const inspectedKey = signal(saved().inspected);

effect(() => save({ selection: [...selection.value], inspected: inspectedKey.value }));

/** The card whose details are open. */
export const inspected = computed(() => cardsByKey.value.get(inspectedKey.value ?? ''));

/** A card that a filter hides is never acted on. */
export const selectedCards = computed(() =>
  shownCards.value.filter(({ key }) => selection.value.has(key)),
);

export function inspect({ key }: Card): void {
  batch(() => {
    selection.value = new Set([key]);
    cursor.value = inspectedKey.value = key;
  });
}

export function toggleSelected({ key }: Card): void {
  selection.value = selection.value.symmetricDifference(new Set([key]));
}

export function addToSelection(keys: readonly string[]): void {
  selection.value = selection.value.union(new Set(keys));
}

export function clearSelection(): void {
  batch(() => {
    selection.value = new Set();
    inspectedKey.value = undefined;
  });
}

/** The value of `data-vscode-context`, from which the editor builds a card's context menu. */
export function menuContextOf(card: Card, isSelected: boolean): string {
  // A selected card inherits the selection from the page's root.
  return JSON.stringify({
    kittyBoardItem: card.menu,
    ...card.ref,
    ...(!isSelected && { selection: [] }),
  });
}
