import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './paths.ts';
import { npm } from './programs.ts';

/** Runs `npm ci` unless it has been run for this lock file. Import packages only after this. */
export function installDependencies(): void {
  const lock = readFileSync(join(root, 'package-lock.json'));
  const installed = join(root, 'node_modules', '.installed-lock.json');
  if (existsSync(installed) && lock.equals(readFileSync(installed))) return;
  npm(['ci', '--include=dev']);
  writeFileSync(installed, lock);
}
