import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Card } from '../../core/board/card.ts';
import { spansOf, timeScale, type Span, type TimeScale } from '../../core/board/timeline.ts';
import { laneState } from '../../core/lanes/lane-states.ts';
import { duration } from '../../core/text/wording.ts';
import { cardButton, type CardButtonProps } from '../controls/card-button.ts';
import { fullTime, shortTime } from '../controls/dates.ts';
import { useGradually } from '../controls/gradually.ts';
import { LaneIcon, laneStyle } from '../controls/icon.tsx';
import { clock, matches, moment } from '../state/board.ts';
import { selection } from '../state/selection.ts';

const TICKS = [0, 0.25, 0.5, 0.75, 1];
const ROWS_AT_ONCE = 40;
/** The shares of the axis below which a bar has no room for these. */
const NARROWEST = { icon: 0.022, text: 0.15 };

const percent = (share: number): string => `${100 * share}%`;

function stretch(
  { placeOf }: TimeScale,
  { at, until }: Pick<Span, 'at' | 'until'>,
): { left: string; width: string } {
  return { left: percent(placeOf(at)), width: percent(placeOf(until) - placeOf(at)) };
}

interface Props {
  readonly title: string | undefined;
  readonly cards: readonly Card[];
  readonly tabStop: string | undefined;
}

/** One mission, on an axis of its own. */
export function Chart({ title, cards, tabStop }: Props): VNode {
  const now = clock.value;
  const history = cards.map(({ seenEventId }) => seenEventId).join();
  const scale = useMemo(() => timeScale(cards, now), [history, now]);
  const shown = cards.filter(matches.value);
  const drawn = useGradually(shown, ROWS_AT_ONCE, ['timeline']);
  const hasMoves = cards.some(({ stays }) => stays.length > 0);
  return (
    <div class="chart">
      <div class="chart-head">
        {title && (
          <h2 class="clipped" title={title}>
            {title}
          </h2>
        )}
        <div class="axis" aria-hidden="true">
          {hasMoves &&
            TICKS.map((place) => (
              <span style={{ left: percent(place), translate: percent(-place) }}>
                {shortTime(scale.timeAt(place))}
              </span>
            ))}
        </div>
      </div>
      <div class="overlay">
        {scale.folds.map((fold) => (
          <span class="fold" style={stretch(scale, fold)} />
        ))}
      </div>
      {shown
        .filter(({ key }) => drawn.has(key))
        .map((card) => (
          <Row
            key={card.key}
            card={card}
            scale={scale}
            isSelected={selection.value.has(card.key)}
            isTabStop={card.key === tabStop}
          />
        ))}
      {hasMoves && <Future scale={scale} />}
    </div>
  );
}

/** Veils what had not happened yet at the moment being replayed. */
function Future({ scale }: { scale: TimeScale }): VNode | null {
  if (moment.value === undefined) return null;
  return (
    <div class="overlay">
      <span class="future" style={{ left: percent(scale.placeOf(moment.value)) }} />
    </div>
  );
}

function Row({ scale, ...props }: CardButtonProps & { scale: TimeScale }): VNode {
  const { id, title, lane } = props.card;
  const spans = spansOf(props.card, clock.value);
  return (
    <button {...cardButton(props)} class="row" data-row={id}>
      <span class="row-name" title={title}>
        <LaneIcon lane={lane} />
        <span class="clipped">
          <span class="muted">{id}</span> {title !== id && title}
        </span>
      </span>
      {spans.length > 0 ? (
        <span class="track" role="img" aria-label={spans.map(inWords).join(', ')}>
          {spans.map((span) => (
            <Bar span={span} scale={scale} />
          ))}
        </span>
      ) : (
        <span class="no-track muted">{laneState(lane).label}, with no moves in the log</span>
      )}
    </button>
  );
}

function inWords({ lane, at, until }: Span): string {
  const { label, isTerminal } = laneState(lane);
  return isTerminal ? label : `${label} ${duration(until - at)}`;
}

/** Work in somebody's hands is a box, waiting is a line, and an ending is an icon. */
function Bar({ span, scale }: { span: Span; scale: TimeScale }): VNode {
  const { heldBy, isBlocked, isTerminal } = laneState(span.lane);
  const share = scale.placeOf(span.until) - scale.placeOf(span.at);
  return (
    <span
      class="bar"
      data-shape={isTerminal ? 'end' : isBlocked ? 'blocked' : heldBy ? 'work' : 'wait'}
      style={{ ...laneStyle(span.lane), ...stretch(scale, span) }}
      title={`${inWords(span)}, from ${fullTime(span.at)}, by ${span.actor}`}
    >
      {(isTerminal || share > NARROWEST.icon) && <LaneIcon lane={span.lane} />}
      {!isTerminal && share > NARROWEST.text && inWords(span)}
    </span>
  );
}
