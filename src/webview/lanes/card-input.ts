import { columnOf, type Card } from '../../core/board/card.ts';
import { laneState } from '../../core/lanes/lane-states.ts';
import { BOARD_LANES } from '../../core/lanes/lane.ts';
import { counted } from '../../core/text/wording.ts';
import { elementOf, focusCard, keysIn } from '../controls/focus.ts';
import { announcement, canAct } from '../state/board.ts';
import { carried, companyOf, dropInto, hintFor, letGo, pickUp, target } from '../state/carrying.ts';
import { addToSelection, cursor, goTo, selection, toggleSelected } from '../state/selection.ts';

const SIDEWAYS: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

export function onCardClick(event: MouseEvent, card: Card): void {
  if (event.ctrlKey || event.metaKey) {
    toggleSelected(card);
  } else if (event.shiftKey) {
    const column = keysIn(elementOf(card.key)?.closest('[data-lane]'));
    const here = column.indexOf(card.key);
    const anchor = column.indexOf([...selection.value].at(-1) ?? '');
    const from = anchor < 0 ? here : anchor;
    addToSelection(column.slice(Math.min(from, here), Math.max(from, here) + 1));
  } else {
    goTo(card);
  }
  cursor.value = card.key;
  focusCard(card.key, { preventScroll: true });
}

export function onCardKey(event: KeyboardEvent, card: Card): void {
  const cards = carried.value;
  if (!(cards ? steer(event, cards) : browse(event, card))) return;
  event.preventDefault();
  event.stopPropagation();
}

/** With empty hands. Returns whether the key meant anything. */
function browse({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent, card: Card): boolean {
  if (key === ' ' && (ctrlKey || shiftKey)) {
    toggleSelected(card);
  } else if (ctrlKey || metaKey || altKey) {
    return false;
  } else if (key === 'Enter') {
    goTo(card);
  } else if (key === ' ') {
    if (canAct.value) lift(card);
  } else {
    const next = neighbour(card, key);
    if (!next) return false;
    if (shiftKey) addToSelection([card.key, next]);
    focusCard(next);
  }
  return true;
}

function neighbour(card: Card, key: string): string | undefined {
  const columns = Array.from(document.querySelectorAll('[data-lane]'), keysIn).filter(
    ({ length }) => length > 0,
  );
  const across = columns.findIndex((keys) => keys.includes(card.key));
  const down = columns[across]?.indexOf(card.key) ?? 0;
  const rows: Partial<Record<string, number>> = {
    ArrowUp: down - 1,
    ArrowDown: down + 1,
    Home: 0,
    End: Infinity,
  };
  if (rows[key] === undefined && !SIDEWAYS[key]) return undefined;
  const column = columns[across + (SIDEWAYS[key] ?? 0)] ?? [];
  return column[Math.min(rows[key] ?? down, column.length - 1)] ?? card.key;
}

function lift(card: Card): void {
  const cards = companyOf(card);
  pickUp(cards);
  target.value = columnOf(card.lane);
  const what = cards.length > 1 ? counted(cards.length, 'work package') : card.id;
  announcement.value = `Picked up ${what}. Left and right choose a lane, Space drops, Escape cancels.`;
}

/** With cards in hand. */
function steer({ key }: KeyboardEvent, cards: readonly Card[]): boolean {
  const lane = target.value;
  const step = SIDEWAYS[key];
  if (!lane) return false;
  if (step) {
    const next = BOARD_LANES[BOARD_LANES.indexOf(lane) + step] ?? lane;
    target.value = next;
    announcement.value = `${laneState(next).label}. ${hintFor(cards, next)?.text ?? 'No change.'}`;
    document.querySelector(`[data-lane=${next}] h2`)?.scrollIntoView({ block: 'nearest' });
  } else if (key === ' ' || key === 'Enter') {
    letGo();
    void dropInto(lane, cards);
  } else if (key === 'Escape' || key === 'Tab') {
    letGo();
    announcement.value = 'Put back.';
  }
  return key !== 'Tab';
}
