import { existsSync } from 'node:fs';
import { laneState } from '../../core/lanes/lane-states.ts';
import { executionLaneOf, LANES_FILE, parseLanePlan } from '../../core/missions/execution-lanes.ts';
import { homePath, type Mission } from '../../core/missions/mission.ts';
import type { WorkPackageRef } from '../../core/missions/refs.ts';
import { isBeingImplemented, type WorkPackage } from '../../core/missions/work-package.ts';
import { ancestry, type Commit } from '../../core/review/attribution.ts';
import { combine, reversed, type Changes, type Edit } from '../../core/review/changes.ts';
import { owns, workPackagesOn } from '../../core/review/ownership.ts';
import { hasBegun, type Baseline } from '../../core/review/rounds.ts';
import { excerpt, listed } from '../../core/text/wording.ts';
import { readText } from '../files/files.ts';
import { pathWithin } from '../files/paths.ts';
import { readBranches } from '../git/branches.ts';
import { askGit, git } from '../git/git.ts';
import { findCheckout } from '../git/repository.ts';
import type { Store } from '../store/store.ts';
import { uncommittedEdits, type Repository } from './git-edits.ts';
import { isCommitId, readLaneCommits, type LaneContext } from './lane-commits.ts';

export interface Scope {
  readonly since?: Baseline;
  /** Includes the work of the other work packages on the lane. */
  readonly isWholeLane?: boolean;
}

type Doubt = Pick<Changes, 'isEntangled'> & { readonly unknown: string };

/** What one work package changed. It takes no git lock and changes no file. */
export async function readChanges(
  store: Store,
  ref: WorkPackageRef,
  scope: Scope = {},
): Promise<Changes> {
  const id = excerpt(ref.workPackage);
  const stored = store.mission(ref);
  const workPackage = store.workPackage(ref);
  const nothing = { head: undefined, files: [] };
  const unknown = (why: string): Changes => ({ ...nothing, unknown: why });
  if (!stored || !workPackage) return unknown(`"${id}" is not in this workspace.`);
  if (!store.isTrusted) {
    return unknown('Changes are read with git, which waits until you trust this workspace.');
  }
  const top = findCheckout(ref.project)?.top;
  const branches = top && (await readBranches(top));
  if (!top || !branches) {
    return unknown(`The changes of ${id} cannot be shown without git and a repository.`);
  }

  const mission = await withLanePlan(store, stored);
  const lane = executionLaneOf(mission.lanePlan, workPackage.id);
  const branch = lane?.code && branches.byName.get(lane.code.branch);
  if (!lane?.code || !branch) {
    if (!hasBegun(workPackage)) return { ...nothing, note: `Work on ${id} has not begun.` };
    return unknown(
      lane?.code
        ? `The branch of ${id}, ${lane.code.branch}, is not in this repository. Spec Kitty deletes it when the mission is merged; otherwise, fetch it.`
        : `${id} has no lane branch, so its changes cannot be told from other work.`,
    );
  }
  const repository = { top, prefix: pathWithin(top, ref.project) ?? '' };
  const context = { repository, branches, mission, lane, workPackage };
  const head = branch.commit;
  const [committed, uncommitted] = await Promise.all([
    committedEdits(context, head, scope),
    workInProgress(context, branch.worktree, scope),
  ]);
  if ('unknown' in committed) return { head, files: [], ...committed };
  const { files, mixed } = combine([...committed, ...uncommitted.own]);
  const notes = [
    mixed.length > 0 &&
      `A merge was resolved by hand, so the diff of ${excerpt(listed(mixed))} also has the lines that were merged in.`,
    uncommitted.unclear.length > 0 &&
      `Uncommitted changes to ${excerpt(listed(uncommitted.unclear))} may be another work package's, and are not shown.`,
    files.length === 0 &&
      !scope.since &&
      `${lane.code.branch} has no changes by ${id} that its base lacks.`,
  ];
  return { head, files, note: notes.filter(Boolean).join(' ') || undefined };
}

/** The store does not read a finished mission's lanes.json. */
async function withLanePlan(store: Store, mission: Mission): Promise<Mission> {
  if (mission.lanePlan) return mission;
  const file = readText(await store.filesOf(mission), homePath(mission, LANES_FILE));
  return { ...mission, lanePlan: parseLanePlan(file, mission.meta) };
}

