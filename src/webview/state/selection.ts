import { batch, computed, effect, signal } from '@preact/signals';
import type { Card } from '../../core/board/card.ts';
import { NO_FILTER } from '../../core/board/filters.ts';
import { elementOf, focusCard } from '../controls/focus.ts';
import { cardsByKey, filter, matches, shownCards } from './board.ts';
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

/** Selects a card, opens its details and brings it into sight. */
export function goTo(card: Card): void {
  batch(() => {
    if (!matches.value(card)) filter.value = NO_FILTER;
    selection.value = new Set([card.key]);
    cursor.value = inspectedKey.value = card.key;
  });
  focusSoon(card.key);
}

/** Once the page has been drawn again, which may move the card or make its element. */
export function focusSoon(key: string | undefined): void {
  requestAnimationFrame(() => {
    elementOf(key)?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    focusCard(key, { preventScroll: true });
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
  // A selected card inherits the selection from the view around it.
  return JSON.stringify({
    kittyBoardItem: card.menu,
    ...card.ref,
    ...(!isSelected && { selection: [] }),
  });
}
