import { laneState } from '../lanes/lane-states.ts';
import { splitAgent } from '../missions/assignment.ts';
import type { Mission } from '../missions/mission.ts';
import type { WorkPackage } from '../missions/work-package.ts';
import { instantOf } from '../text/time.ts';
import { counted, excerpt, listed } from '../text/wording.ts';

/** A row that is older than this when it arrives came with a checkout, a pull or a merge. */
const FRESH_MS = 2 * 60_000;
const NAMED_AT_MOST = 3;

/** A work package that somebody else has just submitted or blocked. */
export interface News {
  readonly mission: Mission;
  readonly workPackage: WorkPackage;
}

/** Tells news from rows that are ours, old or already seen. */
export class NewsFilter {
  readonly #startedAt: number;
  /** Event ids, each with the time after which its age alone rules it out. */
  readonly #known = new Map<string, number>();

  constructor(startedAt: number) {
    this.#startedAt = startedAt;
  }

  noteOurs(eventIds: readonly string[], now: number): void {
    for (const id of eventIds) this.#known.set(id, now + 2 * FRESH_MS);
  }

  /** A mission that is read for the first time has no `before`, and no news. */
  newsIn(before: Mission | undefined, mission: Mission, now: number): News[] {
    for (const [id, expiry] of this.#known) if (expiry < now) this.#known.delete(id);
    const news: News[] = [];
    for (const workPackage of mission.workPackages.values()) {
      const { isBlocked, awaits } = laneState(workPackage.lane);
      const move = workPackage.moves.at(-1);
      if (!move || !(isBlocked || awaits === 'reviewer')) continue;
      const at = instantOf(move.at) ?? 0;
      if (at < Math.max(this.#startedAt, now - FRESH_MS)) continue;
      const isNew =
        !this.#known.has(move.id) &&
        before?.workPackages.get(workPackage.id)?.moves.at(-1)?.id !== move.id;
      if (before && isNew) news.push({ mission, workPackage });
      this.#known.set(move.id, at + FRESH_MS);
    }
    return news;
  }
}

/** One message for all of it. */
export function describeNews(news: readonly News[]): string {
  const isBlock = ({ workPackage }: News): boolean => laneState(workPackage.lane).isBlocked;
  const titles = new Set(news.map(({ mission }) => `"${excerpt(mission.meta.title, 50)}"`));
  const where = titles.size === 1 ? listed(titles) : counted(titles.size, 'mission');
  const [first] = news;
  if (first && news.length === 1) {
    const { id, moves } = first.workPackage;
    const { actor, reason } = moves.at(-1) ?? {};
    const who = excerpt(splitAgent(actor).tool ?? 'Somebody', 40);
    return isBlock(first)
      ? `${who} blocked ${id} in ${where}${reason ? `: ${excerpt(reason, 160)}` : '.'}`
      : `${who} submitted ${id} for review in ${where}.`;
  }
  const clause = (some: readonly News[], state: string): string[] => {
    if (some.length === 0) return [];
    const subject =
      titles.size === 1 && some.length <= NAMED_AT_MOST
        ? listed(some.map(({ workPackage }) => workPackage.id))
        : counted(some.length, 'work package');
    return [`${subject} ${some.length === 1 ? 'is' : 'are'} ${state}`];
  };
  const submitted = news.filter((each) => !isBlock(each));
  const clauses = [
    ...clause(submitted, 'ready for review'),
    ...clause(news.filter(isBlock), 'blocked'),
  ];
  return `In ${where}, ${clauses.join(', and ')}.`;
}
