// Every view marks what stands for a card with `data-key`.

/** The keys of the cards within an element, as they are drawn. */
export function keysIn(element: Element | null | undefined): string[] {
  const cards = element?.querySelectorAll<HTMLElement>('[data-key]') ?? [];
  return Array.from(cards, ({ dataset }) => dataset.key ?? '');
}

export function elementOf(key: string | undefined): HTMLElement | null {
  return document.querySelector(`[data-key="${CSS.escape(key ?? '')}"]`);
}

export function focusCard(key: string | undefined, options?: FocusOptions): void {
  const element = elementOf(key);
  (element?.querySelector<HTMLElement>('.card-handle') ?? element)?.focus(options);
}

/** For a list of which Tab reaches one item, and the arrow keys the others. */
export function stepThroughList(event: KeyboardEvent & { currentTarget: Element }): void {
  const keys = keysIn(event.currentTarget);
  const here = keys.findIndex((key) => key === document.activeElement?.getAttribute('data-key'));
  const places: Partial<Record<string, number>> = {
    ArrowUp: here - 1,
    ArrowLeft: here - 1,
    ArrowDown: here + 1,
    ArrowRight: here + 1,
    Home: 0,
    End: keys.length - 1,
  };
  const place = places[event.key];
  if (here < 0 || place === undefined) return;
  event.preventDefault();
  focusCard(keys[place]);
}
