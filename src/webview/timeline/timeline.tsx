import type { VNode } from 'preact';
import { laneState } from '../../core/lanes/lane-states.ts';
import { BOARD_LANES } from '../../core/lanes/lane.ts';
import { tabStopAmong } from '../controls/card-button.ts';
import { stepThroughList } from '../controls/focus.ts';
import { useGradually } from '../controls/gradually.ts';
import { LaneIcon } from '../controls/icon.tsx';
import { useKeptScroll } from '../controls/kept-scroll.ts';
import { isEveryMission, liveMissions, matches } from '../state/board.ts';
import { Chart } from './chart.tsx';
import { Figures } from './figures.tsx';

const MISSIONS_AT_ONCE = 5;

export function Timeline(): VNode {
  const missions = liveMissions.value.filter(({ cards }) => cards.some(matches.value));
  const drawn = useGradually(missions, MISSIONS_AT_ONCE, ['timeline']);
  const tabStop = tabStopAmong(missions.flatMap(({ cards }) => cards.filter(matches.value)));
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
        <span class="fact">
          <span class="fold-sample" /> Quiet time, shortened
        </span>
      </div>
      <div class="timeline" ref={useKeptScroll('timeline')} onKeyDown={stepThroughList}>
        {missions
          .filter(({ key }) => drawn.has(key))
          .map(({ key, label, cards }) => (
            <Chart
              key={key}
              title={isEveryMission.value ? label : undefined}
              cards={cards}
              tabStop={tabStop}
            />
          ))}
      </div>
    </>
  );
}
