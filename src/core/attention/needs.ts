import { laneState } from '../lanes/lane-states.ts';
import { isOver } from '../missions/endings.ts';
import { compareSteadily, type Mission } from '../missions/mission.ts';
import { isReady, type WorkPackage } from '../missions/work-package.ts';
import type { Decision } from '../next-step/decision.ts';
import { rankSteps, type MissionStep } from '../next-step/ranking.ts';
import { instantOf } from '../text/time.ts';
import { isDormant } from './dormancy.ts';
import { hasStaleVerdict } from './stalls.ts';

/** What holds others up comes first, then finishing work, then starting it. */
export const CONCERNS = {
  decision: { label: 'Waiting for a Decision', icon: 'question' },
  blocked: { label: 'Blocked', icon: 'error' },
  stalled: { label: 'Stalled', icon: 'watch' },
  review: { label: 'Waiting for Review', icon: 'git-pull-request' },
  verdict: { label: 'Approved Against Review', icon: 'warning' },
  accept: { label: 'Ready to Accept', icon: 'check-all' },
  claim: { label: 'Ready to Claim', icon: 'circle-large-outline' },
} as const;

export type Concern = keyof typeof CONCERNS;

/** One thing for a person to do: about a work package, or about a mission's next step. */
export type Item = { readonly concern: Concern; readonly mission: Mission } & (
  | { readonly workPackage: WorkPackage }
  | { readonly decision: Decision }
);

export interface Agenda {
  /** Only the concerns that have items, most pressing first. */
  readonly groups: readonly { readonly concern: Concern; readonly items: readonly Item[] }[];
  readonly count: number;
  /** Unfinished missions that are left out of the groups, most recently active first. */
  readonly dormant: readonly Mission[];
}

export interface AgendaFacts {
  readonly now: number;
  readonly isStalled: (workPackage: WorkPackage) => boolean;
  /** Never asked about a dormant mission, so that its documents stay unread. */
  readonly decisionOf: (mission: Mission) => Decision | undefined;
}

export function agendaOf(missions: readonly Mission[], facts: AgendaFacts): Agenda {
  const { active = [], dormant = [] } = Object.groupBy(
    missions.filter((mission) => !isOver(mission)).sort(compareSteadily),
    (mission) => (isDormant(mission, facts.now) ? 'dormant' : 'active'),
  );
  const steps = active.flatMap((mission) => {
    const decision = facts.decisionOf(mission);
    return decision ? { mission, decision } : [];
  });
  const items = [
    ...rankSteps(steps, facts.now).flatMap((step) => (step.needsYou ? stepItems(step) : [])),
    ...active.flatMap((mission) => workPackageItems(mission, facts.isStalled)),
  ];
  const byConcern = Map.groupBy(items, ({ concern }) => concern);
  const groups = (Object.keys(CONCERNS) as Concern[])
    .map((concern) => ({ concern, items: byConcern.get(concern) ?? [] }))
    .filter((group) => group.items.length > 0);
  return { groups, count: items.length, dormant };
}

/** Those that have waited longest come first. */
export function workPackageItems(mission: Mission, isStalled: AgendaFacts['isStalled']): Item[] {
  return [...mission.workPackages.values()]
    .flatMap((workPackage) => {
      const concern = concernOf(workPackage, isStalled);
      if (!concern) return [];
      // Work to claim keeps the planner's order.
      const since = concern === 'claim' ? 0 : (instantOf(workPackage.moves.at(-1)?.at) ?? 0);
      return { concern, mission, workPackage, since };
    })
    .sort((a, b) => a.since - b.since);
}

function concernOf(
  workPackage: WorkPackage,
  isStalled: AgendaFacts['isStalled'],
): Concern | undefined {
  const { isBlocked, isTerminal, awaits, stalls } = laneState(workPackage.lane);
  if (isTerminal) return undefined;
  if (isBlocked) return 'blocked';
  if (stalls && isStalled(workPackage)) return 'stalled';
  if (awaits === 'reviewer') return 'review';
  if (hasStaleVerdict(workPackage)) return 'verdict';
  return isReady(workPackage) ? 'claim' : undefined;
}

/** A step that a work package's own row already stands for is left out. */
function stepItems({ mission, decision }: MissionStep): Item[] {
  const item = (concern: Concern): Item[] => [{ concern, mission, decision }];
  if (decision.need === 'review') return [];
  if (decision.need === 'acceptance') return item('accept');
  if (decision.need !== 'unblocking') return item('decision');
  const isListed = mission.workPackages.values().some(({ lane }) => laneState(lane).isBlocked);
  return isListed ? [] : item('blocked');
}
