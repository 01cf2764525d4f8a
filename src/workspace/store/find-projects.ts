import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { WORKTREES_FOLDER } from '../../core/missions/execution-lanes.ts';
import { SPECS_FOLDER } from '../../core/missions/mission.ts';
import { DiskFiles } from '../files/disk-files.ts';
import type { OpenFolder } from '../files/live-reads.ts';
import { ancestorsOf } from '../files/paths.ts';
import { pauseIfDue } from '../files/pause.ts';
import { inPrimaryCheckout, realPath } from '../git/repository.ts';

const SEARCH_DEPTH = 3;
const MOST_FOLDERS_SEARCHED = 10_000;
const NOT_SEARCHED = new Set(['node_modules', SPECS_FOLDER]);

const unwatched: OpenFolder = (root) => new DiskFiles(root);

/** The roots of the projects at, above or up to three levels below the workspace's folders. */
export async function findProjects(
  folders: readonly string[],
  open: OpenFolder,
): Promise<string[]> {
  const found: string[] = [];
  for (const folder of folders) {
    const enclosing = ancestorsOf(inPrimaryCheckout(folder)).find((path, height) =>
      isProject(path, height === 0 ? open : unwatched),
    );
    if (enclosing) found.push(enclosing);
    // Nested projects are rare, so inside a project they are not worth a watch on every folder.
    found.push(...(await projectsBelow(folder, enclosing ? unwatched : open)));
  }
  const roots = found.map(inPrimaryCheckout).filter((root) => isProject(root, open));
  const spellings = Map.groupBy(roots, realPath);
  return [...spellings].map(([real, [first]]) => first ?? real);
}

async function projectsBelow(folder: string, open: OpenFolder): Promise<string[]> {
  const found: string[] = [];
  const queue = [{ path: folder, depth: 0 }];
  for (const { path, depth } of queue) {
    await pauseIfDue();
    if (depth > 0 && isProject(path, open)) found.push(path);
    if (depth === SEARCH_DEPTH || queue.length > MOST_FOLDERS_SEARCHED) continue;
    for (const { name, isFolder } of open(path).list('') ?? []) {
      if (isFolder && !name.startsWith('.') && !NOT_SEARCHED.has(name)) {
        queue.push({ path: join(path, name), depth: depth + 1 });
      }
    }
  }
  return found;
}

function isProject(path: string, open: OpenFolder): boolean {
  const files = open(path);
  return (
    (files.isFolder(SPECS_FOLDER) || files.isFolder('.kittify')) &&
    // Missions and lane worktrees have these folders too, and ~/.kittify is the CLI's own.
    ![SPECS_FOLDER, WORKTREES_FOLDER].includes(basename(dirname(path))) &&
    realPath(path) !== realPath(homedir())
  );
}
