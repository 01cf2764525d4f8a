import type { VNode } from 'preact';
import { NO_FILTER } from '../core/board/filters.ts';
import type { Frame } from '../core/board/frame.ts';
import { AgentHover, hideHover } from './controls/agent-hover.tsx';
import { Icon, IconButton } from './controls/icon.tsx';
import { DetailsPane } from './details/details-pane.tsx';
import { Graph } from './graph/graph.tsx';
import { Header } from './header/header.tsx';
import { Lanes } from './lanes/lanes.tsx';
import { announcement, filter, frame, liveCards, shownCards, view } from './state/board.ts';
import { refusal } from './state/carrying.ts';
import { clearSelection, cursor, focusSoon, inspected, selectedCards } from './state/selection.ts';
import { ReplayBar } from './timeline/replay-bar.tsx';
import { Timeline } from './timeline/timeline.tsx';

const VIEWS = { board: Lanes, graph: Graph, timeline: Timeline };

export function App(): VNode {
  // The icon also starts loading the font that every card needs.
  if (!frame.value) {
    return (
      <p class="loading fact muted">
        <Icon name="project" /> Reading missions…
      </p>
    );
  }
  return (
    <>
      <Header frame={frame.value} />
      <Main frame={frame.value} />
    </>
  );
}

function Main({ frame: shown }: { frame: Frame }): VNode {
  const View = VIEWS[view.value];
  const selection = selectedCards.value.map(({ ref }) => ref);
  return (
    <main onKeyDown={dismissOnEscape}>
      <div
        class="stage"
        data-vscode-context={JSON.stringify({ selection, preventDefaultContextMenuItems: true })}
      >
        {liveCards.value.length > 0 ? <View /> : <Nothing frame={shown} />}
        <Notices />
        <ReplayBar />
      </div>
      {inspected.value && <DetailsPane key={inspected.value.key} card={inspected.value} />}
      <AgentHover />
      <p class="unseen" aria-live="polite" id="announcement">
        {announcement}
      </p>
    </main>
  );
}

function dismissOnEscape({ key }: KeyboardEvent): void {
  if (key !== 'Escape' || hideHover()) return;
  if (refusal.value) refusal.value = undefined;
  else clearSelection();
  focusSoon(cursor.value);
}

function Nothing({ frame: { scope, missions } }: { frame: Frame }): VNode {
  const [heading, advice] =
    missions.length > 0
      ? ['No work packages yet', 'They appear here once the plan is broken into tasks.']
      : [
          scope === 'unfinished' ? 'No unfinished missions' : 'This mission is no longer here',
          'Choose another mission from the title above.',
        ];
  return (
    <div class="nothing">
      <Icon name="project" />
      <h2>{heading}</h2>
      <p class="muted">{advice}</p>
    </div>
  );
}

function Notices(): VNode {
  const selected = selectedCards.value.length;
  return (
    <div class="notices">
      {refusal.value && (
        <p class="notice" role="alert">
          <Icon name="warning" />
          {refusal.value}
          <IconButton icon="close" label="Dismiss" onClick={() => (refusal.value = undefined)} />
        </p>
      )}
      {selected > 1 && (
        <p class="notice">
          <strong>{selected} selected.</strong> Drag them together, or right-click for actions.
          <IconButton icon="close" label="Clear selection" onClick={clearSelection} />
        </p>
      )}
      {liveCards.value.length > 0 && shownCards.value.length === 0 && (
        <p class="notice">
          No work package matches.
          <button class="link" onClick={() => (filter.value = NO_FILTER)}>
            Show all
          </button>
        </p>
      )}
    </div>
  );
}
