import { computed } from '@preact/signals';
import type { VNode } from 'preact';
import { groupCards } from '../../core/board/filters.ts';
import { spansOf, timeScale } from '../../core/board/timeline.ts';
import { laneState } from '../../core/lanes/lane-states.ts';
import { BOARD_LANES, type Lane } from '../../core/lanes/lane.ts';
import { duration } from '../../core/text/wording.ts';
import { cardButton, tabStopAmong, type CardButtonProps } from '../controls/card-button.ts';
import { fullTime, shortTime } from '../controls/dates.ts';
import { stepThroughList } from '../controls/focus.ts';
import { LaneIcon, laneStyle } from '../controls/icon.tsx';
import { useKeptScroll } from '../controls/kept-scroll.ts';
import { clock, frame, isEveryMission, liveCards, matches, moment } from '../state/board.ts';
import { selection } from '../state/selection.ts';
import { Figures } from './figures.tsx';

const TICKS = [0, 0.25, 0.5, 0.75, 1];
/** The shares of the axis below which a bar has no room for these. */
const NARROWEST = { icon: 0.022, text: 0.13 };

const scale = computed(() => timeScale(liveCards.value, clock.value));

const percent = (share: number): string => `${100 * share}%`;

function stretch({ at, until }: { at: number; until: number }): { left: string; width: string } {
  const { placeOf } = scale.value;
  return { left: percent(placeOf(at)), width: percent(placeOf(until) - placeOf(at)) };
}

/** Work in somebody's hands is a thick bar, and waiting a thin one. */
function shapeOf(lane: Lane): string {
  const { heldBy, isBlocked, isTerminal } = laneState(lane);
  return isTerminal ? 'end' : isBlocked ? 'blocked' : heldBy ? 'work' : 'wait';
}

export function Timeline(): VNode {
  const shown = liveCards.value.filter(matches.value);
  const groups = groupCards(
    shown,
    isEveryMission.value ? 'mission' : 'none',
    frame.value?.missions ?? [],
  );
  const tabStop = tabStopAmong(shown);
  return (
    <>
      <Figures />
      <div class="legend">
        {BOARD_LANES.map((lane) => (
          <span class="fact" key={lane}>
            <LaneIcon lane={lane} />
            {laneState(lane).label}
          </span>
        ))}
        {scale.value.folds.length > 0 && (
          <span class="fact">
            <span class="fold-sample" /> Quiet time, shortened
          </span>
        )}
      </div>
      <div class="timeline" ref={useKeptScroll('timeline')} onKeyDown={stepThroughList}>
        <div class="chart">
          <Axis />
          {groups.flatMap(({ key, label, cards }) => [
            label && <h2 key={key}>{label}</h2>,
            ...cards.map((card) => (
              <Row
                key={card.key}
                card={card}
                isSelected={selection.value.has(card.key)}
                isTabStop={card.key === tabStop}
              />
            )),
          ])}
          <Future />
        </div>
      </div>
    </>
  );
}

function Axis(): VNode {
  const { folds, timeAt } = scale.value;
  return (
    <>
      <div class="axis" aria-hidden="true">
        {TICKS.map((place) => (
          <span style={{ left: percent(place), translate: percent(-place) }}>
            {shortTime(timeAt(place))}
          </span>
        ))}
      </div>
      <div class="overlay" aria-hidden="true">
        {folds.map((fold) => (
          <span class="fold" style={stretch(fold)} />
        ))}
      </div>
    </>
  );
}

/** Veils what had not happened yet at the moment being replayed. */
function Future(): VNode | null {
  if (moment.value === undefined) return null;
  return (
    <div class="overlay">
      <span class="future" style={{ left: percent(scale.value.placeOf(moment.value)) }} />
    </div>
  );
}

function Row(props: CardButtonProps): VNode {
  const { id, title, lane } = props.card;
  const { placeOf } = scale.value;
  const spans = spansOf(props.card, clock.value).map((span) => {
    const { label, isTerminal } = laneState(span.lane);
    return { ...span, text: isTerminal ? label : `${label} ${duration(span.until - span.at)}` };
  });
  return (
    <button {...cardButton(props)} class="row" data-row={id}>
      <span class="row-name" title={title}>
        <LaneIcon lane={lane} />
        <span class="clipped">
          <span class="muted">{id}</span> {title !== id && title}
        </span>
      </span>
      <span
        class="track"
        role="img"
        aria-label={spans.map(({ text }) => text).join(', ') || 'No moves'}
      >
        {spans.map((span) => {
          const shape = shapeOf(span.lane);
          const share = placeOf(span.until) - placeOf(span.at);
          return (
            <span
              class="bar"
              data-shape={shape}
              style={{ ...laneStyle(span.lane), ...stretch(span) }}
              title={`${span.text}, from ${fullTime(span.at)}, by ${span.actor}`}
            >
              {(shape === 'end' || share > NARROWEST.icon) && <LaneIcon lane={span.lane} />}
              {share > NARROWEST.text && span.text}
            </span>
          );
        })}
      </span>
    </button>
  );
}
