import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './paths.ts';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;

/** The licences of the packages that these bundled files come from. */
export function thirdPartyNotices(bundledFiles: string[]): string {
  const folders = new Set(bundledFiles.flatMap((file) => PACKAGE_FOLDER.exec(file) ?? []));
  const notices = [...folders].toSorted().map((folder) => notice(join(root, folder)));
  return ['Kitty Board includes the following software.', ...notices].join(
    `\n\n${'='.repeat(80)}\n`,
  );
}

function notice(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json'));
  const texts = readdirSync(folder)
    .filter((file) => LICENCE_FILE.test(file))
    .map(read);
  if (texts.length === 0) throw new Error(`${name} is bundled, but has no licence file to ship.`);
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}
