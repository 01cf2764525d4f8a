import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Card } from '../../core/board/card.ts';
import type { Details, DetailsSection } from '../../core/missions/assignment-details.ts';
import { host } from '../state/host.ts';
import { Icon } from './icon.tsx';

const REST_MS = 300;
const MARGIN = 6;

const shown = signal<{ anchor: Element; details: Details }>();
let wanted: Element | undefined;
let timer: number | undefined;

/** Asks at once, so that the answer is there when the pointer has rested. */
async function show(anchor: Element, { ref }: Card, rest?: Promise<void>): Promise<void> {
  wanted = anchor;
  const [details] = await Promise.all([host.describeAssignment({ ref }), rest]);
  if (wanted === anchor && anchor.isConnected) shown.value = details && { anchor, details };
}

/** Never resolves if the pointer moves on first. */
function rested(): Promise<void> {
  clearTimeout(timer);
  return new Promise((resolve) => (timer = setTimeout(resolve, REST_MS)));
}

/** Returns whether there was a hover to hide. */
export function hideHover(): boolean {
  const wasShown = shown.value !== undefined;
  clearTimeout(timer);
  wanted = shown.value = undefined;
  return wasShown;
}

/** A card's agent and profile, which show the assignment under the pointer or on keyboard focus. */
export function Agent({ card, tabIndex }: { card: Card; tabIndex: number }): VNode | null {
  const ref = useRef<HTMLSpanElement>(null);
  // An element that is removed under the pointer gets no event to say so.
  useLayoutEffect(() => {
    const element = ref.current;
    return () => {
      if (wanted === element) hideHover();
    };
  }, [card.agent, card.profile]);
  if (!card.agent && !card.profile) return null;
  return (
    <span
      ref={ref}
      class="agent"
      tabIndex={tabIndex}
      aria-describedby="agent-hover"
      onPointerEnter={({ currentTarget }) => void show(currentTarget, card, rested())}
      onPointerLeave={() => void rested().then(hideHover)}
      onPointerDown={hideHover}
      onFocus={({ currentTarget }) => {
        if (!currentTarget.matches(':focus-visible')) return;
        clearTimeout(timer);
        void show(currentTarget, card);
      }}
      onBlur={hideHover}
    >
      {card.agent && (
        <span class="fact">
          <Icon name="account" />
          <span class="clipped">{card.agent}</span>
        </span>
      )}
      {card.profile && <span class="profile clipped">{card.profile}</span>}
    </span>
  );
}

export function AgentHover(): VNode {
  const ref = useRef<HTMLDivElement>(null);
  const { anchor, details } = shown.value ?? {};
  useLayoutEffect(() => {
    if (!anchor || !ref.current) return;
    const { left, right, top } = anchor.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height, style } = ref.current;
    const beside = right + width + MARGIN < innerWidth ? right + MARGIN : left - width - MARGIN;
    style.left = `${Math.max(MARGIN, beside)}px`;
    style.top = `${Math.max(MARGIN, Math.min(top - MARGIN, innerHeight - height - MARGIN))}px`;
  }, [anchor, details]);
  return (
    <div
      id="agent-hover"
      class="hover"
      role="tooltip"
      ref={ref}
      hidden={!details}
      onPointerEnter={() => clearTimeout(timer)}
      onPointerLeave={hideHover}
    >
      <strong>{details?.heading}</strong>
      {details?.sections.map((section) => (
        <Section {...section} />
      ))}
    </div>
  );
}

function Section({ heading, lines, table }: DetailsSection): VNode {
  return (
    <div>
      {heading && <strong class="hover-heading">{heading}</strong>}
      {lines?.map((line) => (
        <p>{line}</p>
      ))}
      {table && (
        <table>
          <tbody>
            {table.columns && (
              <tr>{table.columns.map((name) => (name ? <th scope="col">{name}</th> : <td />))}</tr>
            )}
            {table.rows.map(([label, ...cells]) => (
              <tr>
                <th scope="row">{label}</th>
                {cells.map((cell) => (
                  <td>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </div>
  );
}
