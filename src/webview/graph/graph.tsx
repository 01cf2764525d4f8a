import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { groupCards } from '../../core/board/filters.ts';
import { tabStopAmong } from '../controls/card-button.ts';
import { stepThroughList } from '../controls/focus.ts';
import { useGradually } from '../controls/gradually.ts';
import { Icon, IconButton } from '../controls/icon.tsx';
import { useKeptScroll } from '../controls/kept-scroll.ts';
import { cards, frame, isEveryMission, matches } from '../state/board.ts';
import { saved } from '../state/editor-api.ts';
import { MissionGraph } from './mission-graph.tsx';

const SMALLEST_ZOOM = 0.05;
const ZOOM_STEP = 1.25;
const MISSIONS_AT_ONCE = 4;

/** Undefined while each graph chooses its own. */
const zoom = signal<number>();
const room = signal({ width: innerWidth, height: innerHeight });

export function Graph(): VNode {
  const scroller = useKeptScroll('graph');
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return undefined;
    const observer = new ResizeObserver(([entry]) => entry && (room.value = entry.contentRect));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  // A graph that overflows opens on the work that matters now, not on what was finished long ago.
  useLayoutEffect(() => {
    if (saved().scroll?.graph || isEveryMission.value) return;
    const node = scroller.current?.querySelector('.node[data-critical]');
    node?.scrollIntoView({ block: 'center', inline: 'center' });
  }, []);

  const drawing = (): HTMLElement | null => document.querySelector('.drawing');
  const zoomTo = (level: number): void => {
    zoom.value = Math.min(1.5, Math.max(SMALLEST_ZOOM, level));
  };
  const zoomBy = (factor: number): void => zoomTo(Number(drawing()?.style.zoom ?? 1) * factor);
  const fit = (): void => {
    const { offsetWidth = 1, offsetHeight = 1 } = drawing() ?? {};
    zoomTo(Math.min(1, room.value.width / offsetWidth, room.value.height / offsetHeight));
  };

  const missions = groupCards(cards.value, 'mission', frame.value?.missions ?? []).filter(
    (mission) => mission.cards.some(matches.value),
  );
  const drawn = useGradually(missions, MISSIONS_AT_ONCE, ['graph']);
  const tabStop = tabStopAmong(missions.flatMap((mission) => mission.cards));
  return (
    <>
      <div class="legend">
        <span class="fact">
          <span class="critical-sample" /> Critical path
        </span>
        <span class="fact">
          <Icon name="unlock" /> How many an approval unblocks
        </span>
        <span class="legend-tools">
          <IconButton icon="zoom-out" label="Zoom out" onClick={() => zoomBy(1 / ZOOM_STEP)} />
          <IconButton icon="zoom-in" label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)} />
          <IconButton icon="screen-full" label="Zoom to fit" onClick={fit} />
        </span>
      </div>
      <div class="graph" ref={scroller} onKeyDown={stepThroughList}>
        {missions
          .filter(({ key }) => drawn.has(key))
          .map(({ key, label, cards: own }) => (
            <MissionGraph
              key={key}
              title={isEveryMission.value ? label : undefined}
              cards={own}
              zoom={zoom.value}
              room={room.value.width}
              tabStop={tabStop}
            />
          ))}
      </div>
    </>
  );
}
