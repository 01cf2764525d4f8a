import type { VNode } from 'preact';
import { columnOf } from '../../core/board/card.ts';
import type { Frame } from '../../core/board/frame.ts';
import { laneState } from '../../core/lanes/lane-states.ts';
import { BOARD_LANES } from '../../core/lanes/lane.ts';
import { counted, listed } from '../../core/text/wording.ts';
import { Documents } from '../controls/documents.tsx';
import { Icon, laneStyle } from '../controls/icon.tsx';
import { liveCards } from '../state/board.ts';
import { host } from '../state/host.ts';
import { StepStrip } from './step-strip.tsx';
import { Toolbar } from './toolbar.tsx';

export function Header({ frame }: { frame: Frame }): VNode {
  const { scope, missions, advice } = frame;
  const mission = scope === 'unfinished' ? undefined : missions[0];
  const title = scope === 'unfinished' ? 'All unfinished missions' : mission?.title;
  return (
    <header>
      <div class="title-row">
        <h1>
          <button class="switcher" title="Switch mission" onClick={() => void host.chooseScope({})}>
            <span class="clipped">{title ?? 'Choose a mission'}</span>
            <Icon name="chevron-down" />
          </button>
        </h1>
        <Progress
          summary={
            mission ? `${Math.round(mission.progress)}%` : counted(missions.length, 'mission')
          }
        />
        {mission && <Documents mission={mission.ref} />}
      </div>
      {mission && <StepStrip mission={mission.ref} advice={advice} />}
      <Cautions frame={frame} />
      {liveCards.value.length > 0 && <Toolbar />}
    </header>
  );
}

function Progress({ summary }: { summary: string }): VNode | null {
  const total = liveCards.value.length;
  if (total === 0) return null;
  const byLane = Map.groupBy(liveCards.value, ({ lane }) => columnOf(lane));
  const shares = BOARD_LANES.toSorted((a, b) => laneState(b).weight - laneState(a).weight)
    .map((lane) => ({ lane, count: byLane.get(lane)?.length ?? 0 }))
    .filter(({ count }) => count > 0);
  const inWords = shares.map(({ lane, count }) => `${count} ${laneState(lane).label}`).join(', ');
  return (
    <div class="progress">
      <div class="progress-bar" role="img" aria-label={inWords} title={inWords}>
        {shares.map(({ lane, count }) => (
          <span
            key={lane}
            data-bucket={laneState(lane).progressBucket}
            style={{ ...laneStyle(lane), flexGrow: count }}
          />
        ))}
      </div>
      <strong>{summary}</strong>
      <span class="muted">{counted(total, 'work package')}</span>
    </div>
  );
}

function Cautions({ frame: { isTrusted, missions } }: { frame: Frame }): VNode {
  const doubtful = missions
    .filter(({ mayBeOutOfDate }) => mayBeOutOfDate)
    .map(({ title }) => title);
  const subject =
    missions.length === 1
      ? 'This mission'
      : doubtful.length > 2
        ? counted(doubtful.length, 'mission')
        : listed(doubtful);
  return (
    <>
      {!isTrusted && (
        <p class="caution">
          <Icon name="workspace-untrusted" />
          <span>
            The board is read-only until you trust this workspace.{' '}
            <button class="link" onClick={() => void host.manageTrust({})}>
              Manage Workspace Trust
            </button>
          </span>
        </p>
      )}
      {doubtful.length > 0 && (
        <p class="caution" title={listed(doubtful)}>
          <Icon name="warning" />
          {subject} may be out of date: the coordination branch could not be read, so the primary
          checkout’s log is shown.
        </p>
      )}
    </>
  );
}
