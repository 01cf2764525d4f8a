import { batch, computed, effect, signal } from '@preact/signals';
import { describeMoves, type Card } from '../../core/board/card.ts';
import type { CardDetails, MissionDocument } from '../../core/board/details.ts';
import { groupCards, matcher, NO_FILTER } from '../../core/board/filters.ts';
import type { Frame, Patch } from '../../core/board/frame.ts';
import { cardsAt } from '../../core/board/replay.ts';
import { compareIds } from '../../core/missions/work-package-id.ts';
import { save, saved } from './editor-api.ts';

// What the host has sent

export const frame = signal<Frame>();
export const cardsByKey = signal<ReadonlyMap<string, Card>>(new Map());
export const details = signal<CardDetails>();
export const documents = signal<readonly MissionDocument[]>([]);

// What the person has chosen

export const view = signal(saved().view ?? 'board');
export const filter = signal(saved().filter ?? NO_FILTER);
export const grouping = signal(saved().grouping ?? 'none');
/** The past moment that is being replayed. */
export const moment = signal<number>();

effect(() => save({ view: view.value, filter: filter.value, grouping: grouping.value }));

/** Read out by screen readers. */
export const announcement = signal('');
/** The cards that the latest patch moved. */
export const arrivals = signal<ReadonlySet<string>>(new Set());
export const clock = signal(Date.now());

// What follows from those

export const now = computed(() => moment.value ?? clock.value);
export const isEveryMission = computed(() => frame.value?.scope === 'unfinished');
export const canAct = computed(() => !!frame.value?.isTrusted && moment.value === undefined);

export const missionsByKey = computed(
  () => new Map(frame.value?.missions.map((mission) => [mission.key, mission])),
);

/** By mission, then by number. */
export const liveCards = computed(() => {
  const byMission = Map.groupBy(cardsByKey.value.values(), ({ missionKey }) => missionKey);
  return [...missionsByKey.value.keys()].flatMap(
    (key) => byMission.get(key)?.sort((a, b) => compareIds(a.id, b.id)) ?? [],
  );
});

export const liveMissions = computed(() =>
  groupCards(liveCards.value, 'mission', frame.value?.missions ?? []),
);

/** As they are now, or as they were at the moment being replayed. */
export const cards = computed(() =>
  moment.value === undefined ? liveCards.value : cardsAt(liveCards.value, moment.value),
);

export const matches = computed(() => matcher(filter.value, missionLabel));
export const shownCards = computed(() => cards.value.filter(matches.value));

/** The title of a card's mission, when several are shown. */
export function missionLabel({ missionKey }: Card): string | undefined {
  return isEveryMission.value ? missionsByKey.value.get(missionKey)?.title : undefined;
}

export function applyPatch(patch: Patch): void {
  const before = cardsByKey.value;
  const after = new Map(before);
  for (const key of patch.removed) after.delete(key);
  for (const card of patch.cards) after.set(card.key, card);
  const moved = patch.cards.filter(({ key, lane }) => (before.get(key) ?? { lane }).lane !== lane);
  batch(() => {
    if (patch.frame) applyFrame(patch.frame);
    if (patch.cards.length + patch.removed.length > 0) cardsByKey.value = after;
    if (moved.length === 0) return;
    arrivals.value = new Set(moved.map(({ key }) => key));
    announcement.value = describeMoves(moved);
  });
}

function applyFrame(next: Frame): void {
  if (JSON.stringify(next.scope) !== JSON.stringify(saved().scope)) {
    save({ scope: next.scope, scroll: {} });
    filter.value = NO_FILTER;
    moment.value = undefined;
    if (grouping.value === 'mission') grouping.value = 'none';
  }
  frame.value = next;
}
