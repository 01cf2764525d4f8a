import { PROFILE_LIMITS } from '../../core/profiles/limits.ts';
import { globMatcher } from '../../core/text/glob.ts';
import type { Files } from '../files/files.ts';

/** Some of the files that owned globs cover. "src/api/**" names no language, but its files do. */
export function sampleOwnedFiles(files: Files, globs: readonly string[]): string[] {
  const found: string[] = [];
  let entriesLeft = PROFILE_LIMITS.sampledEntries;
  for (const glob of globs.slice(0, entriesLeft).filter((owned) => /[*/]$/.test(owned))) {
    const isOwned = globMatcher(glob.replace(/\/$/, '/*'), { optionalGlobstar: true });
    const parts = glob.split('/');
    const start = parts
      .slice(
        0,
        parts.findIndex((part) => /^$|[*?[]/.test(part)),
      )
      .join('/');
    // The loop also visits the folders that it adds, so it goes breadth first.
    const folders = [start];
    for (const folder of folders) {
      for (const { name, isFolder } of files.list(folder) ?? []) {
        if (entriesLeft-- === 0) return found;
        const path = folder ? `${folder}/${name}` : name;
        if (name.startsWith('.') || name === 'node_modules') continue;
        if (isFolder) folders.push(path);
        else if (isOwned(path)) found.push(path);
      }
    }
  }
  return found;
}
