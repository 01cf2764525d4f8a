import assert from 'node:assert/strict';
import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { findInstalledCli } from '../../../src/workspace/cli/installed-cli.ts';
import { DiskFiles } from '../../../src/workspace/files/disk-files.ts';
import { readOrgPacks } from '../../../src/workspace/profiles/org-packs.ts';
import { writeFiles } from '../../support/folders.ts';

const SITE = 'lib/python3.13/site-packages';
const RECORD = `${SITE}/spec_kitty_cli-3.2.6rc3.dist-info/RECORD`;

describe('finding the installed CLI', () => {
  const find = (home, project) =>
    findInstalledCli({ project, env: { HOME: home, USERPROFILE: home, PATH: join(home, 'bin') } });

  it('follows a linked launcher', async function () {
    if (process.platform === 'win32') this.skip();
    const home = writeFiles({ 'env/bin/spec-kitty': '', [`env/${RECORD}`]: '', 'bin/x': '' });
    chmodSync(join(home, 'env/bin/spec-kitty'), 0o755);
    symlinkSync(join(home, 'env/bin/spec-kitty'), join(home, 'bin/spec-kitty'));
    assert.deepEqual(await find(home), {
      launcher: join(home, 'bin/spec-kitty'),
      sitePackages: join(home, 'env', SITE),
    });
  });

  it('follows the #! line of a copied launcher', async function () {
    if (process.platform === 'win32') this.skip();
    const home = writeFiles({ [`my env/${RECORD}`]: '' });
    writeFiles({ 'bin/spec-kitty': `#!${home}/my env/bin/python3\n` }, home);
    chmodSync(join(home, 'bin/spec-kitty'), 0o755);
    assert.equal((await find(home)).sitePackages, join(home, 'my env', SITE));
  });

  it("finds what Debian's pip installed", async function () {
    if (process.platform === 'win32') this.skip();
    const home = writeFiles({ 'bin/spec-kitty': '', [RECORD.replace('site-', 'dist-')]: '' });
    chmodSync(join(home, 'bin/spec-kitty'), 0o755);
    assert.equal((await find(home)).sitePackages, join(home, 'lib/python3.13/dist-packages'));
  });

  it('looks where installers put it, and in a project only when given one', async () => {
    const uv = writeFiles({ [`.local/share/uv/tools/spec-kitty-cli/${RECORD}`]: '' });
    assert.equal(
      (await find(uv)).sitePackages,
      join(uv, '.local/share/uv/tools/spec-kitty-cli', SITE),
    );
    const project = writeFiles({ [`.venv/${RECORD}`]: '' });
    assert.equal((await find(project, project)).sitePackages, join(project, '.venv', SITE));
    assert.equal((await find(project)).sitePackages, undefined);
  });
});

describe('org packs', () => {
  const read = (project, options) => readOrgPacks((root) => new DiskFiles(root), project, options);
  const declaring = (config) => writeFiles({ '.kittify/config.yaml': config, 'one/sub/x': '' });

  for (const config of [
    'doctrine: {org: {packs: [{name: a, local_path: one, subdir: sub}]}}',
    'doctrine: {org: {local_path: one/sub}}',
    'organisation_packs: [{name: a, path: ./one/sub}]',
  ]) {
    it(`reads ${config}`, () => {
      const project = declaring(config);
      const roots = [join(project, 'one/sub')];
      assert.deepEqual(read(project, { trusted: false }), { roots, problems: [] });
    });
  }

  it('leaves the project only when it is trusted', () => {
    const home = writeFiles({ 'a/x': '', 'b/x': '', 'c/x': '' });
    const paths = ['~/a', '${PACKS}/b', 'link'].map((path) => `  - path: ${path}\n`);
    const project = declaring(`organisation_packs:\n${paths.join('')}`);
    symlinkSync(join(home, 'c'), join(project, 'link'), 'junction');
    const env = { HOME: home, USERPROFILE: home, PACKS: home };
    assert.deepEqual(read(project, { trusted: true, env }).roots, [
      join(home, 'a'),
      join(home, 'b'),
      join(project, 'link'),
    ]);
    const { roots, problems } = read(project, { trusted: false, env });
    assert.deepEqual([roots, problems.map(({ line }) => line)], [[], [2, 3, 4]]);
  });

  it('drops a missing pack and a subdir that leaves its pack', () => {
    const project = declaring('organisation_packs: [{path: gone}, {path: one/sub, subdir: ..}]');
    const { roots, problems } = read(project, { trusted: true });
    assert.deepEqual(roots, []);
    assert.match(problems[0].message, /"gone" was not found/);
    assert.match(problems[1].message, /subdir outside/);
  });
});
