import { useSignal } from '@preact/signals';
import type { ComponentChildren, VNode } from 'preact';
import type { Card } from '../../core/board/card.ts';
import { describeApproval } from '../../core/board/dependencies.ts';
import type { CardDetails, HistoryEntry } from '../../core/board/details.ts';
import { laneState } from '../../core/lanes/lane-states.ts';
import { fullTime, shortTime } from '../controls/dates.ts';
import { Icon, LaneIcon } from '../controls/icon.tsx';
import { canAct, liveCards } from '../state/board.ts';
import { host, seen } from '../state/host.ts';
import { goTo } from '../state/selection.ts';
import { ProseView } from './prose-view.tsx';

interface Props {
  readonly card: Card;
  readonly details: CardDetails;
}

export function Sections({ card, details }: Props): VNode {
  const { prompt, subtasks, ownedFiles, reviews, history } = details;
  const siblings = liveCards.value.filter(({ missionKey }) => missionKey === card.missionKey);
  const dependents = siblings.filter(({ dependencies }) => dependencies.includes(card.id));
  const done = subtasks.filter((subtask) => subtask.done).length;
  return (
    <>
      {card.obstacle && (
        <p class="caution">
          <Icon name="warning" />
          {card.obstacle}
        </p>
      )}
      <Section title="Subtasks" size={subtasks.length} count={`${done}/${subtasks.length}`}>
        <Subtasks card={card} details={details} />
      </Section>
      <Section title="Depends on" size={card.dependencies.length}>
        <Related ids={card.dependencies} among={siblings} />
      </Section>
      <Section title="Needed by" size={dependents.length}>
        <Related ids={dependents.map(({ id }) => id)} among={siblings} />
        <p class="muted">{describeApproval(siblings, card.id)}</p>
      </Section>
      <Section title="Review rounds" size={reviews.length}>
        {reviews.map((review) => (
          <div class="review-round" key={review.round}>
            <button
              class="link"
              onClick={() => void host.openFile({ ref: card.ref, paths: [review.path] })}
            >
              Round {review.round}
            </button>
            <ProseView prose={review} mission={card.ref} />
          </div>
        ))}
      </Section>
      <Section title="Owned files" size={ownedFiles.length}>
        <ul class="owned-files">
          {ownedFiles.map((pattern) => (
            <li>{pattern}</li>
          ))}
        </ul>
      </Section>
      <Section title="History" size={history.length}>
        <ol class="history">
          {history.map((entry) => (
            <HistoryRow key={entry.line} {...entry} />
          ))}
        </ol>
      </Section>
      <Section title="Prompt" size={1} count="">
        {prompt ? (
          <ProseView prose={prompt} mission={card.ref} />
        ) : (
          <p class="muted">{card.id} is in the status log but has no file.</p>
        )}
      </Section>
    </>
  );
}

/** What the person has folded stays folded from card to card. */
const folded = new Set(['History']);

function Section(props: {
  title: string;
  size: number;
  count?: string;
  children: ComponentChildren;
}): VNode | null {
  const { title, size, count = size, children } = props;
  if (size === 0) return null;
  return (
    <details
      open={!folded.has(title)}
      onToggle={({ currentTarget }) => folded[currentTarget.open ? 'delete' : 'add'](title)}
    >
      <summary>
        <Icon name="chevron-right" />
        <h3>{title}</h3>
        <span class="count">{count}</span>
      </summary>
      {children}
    </details>
  );
}

function Subtasks({ card, details }: Props): VNode {
  /** Ticks that show at once, until the log has them or they are refused. */
  const unsaved = useSignal<Readonly<Record<string, boolean>>>({});
  const mark = async (id: string, done: boolean): Promise<void> => {
    unsaved.value = { ...unsaved.value, [id]: done };
    try {
      await host.act({ card: seen(card), action: 'markSubtasks', subtasks: { [id]: done } });
    } finally {
      const { [id]: _, ...others } = unsaved.value;
      unsaved.value = others;
    }
  };
  return (
    <ul class="subtasks">
      {details.subtasks.map(({ id, title, done }) => (
        <li key={id}>
          <label>
            <input
              type="checkbox"
              checked={unsaved.value[id] ?? done}
              disabled={!canAct.value || !details.canMarkSubtasks}
              onChange={({ currentTarget }) => void mark(id, currentTarget.checked)}
            />
            <span>
              <span class="muted">{id}</span> {title}
            </span>
          </label>
        </li>
      ))}
    </ul>
  );
}

function Related({ ids, among }: { ids: readonly string[]; among: readonly Card[] }): VNode {
  const rows = ids.map((id) => {
    const card = among.find((other) => other.id === id);
    if (!card) return <li class="muted">{id} is not in this mission.</li>;
    return (
      <li key={id}>
        <button title={card.title} onClick={() => goTo(card)}>
          <LaneIcon lane={card.lane} />
          <span class="clipped">
            <span class="muted">{id}</span> {card.title !== id && card.title}
          </span>
          <span class="muted">{laneState(card.lane).label}</span>
        </button>
      </li>
    );
  });
  return <ul class="related">{rows}</ul>;
}

function HistoryRow({ at, actor, lane, isForced, text }: HistoryEntry): VNode {
  return (
    <li>
      {lane ? <LaneIcon lane={lane} /> : <Icon name="note" />}
      <span>
        <strong>{lane ? laneState(lane).label : 'Note'}</strong> {isForced && 'forced '}by {actor}
      </span>
      {at !== undefined && (
        <time class="muted" title={fullTime(at)}>
          {shortTime(at)}
        </time>
      )}
      {text && <p class="muted">{text}</p>}
    </li>
  );
}
