import type { ButtonHTMLAttributes } from 'preact';
import type { Card } from '../../core/board/card.ts';
import { cursor, goTo, menuContextOf } from '../state/selection.ts';

export interface CardButtonProps {
  readonly card: Card;
  readonly isSelected: boolean;
  readonly isTabStop: boolean;
}

/** What makes a node of the graph, or a row of the timeline, behave like its card. */
export function cardButton({
  card,
  isSelected,
  isTabStop,
}: CardButtonProps): ButtonHTMLAttributes & Record<`data-${string}`, string> {
  return {
    'data-key': card.key,
    'data-vscode-context': menuContextOf(card, isSelected),
    'aria-pressed': isSelected,
    tabIndex: isTabStop ? 0 : -1,
    onClick: () => goTo(card),
    onFocus: () => (cursor.value = card.key),
  };
}

export function tabStopAmong(cards: readonly Card[]): string | undefined {
  return (cards.find(({ key }) => key === cursor.value) ?? cards[0])?.key;
}
