import assert from 'node:assert/strict';
import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const root = join(import.meta.dirname, '../..');
const read = (path) => readFileSync(join(root, path), 'utf8');
const { commands, menus, configuration } = JSON.parse(read('package.json')).contributes;
const pages = ['README.md', ...globSync('docs/*.md', { cwd: root })];

describe('the manual', () => {
  const [commandsPart, settingsPart] = read('docs/commands.md').split('## Settings');
  const rowsOf = (text) =>
    [...text.matchAll(/^\| `(kittyBoard\.\w+)` +\| (.*?) +\|/gm)].map(([, id, cell]) => [id, cell]);

  it('lists exactly the commands of the palette, under their titles', () => {
    const hidden = menus.commandPalette
      .filter(({ when }) => when === 'false')
      .map(({ command }) => command);
    const offered = commands.filter(({ command }) => !hidden.includes(command));
    assert.deepEqual(
      new Map(rowsOf(commandsPart)),
      new Map(offered.map(({ command, title }) => [command, title.replace('…', '')])),
    );
  });

  it('lists exactly the settings', () => {
    assert.deepEqual(
      new Set(rowsOf(settingsPart).map(([id]) => id)),
      new Set(Object.keys(configuration.properties)),
    );
  });

  it('links only to files that exist', () => {
    const links = pages.flatMap((page) =>
      [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) =>
        join(dirname(page), target),
      ),
    );
    assert.deepEqual(
      links.filter((path) => !existsSync(join(root, path))),
      [],
    );
  });
});
