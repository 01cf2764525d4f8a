import { WORKTREES_FOLDER } from '../../core/missions/execution-lanes.ts';
import { META_FILE, parseMeta, type MissionMeta } from '../../core/missions/meta.ts';
import { SPECS_FOLDER, type LogPlace, type Place } from '../../core/missions/mission.ts';
import { LOG_FILE } from '../../core/status-log/rows.ts';
import { isSafeSegment } from '../../core/text/values.ts';
import type { DiskFiles } from '../files/disk-files.ts';
import { readText, type Files } from '../files/files.ts';
import { pathWithin } from '../files/paths.ts';
import type { Branch, Branches } from '../git/branches.ts';
import { commitFiles } from '../git/commit-files.ts';
import { realPath } from '../git/repository.ts';

const MISSION_BRANCH_PREFIX = 'kitty/mission-';

/** A project's files and branches, for one pass of reading. */
export interface Repository {
  readonly disk: DiskFiles;
  /** Undefined when git cannot or may not be used. */
  readonly branch: ((name: string) => Branch | undefined) | undefined;
}

export interface Opened<P extends Place> {
  readonly place: P;
  readonly files: Files;
}

/** The folders in `kitty-specs/`, and the names of missions that may exist only somewhere else. */
export function missionNames(disk: DiskFiles, branches: Branches | undefined): Set<string> {
  const foldersIn = (path: string): string[] =>
    (disk.list(path) ?? []).filter(({ isFolder }) => isFolder).map(({ name }) => name);
  const inRoot = foldersIn(SPECS_FOLDER);
  const archived = inRoot
    .filter((name) => /^_?archive/i.test(name))
    .flatMap((name) => foldersIn(`${SPECS_FOLDER}/${name}`));
  const known = new Set([...inRoot, ...archived]);
  // A branch's name may lack its folder's number, and may have gained the mission's id.
  const words = (name: string): string => name.replace(/^\d{3}-|-[0-9A-Z]{8}$/g, '');
  const namesakes = Map.groupBy(inRoot, words);
  const isBranchOf = (folder: string, name: string): boolean => {
    const { longSlug } = parseMeta(
      readText(disk, `${SPECS_FOLDER}/${folder}/${META_FILE}`),
      folder,
    );
    return folder.endsWith(name) || longSlug.endsWith(name);
  };
  const elsewhere = [
    ...foldersIn(WORKTREES_FOLDER).map((name) => name.replace(/-coord$/, '')),
    ...[...(branches?.byName.keys() ?? [])]
      .filter((name) => name.startsWith(MISSION_BRANCH_PREFIX))
      .map((name) => name.slice(MISSION_BRANCH_PREFIX.length)),
  ].filter(
    (name) =>
      isSafeSegment(name) &&
      !/-lane-[a-z]+$/.test(name) &&
      !known.has(name) &&
      !namesakes.get(words(name))?.some((folder) => isBranchOf(folder, name)),
  );
  return new Set([...inRoot, ...elsewhere]);
}

/** Where a mission's folder is: the primary, else its own worktree, else its branch. */
export async function locateHome(
  repository: Repository,
  name: string,
): Promise<Opened<Place> | undefined> {
  const { disk } = repository;
  const worktree = coordinationWorktree(name);
  for (const checkout of ['', worktree, `${WORKTREES_FOLDER}/${name}`]) {
    const place = placeIn(checkout, name);
    if (disk.isFolder(place.folder)) return { place, files: disk };
  }
  return onBranch(repository, MISSION_BRANCH_PREFIX + name, worktree, name);
}

/** Where the log that counts is, for a mission that has not landed. A lane's copy never counts. */
export async function locateLog(
  repository: Repository,
  home: Opened<Place>,
  name: string,
  meta: MissionMeta,
): Promise<Opened<LogPlace>> {
  const branch = meta.coordinationBranch ?? meta.ownBranch;
  if (branch === null) {
    return asLogPlace(
      home,
      home.place.checkout === '' ? meta.targetBranch : MISSION_BRANCH_PREFIX + name,
    );
  }
  const { disk } = repository;
  const isCoordinated = meta.coordinationBranch !== null;
  const hasLog = ({ place, files }: Opened<Place>): boolean =>
    files.exists(`${place.folder}/${LOG_FILE}`);
  const names = [...new Set([meta.longSlug, name])];
  const worktree = coordinationWorktree(meta.longSlug);
  for (const checkout of isCoordinated ? new Set([worktree, coordinationWorktree(name)]) : []) {
    const found = names
      .map((folder) => ({ place: placeIn(checkout, folder), files: disk }))
      .find(hasLog);
    if (found) return asLogPlace(found, branch);
  }
  for (const folder of names) {
    const found = await onBranch(repository, branch, worktree, folder);
    if (found && hasLog(found)) return asLogPlace(found, branch);
  }
  if (!isCoordinated) return asLogPlace(home, meta.targetBranch);
  const isStandIn = !repository.branch?.(branch) && !disk.exists(`${worktree}/.git`);
  return { ...home, place: { ...home.place, branch, isStandIn, isPlanningCopy: !isStandIn } };
}

export function asLogPlace(
  { place, files }: Opened<Place>,
  branch: string | null,
): Opened<LogPlace> {
  return { place: { ...place, branch, isStandIn: false }, files };
}

/** The files of a place, wherever they are. Paths stay relative to the project's root. */
export async function openPlace(
  disk: DiskFiles,
  { checkout, folder, commit }: Place,
): Promise<Files> {
  return commit
    ? commitFiles(disk.root, commit, folderInCheckout({ checkout, folder }), folder)
    : disk;
}

export function folderInCheckout({ checkout, folder }: Place): string {
  return folder.slice(checkout === '' ? 0 : checkout.length + 1);
}

/** The mission's folder in the checkout that holds a branch, else in the branch's last commit. */
async function onBranch(
  { disk, branch }: Repository,
  branchName: string,
  worktree: string,
  name: string,
): Promise<Opened<Place> | undefined> {
  const tip = branch?.(branchName);
  if (!tip) return undefined;
  const checkout = tip.worktree && pathWithin(realPath(disk.root), realPath(tip.worktree));
  const onDisk = checkout === undefined ? undefined : placeIn(checkout, name);
  if (onDisk && disk.exists(`${onDisk.folder}/${LOG_FILE}`)) return { place: onDisk, files: disk };
  const place = { ...placeIn(worktree, name), commit: tip.commit };
  const files = await openPlace(disk, place);
  return files.exists(place.folder) ? { place, files } : undefined;
}

export function coordinationWorktree(slug: string): string {
  return `${WORKTREES_FOLDER}/${slug}-coord`;
}

export function placeIn(checkout: string, name: string): Place {
  return { checkout, folder: `${checkout && `${checkout}/`}${SPECS_FOLDER}/${name}` };
}
