import assert from 'node:assert/strict';
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { allowedTargets } from '../../src/core/lanes/lane-states.ts';
import { snapshotOf } from '../../src/core/projects/snapshot.ts';
import { createDemoProject } from '../../src/workspace/demo/demo-project.ts';
import { Store } from '../../src/workspace/store/store.ts';
import { git, temporaryFolder, writeFiles } from '../support/folders.ts';

const BUSY = 'multi-currency-01MBGQ7H';

/** Makes the demo for someone whose global git configuration is this text. */
async function demoWithGitConfig(config) {
  const root = temporaryFolder();
  const saved = { ...process.env };
  const settings = {
    GIT_CONFIG_GLOBAL: join(writeFiles({ config }), 'config'),
    GIT_CONFIG_NOSYSTEM: '1',
  };
  Object.assign(process.env, settings);
  try {
    await createDemoProject(root);
  } finally {
    for (const name of Object.keys(settings)) delete process.env[name];
    Object.assign(process.env, saved);
  }
  return root;
}

describe('the demo project', () => {
  const store = new Store();
  let root, project, rows;

  before(async () => {
    root = await demoWithGitConfig('');
    store.open([root], { isTrusted: true });
    await store.ready();
    project = snapshotOf(store.project(root));
    const log = `.worktrees/${BUSY}-coord/kitty-specs/${BUSY}/status.events.jsonl`;
    const lines = readFileSync(join(root, log), 'utf8').trim().split('\n');
    rows = lines.map((line) => JSON.parse(line));
  });
  after(() => store.dispose());

  const lanesOf = (mission) =>
    Object.values(project.missions[mission].workPackages).map(({ lane }) => lane);

  it('reads with no problems', () => {
    assert.deepEqual(project.problems, []);
  });

  it('has a busy, a small and a finished mission', () => {
    assert.equal(Object.keys(project.missions).length, 3);
    assert.equal(new Set(lanesOf(BUSY)).size, 9);
    assert.deepEqual(lanesOf('csv-export-01MBK9D4'), [
      'approved',
      'in_progress',
      'planned',
      'genesis',
    ]);
    assert.deepEqual(lanesOf('fair-splits-01MBEW2K'), ['done', 'done', 'done']);
  });

  it('tells only of moves that the lanes allow, none of them in the future', () => {
    const moves = store.missions().flatMap(({ log }) => log.transitions);
    assert.ok(moves.length > 50);
    for (const { from, to, at } of moves) {
      assert.ok(allowedTargets(from).includes(to), `${from} to ${to}`);
      assert.ok(Date.parse(at) < Date.now(), at);
    }
  });

  it('stamps rows with commits that are no newer than the row', () => {
    const stamped = rows.filter((row) => row.policy_metadata?.lane_head);
    assert.ok(stamped.length > 30);
    for (const { at, policy_metadata } of stamped) {
      const committed = git(root, 'log', '-1', '--format=%cI', policy_metadata.lane_head);
      assert.ok(Date.parse(committed) <= Date.parse(at), at);
    }
  });

  it('has work to review that strays outside its own files', () => {
    const stamps = rows
      .filter((row) => row.wp_id === 'WP05')
      .flatMap((row) => row.policy_metadata?.lane_head ?? []);
    assert.equal(git(join(root, `.worktrees/${BUSY}-lane-e`), 'rev-parse', 'HEAD'), stamps.at(-1));
    assert.deepEqual(git(root, 'diff', '--name-only', stamps[0], stamps.at(-1)).split('\n'), [
      'src/balances/balances.test.ts',
      'src/balances/balances.ts',
      'src/balances/home-amount.ts',
      'src/trips/trip.ts',
    ]);
  });

  it('has the feedback that each rejection points to', () => {
    const rejections = rows.filter((row) => row.review_result?.verdict === 'changes_requested');
    assert.equal(rejections.length, 2);
    for (const { review_ref } of rejections) {
      const file = review_ref.replace(`review-cycle://${BUSY}`, `kitty-specs/${BUSY}/tasks`);
      assert.ok(existsSync(join(root, file)), file);
    }
  });

  it('gives git an identity when it has none', () => {
    assert.equal(git(root, 'config', '--local', 'user.name'), 'user');
  });

  it("keeps the user's identity, and is untouched by their hooks and settings", async () => {
    const refuse = '#!/bin/sh\nexit 1\n';
    const hooks = writeFiles({ 'post-checkout': refuse, 'reference-transaction': refuse });
    for (const hook of readdirSync(hooks)) chmodSync(join(hooks, hook), 0o755);
    const other = await demoWithGitConfig(`
      [user]
        name = someone
        email = someone@example.com
      [core]
        hooksPath = ${JSON.stringify(hooks)}
      [commit]
        gpgSign = true
    `);
    assert.doesNotMatch(git(other, 'config', '--local', '--list'), /^user\./m);
    assert.equal(git(other, 'branch', '--show-current'), 'feature/trips');
  });

  it('refuses a folder that is not empty, and leaves it as it was', async () => {
    const folder = writeFiles({ 'notes.md': 'Mine' });
    await assert.rejects(createDemoProject(folder), /is not empty/);
    assert.deepEqual(readdirSync(folder), ['notes.md']);
  });
});
