import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Metafile } from 'esbuild';
import { root } from './paths.ts';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;

/** Writes the licences of exactly the packages that have code or assets in these builds. */
export function writeNotices(builds: Metafile[]): void {
  const folders = builds
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([file]) => PACKAGE_FOLDER.exec(file) ?? []);
  const notices = [...new Set(folders)].toSorted().map((folder) => notice(join(root, folder)));
  writeFileSync(
    join(root, 'dist', 'THIRD-PARTY-NOTICES.txt'),
    ['Kitty Board includes the following software.', ...notices].join(`\n\n${'='.repeat(80)}\n`),
  );
}

function notice(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json'));
  const texts = readdirSync(folder)
    .filter((file) => LICENCE_FILE.test(file))
    .map(read);
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}
