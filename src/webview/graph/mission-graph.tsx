import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Card } from '../../core/board/card.ts';
import {
  criticalPath,
  describeApproval,
  unblockedByApproving,
} from '../../core/board/dependencies.ts';
import { layOut, NODE, shapeOf } from '../../core/board/graph-layout.ts';
import { laneState } from '../../core/lanes/lane-states.ts';
import { cardButton, type CardButtonProps } from '../controls/card-button.ts';
import { Icon, LaneIcon, laneStyle } from '../controls/icon.tsx';
import { matches } from '../state/board.ts';
import { inspected, selection } from '../state/selection.ts';

/** A graph shrinks to fit, but only while its text stays readable. */
const SMALLEST_FIT = 0.8;
const LONGEST_NAMED_PATH = 8;

interface Props {
  readonly title: string | undefined;
  readonly cards: readonly Card[];
  readonly zoom: number | undefined;
  readonly room: number;
  readonly tabStop: string | undefined;
}

export function MissionGraph({ title, cards, zoom, room, tabStop }: Props): VNode {
  const { width, height, corners, edges } = useMemo(() => layOut(cards), [shapeOf(cards)]);
  const path = criticalPath(cards);
  const unblocked = unblockedByApproving(cards);
  const chosen = cards.find(({ key }) => key === inspected.value?.key)?.id;
  const freed = unblocked.get(chosen ?? '') ?? [];
  const isCritical = (from: string, to: string): boolean =>
    path.includes(from) && path[path.indexOf(from) + 1] === to;
  return (
    <div class="mission-graph">
      {title && <h2>{title}</h2>}
      <p class="muted graph-summary">
        {path.length > 0
          ? `Critical path: ${abridged(path)}.`
          : 'No open work waits on other open work.'}{' '}
        {chosen && <strong>{describeApproval(cards, chosen)}</strong>}
      </p>
      <div
        class="drawing"
        style={{
          width: `${width}px`,
          height: `${height}px`,
          zoom: `${zoom ?? Math.max(SMALLEST_FIT, Math.min(1, room / width))}`,
          '--node-width': `${NODE.width}px`,
          '--node-height': `${NODE.height}px`,
        }}
      >
        <svg width={width} height={height} aria-hidden="true">
          {edges.map(({ from, to, path: curve }) => (
            <path
              d={`${curve}m-5,-4l5,4l-5,4`}
              data-critical={isCritical(from, to) || undefined}
              data-chosen={from === chosen || to === chosen || undefined}
            />
          ))}
        </svg>
        {cards.map((card) => (
          <GraphNode
            key={card.key}
            card={card}
            {...(corners.get(card.id) ?? { x: 0, y: 0 })}
            unblocks={unblocked.get(card.id)?.length ?? 0}
            isCritical={path.includes(card.id)}
            isFreed={freed.includes(card)}
            isSelected={selection.value.has(card.key)}
            isTabStop={card.key === tabStop}
          />
        ))}
      </div>
    </div>
  );
}

function abridged(path: readonly string[]): string {
  if (path.length <= LONGEST_NAMED_PATH) return path.join(' → ');
  return `${[...path.slice(0, 3), '…', path.at(-1)].join(' → ')} (${path.length} work packages)`;
}

interface NodeProps extends CardButtonProps {
  readonly x: number;
  readonly y: number;
  readonly unblocks: number;
  readonly isCritical: boolean;
  readonly isFreed: boolean;
}

function GraphNode(props: NodeProps): VNode {
  const { card, x, y, unblocks, isCritical, isFreed } = props;
  const { id, title, lane, dependencies } = card;
  const { label } = laneState(lane);
  const spoken = [
    `${id} ${title}`,
    label,
    dependencies.length > 0 && `depends on ${dependencies.join(' ')}`,
    isCritical && 'on the critical path',
    unblocks > 0 && `approving it unblocks ${unblocks}`,
  ]
    .filter(Boolean)
    .join(', ');
  return (
    <button
      {...cardButton(props)}
      class="node"
      style={{ ...laneStyle(lane), left: `${x}px`, top: `${y}px` }}
      title={spoken}
      data-node={id}
      data-critical={isCritical || undefined}
      data-freed={isFreed || undefined}
      data-filtered-out={!matches.value(card) || undefined}
    >
      <span class="node-top">
        <LaneIcon lane={lane} />
        <strong>{id}</strong>
        <span class="clipped">{isFreed ? 'Unblocked next' : label}</span>
        {unblocks > 0 && (
          <span class="fact">
            <Icon name="unlock" />
            {unblocks}
          </span>
        )}
      </span>
      <span class="card-title">{title !== id && title}</span>
    </button>
  );
}
