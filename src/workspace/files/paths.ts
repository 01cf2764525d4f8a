import { dirname, isAbsolute, relative, sep } from 'node:path';

/** The path below a folder, with "/": "" for the folder itself, undefined for anything outside. */
export function pathWithin(folder: string, path: string): string | undefined {
  const below = relative(folder, path);
  const outside = below === '..' || below.startsWith(`..${sep}`) || isAbsolute(below);
  return outside ? undefined : below.replaceAll(sep, '/');
}

/** The folder itself, then each one above it. */
export function* ancestorsOf(folder: string): Generator<string> {
  yield folder;
  if (dirname(folder) !== folder) yield* ancestorsOf(dirname(folder));
}
