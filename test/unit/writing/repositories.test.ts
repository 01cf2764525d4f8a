import assert from 'node:assert/strict';
import { appendFileSync, chmodSync, cpSync, existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../../support/eventually.ts';
import { git, temporaryFolder, writeFiles } from '../../support/folders.ts';
import {
  BRANCH,
  commitAll,
  FOLDER,
  makeProject,
  MISSION,
  rowsUpTo,
  transition,
} from '../../support/projects.ts';
import { openStore, snapshotAt } from '../../support/stores.ts';
import { openProject, withWriter } from '../../support/writers.ts';

const LOG = `${FOLDER}/status.events.jsonl`;

function failingHook(root, name) {
  const hook = join(
    writeFiles({ [`.git/hooks/${name}`]: '#!/bin/sh\nexit 2\n' }, root),
    '.git/hooks',
    name,
  );
  chmodSync(hook, 0o755);
  return () => rmSync(hook);
}

describe('repositories in an awkward state', () => {
  it('a copied project never commits into the original', async () => {
    const original = makeProject({ coordinated: true });
    const root = join(temporaryFolder(), 'copy');
    cpSync(original.root, root, { recursive: true });
    const { act } = await withWriter({ root, ref: () => ({ ...original.ref(), project: root }) });
    assert.match((await act('claim')).reason, /not linked to this repository/);
    assert.equal(git(original.checkout, 'log', '-1', '--format=%s'), 'Plan');
  });

  it('a lane that is mid-rebase or on another branch cannot be submitted', async () => {
    const { accepted, refused, root, worktree } = await openProject();
    await accepted('start');
    commitAll(writeFiles({ 'README.md': 'Owls' }, worktree()));
    commitAll(writeFiles({ 'README.md': 'Larks' }, root));
    assert.throws(() => git(worktree(), 'rebase', 'birds'));
    await refused('submit', {}, /middle of a rebase/);
    git(worktree(), 'rebase', '--abort');
    git(worktree(), 'switch', '--quiet', '--create', 'fix');
    await refused('submit', {}, /is not on kitty/);
  });

  it('a failing checkout hook leaves no half-made lane', async () => {
    const { refused, root, worktree } = await openProject();
    failingHook(root, 'post-checkout');
    await refused('start', {}, /could not be made/);
    assert.deepEqual(
      [existsSync(worktree()), git(root, 'branch', '--list', '*lane-a')],
      [false, ''],
    );
  });

  it('a failed commit leaves the index alone, and the next takes its feedback along', async () => {
    const { accepted, root } = await openProject({ lanes: { WP01: 'approved' } });
    const removeHook = failingHook(root, 'pre-commit');
    const index = git(root, 'ls-files', '--stage');
    await accepted('requestChanges', { text: 'No' });
    assert.equal(git(root, 'ls-files', '--stage'), index);
    removeHook();
    await accepted('claim');
    assert.equal(git(root, 'status', '--porcelain'), '');
  });

  it('files that git ignores are left out of the commit', async () => {
    const partly = await openProject({ files: { '.gitignore': 'status.json\n' } });
    await partly.accepted('claim');
    assert.deepEqual([git(partly.root, 'status', '--porcelain'), partly.notices], ['', []]);
    const wholly = await openProject({ files: { '.gitignore': 'kitty-specs\n' } });
    await wholly.accepted('claim');
    assert.match(wholly.notices[0].message, /git ignores the status log/);
  });

  it('an emptied coordination worktree is restored', async () => {
    const { act, checkout } = await openProject({ coordinated: true });
    rmSync(checkout, { recursive: true });
    mkdirSync(checkout);
    assert.deepEqual(await act('claim'), { ok: true, lane: 'claimed' });
  });

  it('reopening a finished mission stamps the lane', async () => {
    const { accepted, root } = await openProject({ version: '4.0.0', lanes: { WP01: 'done' } });
    git(root, 'branch', `${BRANCH}-lane-a`);
    const [row] = await accepted('force', { lane: 'approved', text: 'Not merged after all' });
    assert.equal(row.policy_metadata.lane_head, git(root, 'rev-parse', `${BRANCH}-lane-a`));
  });

  it('a mission with no target branch lands on the primary one', async () => {
    const { accepted, root } = await openProject({
      lanes: { WP01: 'approved' },
      meta: { target_branch: undefined },
    });
    for (const name of ['master', `${BRANCH}-lane-a`]) git(root, 'branch', name);
    assert.equal((await accepted('markDone'))[0].to_lane, 'done');
  });

  it('a coordination worktree without its mission is not shown', async () => {
    const { root } = makeProject({ coordinated: true, version: '4.0.0' });
    rmSync(join(root, 'kitty-specs'), { recursive: true });
    assert.deepEqual((await snapshotAt(root)).missions, {});
  });

  it('a mission on a branch is told from an older namesake, and followed into a worktree', async () => {
    const { root, ref } = makeProject({ version: '4.0.0', meta: { topology_source: 'default' } });
    git(root, 'branch', BRANCH);
    git(root, 'rm', '-r', '--quiet', 'kitty-specs');
    commitAll(writeFiles({ 'kitty-specs/001-bird-count/meta.json': '{}' }, root));
    const worktree = join(root, '.worktrees/spare');
    git(root, 'worktree', 'add', '--quiet', worktree);
    const store = await openStore(root);
    assert.deepEqual([...store.projects[0].missions.keys()], ['001-bird-count', MISSION]);
    git(worktree, 'switch', '--quiet', BRANCH);
    appendFileSync(join(worktree, LOG), transition('WP01', 'planned', 'claimed'));
    await eventually(() => assert.equal(store.workPackage(ref()).lane, 'claimed'));
  });
});

describe('the holder after a person blocks and unblocks', () => {
  const claim = { actor: 'implement-command', policy_metadata: { agent: 'claude' } };
  const cases = {
    'implement-command': [
      rowsUpTo('WP01', 'planned') + transition('WP01', 'planned', 'claimed', claim),
      'claude',
    ],
    gemini: [
      rowsUpTo('WP01', 'for_review') +
        transition('WP01', 'for_review', 'in_progress', { actor: 'gemini', force: true }),
      'gemini',
    ],
  };
  for (const [holder, [log, agent]] of Object.entries(cases)) {
    it(`is still ${holder}`, async () => {
      const { accepted, workPackage } = await openProject({
        withGit: false,
        files: { [LOG]: log },
      });
      await accepted('block', { text: 'Fog' });
      await accepted('unblock');
      assert.partialDeepStrictEqual(workPackage().slots, { actor: holder, agent });
    });
  }

  it('is another model of the same tool when that is chosen', async () => {
    const { accepted, workPackage } = await openProject({ withGit: false });
    await accepted('claim', { actor: 'claude:sonnet' });
    await accepted('start', { actor: 'claude:opus' });
    assert.equal(workPackage().assignment.model, 'opus');
  });
});
