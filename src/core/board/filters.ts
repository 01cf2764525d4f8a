import { folded } from '../text/values.ts';
import type { Card } from './card.ts';
import type { MissionHeading } from './frame.ts';

/** An empty text means "any". */
export interface Filter {
  readonly text: string;
  readonly agent: string;
  readonly profile: string;
  readonly isReadyOnly: boolean;
}

export const NO_FILTER: Filter = { text: '', agent: '', profile: '', isReadyOnly: false };

/** Every word of the text must occur in something that the card shows. */
export function matcher(
  { text, agent, profile, isReadyOnly }: Filter,
  missionTitle: (card: Card) => string | undefined = () => undefined,
): (card: Card) => boolean {
  const words = folded(text).split(/\s+/).filter(Boolean);
  const hasWords = (card: Card): boolean => {
    const marks = card.marks.map(({ label }) => label);
    const shown = folded(
      [card.id, card.title, card.agent, card.profile, missionTitle(card), ...marks].join(' '),
    );
    return words.every((word) => shown.includes(word));
  };
  return (card) =>
    (agent === '' || card.agent === agent) &&
    (profile === '' || card.profile === profile) &&
    (!isReadyOnly || card.isReady) &&
    (words.length === 0 || hasWords(card));
}

export type Grouping = 'none' | 'agent' | 'executionLane' | 'mission';

export interface Group {
  readonly key: string;
  /** Empty for the one group of an ungrouped board. */
  readonly label: string;
  readonly cards: readonly Card[];
}

const byName = new Intl.Collator('en', { numeric: true }).compare;

/** The agents or profiles that the cards name, in order. */
export function namesIn(cards: readonly Card[], field: 'agent' | 'profile'): string[] {
  return [...new Set(cards.flatMap((card) => card[field] ?? []))].sort(byName);
}

/** Missions keep their order. Agents and execution lanes go by name, and cards without one last. */
export function groupCards(
  cards: readonly Card[],
  grouping: Grouping,
  missions: readonly MissionHeading[],
): Group[] {
  if (grouping === 'none') return [{ key: '', label: '', cards }];
  if (grouping === 'agent') return groupsBy(cards, grouping, 'Unassigned');
  const byMission = Map.groupBy(cards, ({ missionKey }) => missionKey);
  return missions.flatMap(({ key, title }) => {
    const own = byMission.get(key);
    if (!own) return [];
    if (grouping === 'mission') return { key, label: title, cards: own };
    // Every mission has a lane-a of its own.
    return groupsBy(own, grouping, 'No execution lane').map((group) => ({
      ...group,
      key: key + group.key,
      label: missions.length > 1 ? `${title} · ${group.label}` : group.label,
    }));
  });
}

function groupsBy(cards: readonly Card[], field: 'agent' | 'executionLane', rest: string): Group[] {
  return [...Map.groupBy(cards, (card) => card[field] ?? '')]
    .sort(([a], [b]) => Number(a === '') - Number(b === '') || byName(a, b))
    .map(([key, own]) => ({ key, label: key || rest, cards: own }));
}
