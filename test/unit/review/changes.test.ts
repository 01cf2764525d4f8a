import assert from 'node:assert/strict';
import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { viewedKey } from '../../../src/core/review/draft.ts';
import { Contents } from '../../../src/workspace/review/contents.ts';
import { readChanges } from '../../../src/workspace/review/read-changes.ts';
import { describeWithCorpus, restoreRecording } from '../../support/corpus.ts';
import { git, temporaryFolder, writeFiles } from '../../support/folders.ts';
import { commitAll, FOLDER, makeProject } from '../../support/projects.ts';
import { openStore } from '../../support/stores.ts';
import { BIRDS, branchOf, kinds, laneStory } from './support.ts';

describe('the changes of a work package', () => {
  it('tells added, deleted, renamed and binary files with odd names, and leaves out planning files', async () => {
    const story = laneStory({
      lanes: { a: ['WP01'] },
      files: { 'old name.txt': BIRDS, 'gone.txt': 'Dodo\n', 'same.txt': 'Same\n' },
    });
    story.start('WP01');
    const odd = ['-flag', 'a b#c%20[d].txt', 'уточка/鳥.txt'];
    if (process.platform !== 'win32') odd.push(':colon', 'line\nbreak "quoted"\t?*');
    story.commit('a', {
      'old name.txt': null,
      'new name.txt': BIRDS,
      'scratch.txt': 'x',
      'same.txt': 'Other\n',
    });
    story.commit('a', Object.fromEntries(odd.map((name, at) => [name, `Odd ${at}`])));
    story.commit('a', {
      'new name.txt': 'Rewritten\n',
      'gone.txt': null,
      'scratch.txt': null,
      'same.txt': 'Same\n',
      'photo.png': { base64: 'iVBORw0KGgoAAAAN' },
      [`${FOLDER}/notes.md`]: 'Planning',
    });
    const changes = await story.changes('WP01');
    assert.deepEqual(
      kinds(changes).toSorted(),
      [
        'Deleted gone.txt',
        'Renamed new name.txt',
        ...['photo.png', ...odd].map((name) => `Added ${name}`),
      ].toSorted(),
    );
    const contents = new Contents();
    const text = (path, side) =>
      contents.text(story.root, changes.files.find((file) => file.path === path)[side]);
    assert.equal(await text('new name.txt', 'before'), BIRDS);
    assert.equal(await text('уточка/鳥.txt', 'after'), 'Odd 2');
    assert.match(await text('photo.png', 'after'), /^Binary file \(12 bytes/);
  });

  it('includes uncommitted work only while it is in progress, and leaves the index alone', async () => {
    const story = laneStory({
      lanes: { a: ['WP01'] },
      files: { 'birds.txt': BIRDS, 'gone.txt': 'Dodo' },
    });
    story.start('WP01');
    story.commit('a', { 'count.js': 'one' });
    story.inLane('a', 'mv', 'birds.txt', 'all birds.txt');
    rmSync(join(story.worktree(), 'gone.txt'));
    writeFiles(
      { 'count.js': 'two', 'new/un tracked.js': '', '.spec-kitty/review-lock.json': '{}' },
      story.worktree(),
    );
    const index = story.inLane('a', 'rev-parse', '--git-path', 'index');
    const before = [readFileSync(index), statSync(index).mtimeMs];

    const changes = await story.changes('WP01');
    assert.deepEqual(kinds(changes), [
      'Renamed all birds.txt',
      'Added count.js',
      'Deleted gone.txt',
      'Added new/un tracked.js',
    ]);
    assert.equal(await new Contents().text(story.root, changes.files[1].after), 'two');
    assert.deepEqual([readFileSync(index), statSync(index).mtimeMs], before);

    writeFiles({ 'count.js': 'three' }, story.worktree());
    const keys = (await story.changes('WP01')).files.map(viewedKey);
    assert.deepEqual(
      changes.files.map((file) => keys.includes(viewedKey(file))),
      [true, false, true, true],
    );
    story.move('WP01', 'for_review');
    assert.deepEqual(await story.paths('WP01'), ['count.js']);
  });

  it('reads from the branch without a worktree, in a clone, and after the lane was merged', async () => {
    const story = laneStory({ lanes: { a: ['WP01'] } });
    story.start('WP01');
    story.commit('a', { 'count.js': 'one' });
    commitAll(story.root);
    rmSync(story.worktree(), { recursive: true });
    assert.deepEqual(await story.paths('WP01'), ['count.js']);
    const clone = temporaryFolder();
    git(clone, 'clone', story.root, '.');
    assert.deepEqual(await story.paths('WP01', {}, clone), ['count.js']);
    git(story.root, 'merge', '--no-edit', branchOf('a'));
    commitAll(writeFiles({ 'later.js': '' }, story.root));
    assert.deepEqual(await story.paths('WP01'), ['count.js']);
  });

  it('says so when the branch, the history, the lane or trust is missing', async () => {
    const story = laneStory({ lanes: { a: ['WP01'], b: ['WP02'] } });
    story.start('WP01');
    story.commit('a', { 'count.js': 'one' });
    commitAll(story.root);
    const shallow = temporaryFolder();
    git(shallow, 'clone', '--no-local', '--depth=1', '--no-single-branch', story.root, '.');
    assert.match(await story.paths('WP01', {}, shallow), /start of WP01's lane cannot be found/);
    const untrusted = await openStore(story.root, { isTrusted: false });
    assert.match((await readChanges(untrusted, story.ref())).unknown, /trust/);
    git(story.root, 'worktree', 'remove', story.worktree());
    git(story.root, 'branch', '-D', branchOf('a'));
    assert.match(await story.paths('WP01'), /lane-a, is not in this repository/);
    assert.deepEqual(await story.paths('WP02'), []);

    const { root, ref } = makeProject({
      lanes: { WP01: 'for_review' },
      files: { [`${FOLDER}/lanes.json`]: '{"lanes": []}' },
    });
    assert.match((await readChanges(await openStore(root), ref())).unknown, /no lane branch/);
  });

  describe('with dependencies', () => {
    let story;
    beforeEach(() => {
      story = laneStory({
        lanes: { a: ['WP01'], b: ['WP02'], c: ['WP03'] },
        needs: { b: ['a'] },
        files: { 'birds.txt': BIRDS },
      });
      story.start('WP01');
      story.commit('a', { 'store.js': 'one' }, 'Add the store');
      story.start('WP02', 'a');
      story.commit('b', { 'print.js': 'one' });
    });

    it('leaves out what was merged in later, even from the same file', async () => {
      story.commit('b', { 'print.js': null, 'birds.txt': BIRDS.replace('jay', 'kite') });
      story.commit('a', { 'store.js': 'two', 'birds.txt': BIRDS.replace('auk', 'avocet') });
      story.inLane('b', 'merge', '--no-edit', branchOf('a'));
      story.commit('b', {
        'birds.txt': BIRDS.replace('auk', 'avocet').replace('jay', 'kite\nlark'),
      });
      assert.deepEqual(await story.lines('WP02'), [['-jay', '+kite', '+lark']]);
      assert.deepEqual(await story.paths('WP01'), ['birds.txt', 'store.js']);
    });

    it('leaves out an undeclared lane and the target, but not a side branch or an edit made in a merge', async () => {
      story.start('WP03');
      story.commit('c', { 'scale.js': 'one' });
      story.inLane('b', 'merge', '-m', 'Catch up', branchOf('c'));
      story.inLane('b', 'switch', '-c', 'side');
      story.commit('b', { 'side.js': 'one' });
      story.inLane('b', 'switch', branchOf('b'));
      story.inLane('b', 'merge', '--no-ff', '--no-edit', 'side');
      commitAll(writeFiles({ 'upstream.js': 'one' }, story.root));
      story.inLane('b', 'merge', '--no-commit', 'birds');
      story.commit('b', { 'slipped-in.js': 'one' });
      assert.deepEqual(await story.paths('WP02'), ['print.js', 'side.js', 'slipped-in.js']);
    });

    it('leaves out a dependency that was amended or deleted since', async () => {
      writeFiles({ 'store.js': 'two' }, story.worktree());
      story.inLane('a', 'commit', '--amend', '--no-edit', '--all');
      assert.deepEqual(await story.paths('WP02'), ['print.js']);
      story.inLane('a', 'switch', '--detach');
      git(story.root, 'branch', '-D', branchOf('a'));
      assert.deepEqual(await story.paths('WP02'), ['print.js']);
    });

    it('leaves out a dependency that a rebase copied', async () => {
      commitAll(writeFiles({ 'upstream.js': 'one' }, story.root));
      story.inLane('b', 'rebase', 'birds');
      assert.deepEqual(await story.paths('WP02'), ['print.js']);
    });
  });

  describe('on a shared lane', () => {
    const lanes = { a: ['WP01', 'WP02'] };

    for (const [evidence, options] of Object.entries({
      times: {},
      stamps: { stamps: true, tick: 0 },
    })) {
      it(`follows rework by the rows' ${evidence}, and never shows a neighbour's lines`, async () => {
        const story = laneStory({ lanes, files: { 'birds.txt': BIRDS }, ...options });
        let birds = BIRDS;
        const change = (from, to) =>
          story.commit('a', { 'birds.txt': (birds = birds.replace(from, to)) });
        story.start('WP01');
        change('auk', 'avocet');
        story.move('WP01', 'for_review', 'in_review');
        story.start('WP02');
        const reviewed = change('jay', 'kite');
        story.move('WP02', 'for_review');
        story.move('WP01', 'in_progress');
        change('egret', 'eider');
        story.move('WP01', 'for_review');
        assert.deepEqual(await story.lines('WP01'), [
          ['-auk', '+avocet'],
          ['-egret', '+eider'],
        ]);
        assert.deepEqual(await story.lines('WP02'), [['-jay', '+kite']]);
        assert.deepEqual(await story.lines('WP01', { since: { commit: reviewed } }), [
          ['-egret', '+eider'],
        ]);
      });
    }

    it('goes by labels and owned files when both are at work, and otherwise says that it cannot tell', async () => {
      const story = laneStory({ lanes, owns: { WP01: ['one/*'], WP02: ['two/*'] } });
      story.start('WP01');
      story.start('WP02');
      story.commit('a', { 'one/deep/a.js': '1' });
      story.commit('a', { 'two/b.js': '2' });
      story.commit('a', { 'one/c.js': '3' }, 'fix(WP02): reach over');
      writeFiles({ 'one/draft.js': '' }, story.worktree());
      assert.deepEqual(await story.paths('WP01'), ['one/deep/a.js', 'one/draft.js']);
      assert.deepEqual(await story.paths('WP02'), ['one/c.js', 'two/b.js']);
      story.commit('a', { 'one/draft.js': null, 'neither.js': '4' }, 'Tidy up');
      assert.match(await story.paths('WP01'), /WP01 and WP02 share a lane.*"Tidy up"/);
      assert.equal((await story.paths('WP01', { isWholeLane: true })).length, 4);
    });
  });

  it('shows only the fix since a review, even when it was amended into the reviewed commit', async () => {
    const story = laneStory({ lanes: { a: ['WP01'] } });
    story.start('WP01');
    const since = { commit: story.commit('a', { 'birds.txt': BIRDS, 'count.js': 'one' }) };
    assert.deepEqual(await story.paths('WP01', { since }), []);
    story.commit('a', { 'birds.txt': BIRDS.replace('jay', 'kite') }, 'Work', '--amend');
    assert.deepEqual(await story.lines('WP01', { since }), [['-jay', '+kite']]);
    assert.match(await story.paths('WP01', { since: { commit: '--all' } }), /rewritten/);
  });
});

describeWithCorpus('the changes in repositories that the CLI drove', () => {
  for (const topology of ['coord', 'lanes', 'lanes_with_coord', 'single_branch']) {
    it(`are each work package's own in ${topology}`, async () => {
      const store = await openStore(restoreRecording(`${topology}-midflight`));
      const [{ ref }] = store.missions();
      const changes = (workPackage) => readChanges(store, { ...ref, workPackage });
      assert.deepEqual(kinds(await changes('WP04')), ['Added src/print/index.js']);
      assert.deepEqual(kinds(await changes('WP01')), ['Added src/store/index.js']);
      assert.deepEqual(kinds(await changes('WP02')), []);
    });
  }

  it('are not known once the mission is merged', async () => {
    const store = await openStore(restoreRecording('coord-merged'));
    const { unknown } = await readChanges(store, {
      ...store.missions()[0].ref,
      workPackage: 'WP04',
    });
    assert.match(unknown, /lane-d, is not in this repository/);
  });
});
