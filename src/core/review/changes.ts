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
  readonly merged?: {
    readonly base: Version | undefined;
    readonly theirs: Version | undefined;
    /** The result has lines that git would not have written by itself. */
    readonly isByHand: boolean;
  };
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

const MODES = new Map([
  ['100755', 'executable'],
  ['120000', 'symbolic link'],
  ['160000', 'submodule'],
]);

/** What a file is or became, where a comparison of its text would not say. */
export function describeMode({ before, after }: Edit): string | undefined {
  const [was, is] = [before, after].map((version) => MODES.get(version?.mode ?? ''));
  if (!before || !after?.mode) return is ?? was;
  if (was === is) return is;
  return is ? `now ${is}` : `no longer ${was}`;
}

export function reversed({ path, before, after }: Edit): Edit {
  return { path: before?.path ?? path, before: after, after: before };
}

export function isSameVersion(a: Version | undefined, b: Version | undefined): boolean {
  return a?.id === b?.id && a?.mode === b?.mode;
}

/**
 * Joins edits, oldest first, into what they changed in all. An edit continues an earlier one only
 * if it starts from that one's result, so no line that somebody else changed gets in between.
 * `mixed` names the files in which a merge's handwork could not be shown without what it brought in.
 */
export function combine(edits: Iterable<Edit>): { files: FileChange[]; mixed: string[] } {
  const runsByPath = new Map<string, Edit[]>();
  const origins = new Map<string, string>();
  const mixed = new Set<string>();
  const extend = (path: string, before: Version | undefined, after: Version | undefined): void => {
    const runs = runsByPath.get(path) ?? [];
    const last = runs.at(-1);
    const continued = last && isSameVersion(last.after, before) ? runs.pop() : undefined;
    runs.push({ path, before: continued ? continued.before : before, after });
    runsByPath.set(path, runs);
  };
  for (const { path, before, after, merged } of edits) {
    if (merged) {
      const [run, another] = runsByPath.get(path) ?? [];
      // If the other side began where this work did, the merge's result differs from it by this work alone.
      if (
        run &&
        !another &&
        isSameVersion(run.before, merged.base) &&
        isSameVersion(run.after, before)
      ) {
        runsByPath.set(path, [{ path, before: merged.theirs, after }]);
      } else if (merged.isByHand) {
        extend(path, before, after);
        mixed.add(path);
      }
    } else if (before && before.path !== path) {
      // Either name may be used again, so a rename counts as one only if it still is at the end.
      origins.set(path, origins.get(before.path) ?? before.path);
      extend(before.path, before, undefined);
      extend(path, undefined, after);
    } else extend(path, before, after);
  }
  for (const [path, runs] of runsByPath) {
    runsByPath.set(
      path,
      runs.filter(({ before, after }) => !isSameVersion(before, after)),
    );
  }
  for (const [path, origin] of origins) joinRenamed(runsByPath, origin, path);
  const files = [...runsByPath.values()].flatMap((runs) =>
    runs.map((run, at) => ({ ...run, part: at + 1, parts: runs.length })),
  );
  return { files: files.sort((a, b) => compareText(a.path, b.path)), mixed: [...mixed] };
}

/** Makes one file of two, if the first ends up deleted and the second was added. */
function joinRenamed(runsByPath: Map<string, Edit[]>, from: string, to: string): void {
  const earlier = runsByPath.get(from) ?? [];
  const deleted = earlier.at(-1);
  const [added, ...later] = runsByPath.get(to) ?? [];
  if (from === to || !deleted || deleted.after || !added || added.before) return;
  runsByPath.delete(from);
  runsByPath.set(to, [...earlier.slice(0, -1), { ...added, before: deleted.before }, ...later]);
}
