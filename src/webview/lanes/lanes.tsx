import { computed } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { columnOf } from '../../core/board/card.ts';
import { groupCards } from '../../core/board/filters.ts';
import { BOARD_LANES } from '../../core/lanes/lane.ts';
import { focusCard } from '../controls/focus.ts';
import { useKeptScroll } from '../controls/kept-scroll.ts';
import { frame, grouping, liveCards, moment, shownCards } from '../state/board.ts';
import { carried, letGo, pending } from '../state/carrying.ts';
import { cursor } from '../state/selection.ts';
import { Column } from './column.tsx';
import { followDrags } from './mouse-drag.ts';

const groups = computed(() =>
  groupCards(shownCards.value, grouping.value, frame.value?.missions ?? []),
);

/** Neither a filter nor a step of the replay changes these, so the columns hold still. */
const occupiedLanes = computed(() => {
  // Group names run across every lane, which leaves a strip no room for its own.
  if (grouping.value !== 'none') return new Set(BOARD_LANES);
  const places = liveCards.value.flatMap((card) =>
    moment.value === undefined ? card : [card, ...card.stays],
  );
  return new Set(places.map(({ lane }) => columnOf(lane)));
});

export function Lanes(): VNode {
  const scroller = useKeptScroll('lanes');
  useLayoutEffect(followDrags, []);
  useLayoutEffect(() => letGo, []);
  useKeptFocus();

  // Nor may they shift under a card that is in hand.
  const wide = useRef(occupiedLanes.value);
  if (!carried.value) wide.current = occupiedLanes.value;
  const widths = BOARD_LANES.map((lane) =>
    wide.current.has(lane) ? 'var(--wide)' : 'var(--strip)',
  );

  const isGrouped = grouping.value !== 'none';
  const shown = shownCards.value;
  const tabStop =
    shown.find(({ key }) => key === cursor.value) ??
    BOARD_LANES.values()
      .map((lane) => shown.find((card) => columnOf(card.lane) === lane))
      .find(Boolean);
  return (
    <div class="lanes-scroller" ref={scroller} onPointerDown={letGo}>
      <div
        class="lanes"
        data-grouped={isGrouped || undefined}
        style={{
          gridTemplateColumns: widths.join(' '),
          '--rows': `${Math.max(1, 2 * groups.value.length)}`,
        }}
      >
        {BOARD_LANES.map((lane, position) => (
          <Column
            key={lane}
            lane={lane}
            position={position}
            groups={groups.value}
            isStrip={!wide.current.has(lane)}
            tabStop={tabStop?.key}
          />
        ))}
        {isGrouped &&
          groups.value.map(({ key, label, cards }, row) => (
            <div key={key} class="swimlane" style={{ gridRow: `${2 * row + 2}` }}>
              <span>
                {label} <span class="count">{cards.length}</span>
              </span>
            </div>
          ))}
      </div>
      <p id="card-keys" hidden>
        Arrow keys move between cards. Enter opens details, Space picks up, Shift+Space selects.
      </p>
    </div>
  );
}

/** A card that changes lane is drawn anew, which would drop the focus that it had. */
function useKeptFocus(): void {
  const hadFocus = !!document.activeElement?.closest('.card');
  const restore = (): void => {
    if (!document.hasFocus() || document.activeElement !== document.body) return;
    // The view follows a card only when the person moved it.
    focusCard(cursor.value, { preventScroll: !pending.value.has(cursor.value ?? '') });
  };
  useLayoutEffect(() => {
    if (hadFocus) restore();
  });
  // It may also move while a prompt has the focus.
  useLayoutEffect(() => {
    addEventListener('focus', restore);
    return () => removeEventListener('focus', restore);
  }, []);
}
