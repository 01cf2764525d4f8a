import { placeOf, type Problem } from '../problem.ts';
import type { MissionStep } from './ranking.ts';

/**
 * What the steps add to Problems, each once. A file that is yet to be written and work that is
 * under way are no faults, so they are left out.
 */
export function stepProblems(steps: readonly MissionStep[]): Problem[] {
  const problems = steps.flatMap(({ mission, decision }) => {
    const reported = new Set(mission.problems.map(placeOf));
    const faults = decision.guardFailures
      .filter(({ about, line }) => about !== 'workPackage' && line !== undefined)
      .filter((failure) => failure.about !== 'unreadable' || !reported.has(placeOf(failure)));
    return [...decision.problems, ...faults];
  });
  return [...new Map(problems.map((each) => [placeOf(each) + each.message, each])).values()];
}
