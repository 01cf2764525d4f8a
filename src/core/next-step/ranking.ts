import { isDormant } from '../attention/dormancy.ts';
import { compareMissions, type Mission } from '../missions/mission.ts';
import { duration } from '../text/wording.ts';
import type { Decision, Need } from './decision.ts';

export interface MissionStep {
  readonly mission: Mission;
  readonly decision: Decision;
}

export interface RankedStep extends MissionStep {
  /** Why it stands where it does, in one sentence. */
  readonly why: string;
  /** Nothing has happened in the mission for two weeks. */
  readonly isDormant: boolean;
  /** A person must decide or mend something, in a mission that is not dormant. */
  readonly needsYou: boolean;
}

const DAY = 24 * 60 * 60 * 1000;

/** What holds others up comes first, then finishing work, then starting it. */
const NEEDS: Record<Need, { order: number; why: string; isPersonal: boolean }> = {
  answer: { order: 0, why: 'A question holds it up', isPersonal: true },
  recovery: { order: 1, why: 'Its run has stopped', isPersonal: true },
  repair: { order: 2, why: 'Something must be mended first', isPersonal: true },
  unblocking: { order: 3, why: 'None of its work can move', isPersonal: true },
  review: { order: 4, why: 'Finished work waits for review', isPersonal: true },
  acceptance: { order: 5, why: 'It is ready to close', isPersonal: true },
  implementation: { order: 6, why: 'Work is ready to start', isPersonal: false },
  planning: { order: 7, why: 'Its next step is open', isPersonal: false },
  patience: { order: 8, why: 'Somebody is at work on it', isPersonal: false },
  nothing: { order: 9, why: 'It is finished', isPersonal: false },
};

const BANDS = { today: 0, recent: 1, underWay: 2, dormant: 3 };

/** Answers "What Next?". Age outranks urgency, so abandoned missions never bury today's work. */
export function rankSteps(steps: Iterable<MissionStep>, now: number): RankedStep[] {
  return [...steps]
    .filter(({ decision }) => decision.kind !== 'terminal')
    .map((step) => ({ step, band: bandOf(step, now), need: NEEDS[step.decision.need] }))
    .sort(
      (a, b) =>
        a.band - b.band ||
        (a.band === BANDS.dormant ? 0 : a.need.order - b.need.order) ||
        compareMissions(a.step.mission, b.step.mission),
    )
    .map(({ step, band, need }) => {
      const { lastActivity } = step.mission;
      const isIdle = band === BANDS.dormant;
      const age = duration(now - lastActivity);
      const when = isIdle
        ? `, but nothing has happened for ${age}`
        : `, and it was active ${age} ago`;
      const why = `${need.why}${lastActivity === 0 ? '' : when}.`;
      return { ...step, why, isDormant: isIdle, needsYou: need.isPersonal && !isIdle };
    });
}

function bandOf({ mission, decision }: MissionStep, now: number): number {
  if (isDormant(mission, now)) return BANDS.dormant;
  if (decision.need === 'patience') return BANDS.underWay;
  return now - mission.lastActivity > DAY ? BANDS.recent : BANDS.today;
}
