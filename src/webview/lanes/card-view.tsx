import { draggable } from '@atlaskit/pragmatic-drag-and-drop/adapter/element-adapter';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { reworkRounds, type Card } from '../../core/board/card.ts';
import { laneState } from '../../core/lanes/lane-states.ts';
import { counted, duration } from '../../core/text/wording.ts';
import { Agent } from '../controls/agent-hover.tsx';
import { Icon } from '../controls/icon.tsx';
import { canAct, now } from '../state/board.ts';
import { host } from '../state/host.ts';
import { cursor, menuContextOf } from '../state/selection.ts';
import { onCardClick, onCardKey } from './card-input.ts';

interface Props {
  readonly card: Card;
  readonly mission: string | undefined;
  readonly isSelected: boolean;
  readonly isTabStop: boolean;
  readonly motion: 'carried' | 'pending' | 'arrived' | undefined;
}

export function CardView({ card, mission, isSelected, isTabStop, motion }: Props): VNode {
  const ref = useRef<HTMLLIElement>(null);
  const { key, id, title, lane, subtasks } = card;
  useLayoutEffect(() => {
    const element = ref.current;
    return element
      ? draggable({ element, canDrag: () => canAct.value, getInitialData: () => ({ key }) })
      : undefined;
  }, [key]);

  const { label, isOnBoard, isTerminal } = laneState(lane);
  const since = card.stays.at(-1)?.at;
  const age = since === undefined ? undefined : duration(now.value - since);
  const rounds = reworkRounds(card);
  const tabIndex = isTabStop ? 0 : -1;
  return (
    <li
      ref={ref}
      class="card"
      data-work-package={id}
      data-key={key}
      data-selected={isSelected || undefined}
      data-motion={motion}
      data-phase={isOnBoard ? (isTerminal ? 'over' : undefined) : 'draft'}
      data-vscode-context={menuContextOf(card, isSelected)}
      onClick={(event) => onCardClick(event, card)}
      onFocusIn={() => (cursor.value = key)}
    >
      {mission && (
        <div class="card-mission clipped" title={mission}>
          {mission}
        </div>
      )}
      <div
        class="card-handle"
        role="button"
        tabIndex={tabIndex}
        aria-pressed={isSelected}
        aria-describedby="card-keys"
        onKeyDown={(event) => onCardKey(event, card)}
      >
        <span class="card-top">
          <span class="card-id">{id}</span>{' '}
          {age && <span title={`${label} for ${age}`}>{age}</span>}
        </span>{' '}
        {title !== id && (
          <span class="card-title" title={title}>
            {title}
          </span>
        )}
      </div>
      <Agent card={card} tabIndex={tabIndex} />
      <div class="card-facts">
        {subtasks && (
          <Count
            icon="checklist"
            text={`${subtasks.done}/${subtasks.total}`}
            meaning={`${subtasks.done} of ${counted(subtasks.total, 'subtask')} done`}
          />
        )}
        {rounds > 0 && (
          <Count
            icon="issue-reopened"
            text={`${rounds}`}
            meaning={counted(rounds, 'rework round')}
          />
        )}
        <Standing card={card} />
        <Marks card={card} tabIndex={tabIndex} />
      </div>
      {card.obstacle && (
        <p class="card-obstacle" title={card.obstacle}>
          {card.obstacle}
        </p>
      )}
    </li>
  );
}

function Count({ icon, text, meaning }: Record<'icon' | 'text' | 'meaning', string>): VNode {
  return (
    <span class="fact" role="img" aria-label={meaning} title={meaning}>
      <Icon name={icon} />
      {text}
    </span>
  );
}

export function Standing({ card: { lane, isReady, waitingFor } }: { card: Card }): VNode | null {
  const { isOnBoard, awaits, icon } = laneState(lane);
  if (!isOnBoard) {
    return (
      <span class="fact" title="Spec Kitty has not finalized this work package yet.">
        <Icon name={icon} />
        Not finalized
      </span>
    );
  }
  if (awaits !== 'implementer') return null;
  if (isReady) {
    return (
      <span class="chip" data-tone="ready">
        <Icon name="debug-start" />
        Ready
      </span>
    );
  }
  const named = waitingFor.slice(0, 2).join(', ');
  return (
    <span title={`Waits for ${waitingFor.join(', ')}`}>
      Waits for {waitingFor.length > 2 ? `${named} +${waitingFor.length - 2}` : named}
    </span>
  );
}

export function Marks({ card, tabIndex }: { card: Card; tabIndex: number }): VNode {
  const chips = card.marks.map(({ icon, label, detail, tone, command }) => {
    const look = { class: 'chip', 'data-tone': tone, title: detail };
    const content = [<Icon name={icon} />, <span class="clipped">{label}</span>];
    if (!command) return <span {...look}>{content}</span>;
    const press = (event: Event): void => {
      event.stopPropagation();
      void host.pressMark({ ref: card.ref, command });
    };
    return (
      <button {...look} tabIndex={tabIndex} onClick={press}>
        {content}
      </button>
    );
  });
  return <>{chips}</>;
}
