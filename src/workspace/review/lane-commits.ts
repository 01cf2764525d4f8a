import { executionLaneOf, type ExecutionLane } from '../../core/missions/execution-lanes.ts';
import type { Mission } from '../../core/missions/mission.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import { authorFinder, type Commit, type LaneHistory } from '../../core/review/attribution.ts';
import { inheritanceTest, madeOnLane, withoutCopies } from '../../core/review/inheritance.ts';
import { workPackagesOn } from '../../core/review/ownership.ts';
import type { Branches } from '../git/branches.ts';
import { git } from '../git/git.ts';
import { upstreamCommits } from '../git/lane-history.ts';
import { withEdits } from './commit-edits.ts';
import { listCommits, type Repository } from './git-edits.ts';

export interface LaneContext {
  readonly repository: Repository;
  readonly branches: Branches;
  readonly mission: Mission;
  readonly lane: ExecutionLane;
  readonly workPackage: WorkPackage;
}

export interface LaneCommits {
  readonly history: LaneHistory;
  /** Those made on this lane that change something, parents first. */
  readonly made: readonly Commit[];
  /** The work packages that may have made one of them. */
  readonly authorsOf: (commit: Commit) => readonly WorkPackage[];
}

export function isCommitId(text: string | null): text is string {
  return /^[0-9a-f]{40,64}$/.test(text ?? '');
}

/** Tells a lane's own commits from what it was given. Undefined when its start cannot be found. */
export async function readLaneCommits(
  context: LaneContext,
  tip: string,
): Promise<LaneCommits | undefined> {
  const { repository, branches, mission, lane, workPackage } = context;
  const tipsOf = (some: readonly ExecutionLane[]): string[] =>
    some.flatMap(({ code }) => branches.byName.get(code?.branch ?? '')?.commit ?? []);
  const lanes = mission.lanePlan?.lanes ?? [];
  const others = lanes.filter(({ id }) => id !== lane.id);
  const named = workPackage.dependencies.flatMap(
    (id) => executionLaneOf(mission.lanePlan, id) ?? [],
  );
  // Lanes that depend on each other hold each other's commits, so they count as one shared lane.
  const { partners = [], dependencies = [] } = Object.groupBy(
    withDependencies(lanes, [lane, ...named]).slice(1),
    (other) => (withDependencies(lanes, [other]).includes(lane) ? 'partners' : 'dependencies'),
  );
  const trunks = await trunkCommits(context);
  if (trunks.length === 0) return undefined;
  // Stamps still name a dependency's commits after its branch was deleted or rewritten.
  const stamps = dependencies
    .flatMap((other) => workPackagesOn(mission, other))
    .flatMap(({ moves }) => moves.map(({ laneHead }) => laneHead).filter(isCommitId));
  const upstream = [...new Set([...trunks, ...tipsOf(dependencies)])];

  const [unmerged, elsewhere, originals, ...ofPartners] = await Promise.all([
    listCommits(repository, [tip], [...upstream, ...stamps]),
    listCommits(repository, tipsOf(others), trunks, ['--first-parent']),
    listCommits(repository, tipsOf(dependencies), [tip], ['--no-merges']).then((commits) =>
      withEdits(repository, commits),
    ),
    ...partners.map((partner) => listCommits(repository, tipsOf([partner]), upstream)),
  ]);
  const commits =
    unmerged.length > 0
      ? unmerged
      : await listCommits(
          repository,
          [tip],
          [...(await beforeMerging(repository, tip, upstream)), ...stamps],
        );
  if (commits.some(({ parents }) => parents.length === 0)) return undefined;
  const history = new Map((await withEdits(repository, commits)).map((one) => [one.id, one]));

  const onPartners = ofPartners.map(idsOf);
  const partnersWith = (id: string): ExecutionLane[] =>
    partners.filter((_, at) => onPartners[at]?.has(id));
  const reached = madeOnLane(context, history, tip, idsOf(elsewhere));
  const isAnyGone = dependencies.some(({ code }) => code && !branches.byName.has(code.branch));
  const isInherited = inheritanceTest(context, { lanes: dependencies, originals, isAnyGone });
  const made = [...history.values()].filter(
    (commit) =>
      (reached.has(commit.id) || partnersWith(commit.id).length > 0) && !isInherited(commit),
  );
  const [byStamps, byTimes] = [authorFinder(history), authorFinder(new Map())];
  return {
    history,
    made: withoutCopies(made, originals).filter(({ edits }) => edits.length > 0),
    authorsOf(commit) {
      const holders = [lane, ...partnersWith(commit.id)];
      const sharers = holders.flatMap((one) => workPackagesOn(mission, one));
      // One lane's stamps say nothing about when a commit was made on another.
      return (holders.length > 1 ? byTimes : byStamps)(commit, sharers);
    },
  };
}

function idsOf(commits: readonly Commit[]): Set<string> {
  return new Set(commits.map(({ id }) => id));
}

/** These lanes, and then all that they depend on, directly or not. */
function withDependencies(
  lanes: readonly ExecutionLane[],
  start: readonly ExecutionLane[],
): ExecutionLane[] {
  const found = new Set(start);
  for (const { dependsOn } of found) {
    for (const other of lanes) if (dependsOn.includes(other.id)) found.add(other);
  }
  return [...found];
}

/** The tips of the branches that all lanes build on, here and on remotes. */
async function trunkCommits({
  repository,
  branches,
  mission,
  lane,
}: LaneContext): Promise<string[]> {
  const names = [mission.meta.targetBranch, branches.originDefault, 'main', 'master'];
  const patterns = names.flatMap((name) =>
    name ? [`refs/heads/${name}`, `refs/remotes/*/${name}`] : [],
  );
  const listing = await git(repository.top, [
    'for-each-ref',
    '--format=%(objectname)',
    ...patterns,
  ]);
  const own = upstreamCommits(mission, { ...lane, dependsOn: [] }, branches);
  return own.length > 0 ? [...own, ...listing.split('\n').filter(isCommitId)] : [];
}

/** Each branch as it was before it took the lane in, so that merged work can still be shown. */
function beforeMerging(
  repository: Repository,
  tip: string,
  upstream: readonly string[],
): Promise<string[]> {
  return Promise.all(
    upstream.map(async (id) => {
      const path = ['--first-parent', '--ancestry-path'];
      const [merge] = await listCommits(repository, [id], [tip], path);
      return merge?.parents[0] ?? id;
    }),
  );
}
