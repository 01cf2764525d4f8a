import { posix } from 'node:path';
import { PROFILE_LIMITS } from '../../core/profiles/limits.ts';
import { globMatcher } from '../../core/text/glob.ts';
import type { Files } from '../files/files.ts';

/**
 * Some of the files that owned globs cover: "src/api/**" names no language, but its files do.
 * A folder that is yet to be made is taken to get the kinds of file that its parent has.
 */
export function sampleOwnedFiles(files: Files, globs: readonly string[]): string[] {
  const { sampledEntries } = PROFILE_LIMITS;
  const folderGlobs = globs
    .filter((glob) => /[*/]$/.test(glob) && !/^\/|\.\./.test(glob))
    .slice(0, sampledEntries);
  const share = sampledEntries / folderGlobs.length;
  return folderGlobs.flatMap((glob) => {
    const folder = posix.dirname(`${glob.split(/[*?[]/, 1)[0]}_`);
    const paths = files.exists(folder)
      ? filesBelow(files, folder, share)
      : filesBelow(files, posix.dirname(folder), share).map(
          (path) => `${folder}/*${posix.extname(path)}`,
        );
    return paths.filter(globMatcher(glob.replace(/\/$/, '/*'), { optionalGlobstar: true }));
  });
}

function filesBelow(files: Files, start: string, mostEntries: number): string[] {
  const found: string[] = [];
  let entries = 0;
  // The loop also visits the folders that it adds, so it goes breadth first.
  const folders = [start === '.' ? '' : start];
  for (const folder of folders) {
    for (const { name, isFolder } of files.list(folder) ?? []) {
      if (name.startsWith('.') || name === 'node_modules') continue;
      if (++entries > mostEntries) return found;
      (isFolder ? folders : found).push(posix.join(folder, name));
    }
  }
  return found;
}
