import { dropTargetForElements } from '@atlaskit/pragmatic-drag-and-drop/adapter/element-adapter';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { columnOf, type Card } from '../../core/board/card.ts';
import type { Group } from '../../core/board/filters.ts';
import { laneState } from '../../core/lanes/lane-states.ts';
import type { BoardLane } from '../../core/lanes/lane.ts';
import { useGradually } from '../controls/gradually.ts';
import { Icon, LaneIcon, laneStyle } from '../controls/icon.tsx';
import { useKeptScroll } from '../controls/kept-scroll.ts';
import { arrivals, grouping, missionLabel } from '../state/board.ts';
import { carried, hintFor, pending, target } from '../state/carrying.ts';
import { selection } from '../state/selection.ts';
import { CardView } from './card-view.tsx';

const CARDS_AT_ONCE = 12;

interface Props {
  readonly lane: BoardLane;
  readonly position: number;
  readonly groups: readonly Group[];
  readonly isStrip: boolean;
  readonly tabStop: string | undefined;
}

export function Column({ lane, position, groups, isStrip, tabStop }: Props): VNode {
  const ref = useRef<HTMLElement>(null);
  const scroller = useKeptScroll(lane);
  useLayoutEffect(() => {
    const element = ref.current;
    return element ? dropTargetForElements({ element, getData: () => ({ lane }) }) : undefined;
  }, [lane]);

  const { label } = laneState(lane);
  const cells = groups.map((group) => group.cards.filter((card) => columnOf(card.lane) === lane));
  const drawn = useGradually(cells.flat(), CARDS_AT_ONCE, [lane, 'lanes']);
  const hint = carried.value && hintFor(carried.value, lane);
  const inHand = new Set(carried.value?.map(({ key }) => key));
  const draw = (card: Card): VNode => (
    <CardView
      key={card.key}
      card={card}
      mission={grouping.value === 'mission' ? undefined : missionLabel(card)}
      isSelected={selection.value.has(card.key)}
      isTabStop={card.key === tabStop}
      motion={
        (inHand.has(card.key) && 'carried') ||
        (arrivals.value.has(card.key) && 'arrived') ||
        (pending.value.has(card.key) && 'pending') ||
        undefined
      }
    />
  );
  return (
    <section
      ref={ref}
      class="lane"
      style={{ ...laneStyle(lane), gridColumn: `${position + 1}` }}
      aria-label={label}
      data-lane={lane}
      data-strip={isStrip || undefined}
      data-drop={hint && (hint.isLegal ? 'legal' : 'illegal')}
      data-over={target.value === lane || undefined}
    >
      <div class="lane-head">
        <h2>
          <LaneIcon lane={lane} />
          <span class="clipped">{label}</span>
          <span class="count">{cells.reduce((sum, { length }) => sum + length, 0)}</span>
        </h2>
        {hint && (
          <p class="lane-hint">
            <Icon name={hint.isLegal ? 'arrow-down' : 'circle-slash'} />
            {hint.text}
          </p>
        )}
      </div>
      {/* Cards are reached with the arrow keys, which scroll the lane. */}
      <div class="lane-body" ref={scroller} tabIndex={-1} aria-disabled={hint ? true : undefined}>
        {groups.map(
          (group, row) =>
            !!cells[row]?.length && (
              <ul
                key={group.key}
                aria-label={group.label || undefined}
                style={{ gridRow: `${2 * row + 2}` }}
              >
                {cells[row].filter(({ key }) => drawn.has(key)).map(draw)}
              </ul>
            ),
        )}
      </div>
    </section>
  );
}
