import type { VNode } from 'preact';
import type { Card } from '../../core/board/card.ts';
import type { CardDetails } from '../../core/board/details.ts';
import { laneState } from '../../core/lanes/lane-states.ts';
import { duration } from '../../core/text/wording.ts';
import { Agent } from '../controls/agent-hover.tsx';
import { Documents } from '../controls/documents.tsx';
import { Icon, IconButton, LaneIcon } from '../controls/icon.tsx';
import { useKeptScroll } from '../controls/kept-scroll.ts';
import { Marks, Standing } from '../lanes/card-view.tsx';
import { canAct, clock, details, missionLabel, moment } from '../state/board.ts';
import { host, seen } from '../state/host.ts';
import { clearSelection, focusSoon } from '../state/selection.ts';
import { Sections } from './sections.tsx';

export function DetailsPane({ card }: { card: Card }): VNode {
  const { key, ref, id, title, lane } = card;
  const own = details.value?.key === key ? details.value : undefined;
  const since = card.stays.at(-1)?.at;
  const mission = missionLabel(card);
  const close = (): void => {
    clearSelection();
    focusSoon(key);
  };
  return (
    <section class="details" aria-label={`Details of ${id}`}>
      <div class="details-head">
        <div class="details-bar">
          <span class="muted clipped">{mission ? `${id} · ${mission}` : id}</span>
          <IconButton
            icon="go-to-file"
            label="Open file"
            onClick={() => host.runCommand({ name: 'openWorkPackage', ref })}
          />
          <IconButton icon="close" label="Close details" onClick={close} />
        </div>
        <h2>{title}</h2>
        <div class="details-facts">
          <span class="fact">
            <LaneIcon lane={lane} />
            {moment.value !== undefined && 'Now '}
            {laneState(lane).label}
            {since !== undefined && <span class="muted">for {duration(clock.value - since)}</span>}
          </span>
          <Agent card={card} tabIndex={0} />
          {laneState(lane).isOnBoard && <Standing card={card} />}
          <Marks card={card} tabIndex={0} />
        </div>
        {own && canAct.value && <Actions card={card} actions={own.actions} />}
        {mission && <Documents mission={ref} />}
      </div>
      {own && <Body card={card} own={own} />}
    </section>
  );
}

function Body({ card, own }: { card: Card; own: CardDetails }): VNode {
  return (
    <div class="details-body" ref={useKeptScroll(card.key)}>
      <Sections card={card} details={own} />
    </div>
  );
}

function Actions({ card, actions }: { card: Card; actions: CardDetails['actions'] }): VNode {
  const { ref, lane, stays } = card;
  const { heldBy, awaits } = laneState(lane);
  const needsAgent = heldBy !== null || awaits === 'reviewer' || card.isReady;
  const wasWorkedOn = stays.some((stay) => laneState(stay.lane).heldBy);
  return (
    <div class="details-actions">
      {actions.map(({ id, title, icon }, index) => (
        <button
          class="button"
          data-primary={index === 0 || undefined}
          onClick={() => void host.act({ card: seen(card), action: id })}
        >
          <Icon name={icon} />
          {title}
        </button>
      ))}
      {wasWorkedOn && (
        <button class="button" onClick={() => void host.runCommand({ name: 'openChanges', ref })}>
          <Icon name="diff-multiple" />
          Open Changes
        </button>
      )}
      {needsAgent && (
        <button class="button" onClick={() => void host.runCommand({ name: 'handToAgent', ref })}>
          <Icon name="hubot" />
          Hand to Agent
        </button>
      )}
    </div>
  );
}