async function committedEdits(
  context: LaneContext,
  tip: string,
  { since, isWholeLane }: Scope,
): Promise<Edit[] | Doubt> {
  const { repository, mission, workPackage } = context;
  const commits = await readLaneCommits(context, tip);
  if (!commits) {
    return {
      unknown: `The start of ${workPackage.id}'s lane cannot be found. Fetch ${excerpt(mission.meta.targetBranch ?? 'the target branch')} with its whole history.`,
    };
  }
  const { history, made } = commits;
  const seen = since && 'commit' in since ? since.commit : undefined;
  if (seen !== undefined && !history.has(seen) && !(await isBefore(repository, seen, tip))) {
    return editsSinceRewrite(context, seen, tip, isWholeLane);
  }
  const earlier = ancestry(history, seen ?? '');
  const isNew = ({ id, committedAt }: Commit): boolean =>
    since && 'second' in since ? committedAt > since.second : !earlier.has(id);

  // What git joined by itself is nobody's work, but gives everybody's a new base.
  const authorsOf = (commit: Commit): readonly WorkPackage[] =>
    isWholeLane || commit.edits.every(({ merged }) => merged && !merged.isByHand)
      ? [workPackage]
      : commits.authorsOf(commit);
  const own = made
    .filter(isNew)
    .map((commit) => ({ ...commit, authors: authorsOf(commit) }))
    .filter(({ authors }) => authors.includes(workPackage));
  const disputed = own.find(({ authors }) => authors.length > 1);
  if (disputed) {
    const ids = excerpt(listed(disputed.authors.map(({ id }) => id)));
    return {
      unknown: `${ids} share a lane, and nothing tells which of them made commit ${disputed.id.slice(0, 7)}, "${excerpt(disputed.subject, 50)}".`,
      isEntangled: true,
    };
  }
  return own.flatMap(({ edits }) => edits);
}

/** A commit leaves a lane's history without being rewritten when the lane is merged. */
async function isBefore({ top }: Repository, commit: string, tip: string): Promise<boolean> {
  const question = ['merge-base', '--is-ancestor', commit, tip];
  return (
    isCommitId(commit) &&
    (await git(top, question).then(
      () => true,
      () => false,
    ))
  );
}

/** After an amend or a rebase: undoes the work as it was seen, and applies it as it is. */
async function editsSinceRewrite(
  context: LaneContext,
  seen: string,
  tip: string,
  isWholeLane: boolean | undefined,
): Promise<Edit[] | Doubt> {
  const doubt = {
    unknown: `The lane of ${context.workPackage.id} was rewritten, so what is new cannot be told. Review all its changes.`,
  };
  const verify = ['rev-parse', '--quiet', '--verify', `${seen}^{commit}`];
  if (!isCommitId(seen) || !(await askGit(context.repository.top, verify))) return doubt;
  const [then, now] = await Promise.all([
    committedEdits(context, seen, { isWholeLane }),
    committedEdits(context, tip, { isWholeLane }),
  ]);
  if ('unknown' in then || 'unknown' in now) return doubt;
  const { files } = combine([
    ...combine(then).files.toReversed().map(reversed),
    ...combine(now).files,
  ]);
  return files.some(({ parts }) => parts > 1) ? doubt : files;
}

async function workInProgress(
  { repository, mission, lane, workPackage }: LaneContext,
  worktree: string | undefined,
  { isWholeLane }: Scope,
): Promise<{ own: Edit[]; unclear: string[] }> {
  const isAtWork = (one: WorkPackage): boolean =>
    isBeingImplemented(one) || laneState(one.lane).isBlocked;
  if (!isAtWork(workPackage) || !worktree || !existsSync(`${worktree}/.git`)) {
    return { own: [], unclear: [] };
  }
  const others = workPackagesOn(mission, lane).filter(
    (other) => !isWholeLane && other !== workPackage && isBeingImplemented(other),
  );
  const edits = await uncommittedEdits(repository, worktree);
  const isOwn = ({ path }: Edit): boolean => others.length === 0 || owns(workPackage, path);
  const unclear = edits.filter(
    (edit) => !isOwn(edit) && !others.some((one) => owns(one, edit.path)),
  );
  return { own: edits.filter(isOwn), unclear: unclear.map(({ path }) => path) };
}
