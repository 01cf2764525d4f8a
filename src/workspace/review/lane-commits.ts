import { executionLaneOf, type ExecutionLane } from '../../core/missions/execution-lanes.ts';
import type { Mission } from '../../core/missions/mission.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import {
  ancestry,
  firstClaim,
  labelOf,
  secondOf,
  type Commit,
  type LaneHistory,
} from '../../core/review/attribution.ts';
import { workPackagesOn } from '../../core/review/ownership.ts';
import type { Branches } from '../git/branches.ts';
import { git } from '../git/git.ts';
import { upstreamCommits } from '../git/lane-history.ts';
import { listCommits, withEdits, type Repository } from './git-edits.ts';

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
}

const MERGE_OF_OTHERS = /^Merge (?:dependency lane|recorded planning|[^']*'[^']*kitty\/mission-)/;

export function isCommitId(text: string | null): text is string {
  return /^[0-9a-f]{40,64}$/.test(text ?? '');
}

/** Tells a lane's own commits from what it was given. Undefined when its start cannot be found. */
export async function readLaneCommits(
  context: LaneContext,
  tip: string,
): Promise<LaneCommits | undefined> {
  const { repository, branches, mission, lane } = context;
  const tipsOf = (lanes: readonly ExecutionLane[]): string[] =>
    lanes.flatMap(({ code }) => branches.byName.get(code?.branch ?? '')?.commit ?? []);
  const dependencies = dependencyLanes(context);
  const others = (mission.lanePlan?.lanes ?? []).filter(({ id }) => id !== lane.id);
  const trunks = await trunkCommits(context);
  if (trunks.length === 0) return undefined;
  // Stamps still name a dependency's commits after its branch was deleted or rewritten.
  const stamps = dependencies
    .flatMap((other) => workPackagesOn(mission, other))
    .flatMap(({ moves }) => moves.map(({ laneHead }) => laneHead).filter(isCommitId));
  const upstream = [...new Set([...trunks, ...tipsOf(dependencies)])];

  const [unmerged, elsewhere, originals] = await Promise.all([
    listCommits(repository, [tip], [...upstream, ...stamps]),
    listCommits(repository, tipsOf(others), trunks, ['--first-parent']),
    listCommits(repository, tipsOf(dependencies), [tip], ['--no-merges']),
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
  const history = await withEdits(repository, commits);

  const onOtherLanes = new Set(elsewhere.map(({ id }) => id));
  const isOwnSide = ({ subject }: Commit, parent: string): boolean =>
    history.has(parent) &&
    (subject.includes(`${lane.code?.branch}'`) ||
      !(onOtherLanes.has(parent) || MERGE_OF_OTHERS.test(subject)));
  const reached = ancestry(history, tip, (commit) =>
    commit.parents.filter((parent, at) => at === 0 || isOwnSide(commit, parent)),
  );
  const isInherited = inheritanceTest(context, dependencies, originals);
  const made = history
    .values()
    .filter((commit) => reached.has(commit.id) && !isInherited(commit))
    .map((commit) => {
      // Both sides of such a merge are listed, so what it joined is shown already.
      const joinsOwnWork = commit.parents.slice(1).some((parent) => isOwnSide(commit, parent));
      return { ...commit, edits: commit.edits.filter(({ merged }) => !(merged && joinsOwnWork)) };
    })
    .filter(({ edits }) => edits.length > 0);
  return { history, made: [...made] };
}

/** Finds a dependency's commits that its branch no longer vouches for: copied, rewritten or orphaned. */
function inheritanceTest(
  { mission, lane, branches }: LaneContext,
  dependencies: readonly ExecutionLane[],
  originals: readonly Commit[],
): (commit: Commit) => boolean {
  const signature = ({ authoredAt, subject }: Commit): string => `${authoredAt} ${subject}`;
  const copied = new Set(originals.map(signature));
  const theirs = dependencies.flatMap(({ workPackages }) => workPackages);
  const isAnyGone = dependencies.some(({ code }) => code && !branches.byName.has(code.branch));
  const claims = workPackagesOn(mission, lane).flatMap((one) => firstClaim(one) ?? []);
  const begunAt = Math.min(...claims.map(secondOf));
  return (commit) => {
    const label = labelOf(commit) ?? '';
    if (lane.workPackages.includes(label)) return false;
    const isEarly = claims.length > 0 && commit.authoredAt < begunAt;
    const isTheirs = theirs.includes(label);
    return copied.has(signature(commit)) || (isAnyGone ? isEarly || isTheirs : isEarly && isTheirs);
  };
}

/** Direct or not, whether lanes.json or only the work package's file names them. */
function dependencyLanes({
  mission: { lanePlan },
  lane,
  workPackage,
}: LaneContext): ExecutionLane[] {
  const lanes = lanePlan?.lanes ?? [];
  const found = new Set([
    lane,
    ...workPackage.dependencies.flatMap((id) => executionLaneOf(lanePlan, id) ?? []),
  ]);
  for (const { dependsOn } of found) {
    for (const other of lanes) if (dependsOn.includes(other.id)) found.add(other);
  }
  return [...found].slice(1);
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
