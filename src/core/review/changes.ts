import { compareText } from '../text/values.ts';

/** One state of a file. */
export interface Version {
  /** Relative to the project's root, with "/". */
  readonly path: string;
  /** The id of its git object. For uncommitted work, text that changes whenever the file does. */
  readonly id: string;
  /** As git spells it. Uncommitted files that git does not track yet have none. */
  readonly mode?: string;
  /** The absolute path of uncommitted work. */
  readonly onDisk?: string;
}

/** An added file has no `before`, and a deleted one no `after`. */
export interface Edit {
  readonly path: string;
  readonly before: Version | undefined;
  readonly after: Version | undefined;
  /** Set when a merge joined `before` with another version of the file. */
  readonly merged?: { readonly base: Version | undefined; readonly theirs: Version | undefined };
}

export interface FileChange extends Edit {
  /** Counted from 1. A file has several parts when others changed it between this work's commits. */
  readonly part: number;
  readonly parts: number;
}

export interface Changes {
  /** The lane's tip when it was read, if there is a lane. */
  readonly head: string | undefined;
  readonly files: readonly FileChange[];
  /** Why `files` is empty although there may be changes. */
  readonly unknown?: string;
  /** Set when only the work packages that share the lane cannot be told apart. */
  readonly isEntangled?: boolean;
  /** What a reviewer should know about this diff. */
  readonly note?: string;
}

export type ChangeKind = 'Added' | 'Deleted' | 'Renamed' | 'Modified';

export function kindOf({ before, after }: Edit): ChangeKind {
  if (!before) return 'Added';
  if (!after) return 'Deleted';
  return before.path === after.path ? 'Modified' : 'Renamed';
}

export function reversed({ path, before, after }: Edit): Edit {
  return { path: before?.path ?? path, before: after, after: before };
}

/**
 * Joins edits, oldest first, into what they changed in all. An edit continues an earlier one only
 * if it starts from that one's result, so no line that somebody else changed gets in between.
 * `unshown` names files of this work for which a merge's result could not be included.
 */
export function combine(edits: Iterable<Edit>): { files: FileChange[]; unshown: string[] } {
  const runsByPath = new Map<string, Edit[]>();
  const unshown = new Set<string>();
  for (const { path, before, after, merged } of edits) {
    const from = before?.path ?? path;
    const runs = runsByPath.get(from) ?? [];
    const last = runs.at(-1);
    const continues = last !== undefined && last.after?.id === before?.id;
    if (merged) {
      // If the other side began where this work did, the merge's result differs from it by this work alone.
      if (continues && runs.length === 1 && last.before?.id === merged.base?.id) {
        runsByPath.set(path, [{ path, before: merged.theirs, after }]);
      } else if (last) unshown.add(path);
      continue;
    }
    runsByPath.delete(from);
    runsByPath.set(path, [
      ...(runsByPath.get(path) ?? []),
      ...(continues ? runs.slice(0, -1) : runs),
      { path, before: continues ? last.before : before, after },
    ]);
  }
  const files = [...runsByPath.values()].flatMap((runs) =>
    runs.filter(changesSomething).map((run, at, { length }) => ({
      ...run,
      path: (run.after ?? run.before ?? run).path,
      part: at + 1,
      parts: length,
    })),
  );
  return { files: files.sort((a, b) => compareText(a.path, b.path)), unshown: [...unshown] };
}

function changesSomething({ before, after }: Edit): boolean {
  return before?.id !== after?.id || before?.path !== after?.path || before?.mode !== after?.mode;
}
