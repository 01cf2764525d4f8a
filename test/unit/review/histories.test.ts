// Lanes whose history is not a straight line of their own commits.
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describeMode } from '../../../src/core/review/changes.ts';
import { readChanges } from '../../../src/workspace/review/read-changes.ts';
import { git, temporaryFolder, writeFiles } from '../../support/folders.ts';
import { commitAll, FOLDER, makeProject } from '../../support/projects.ts';
import { openStore } from '../../support/stores.ts';
import { BIRDS, branchOf, kinds, laneStory } from './support.ts';

describe('the changes of a lane that merged its dependency', () => {
  let story, since;
  beforeEach(() => {
    story = laneStory({
      lanes: { a: ['WP01'], b: ['WP02'] },
      needs: { b: ['a'] },
      files: { 'birds.txt': BIRDS },
    });
    story.start('WP01');
    story.start('WP02');
    since = { commit: story.commit('b', { 'birds.txt': BIRDS.replace('jay', 'kite') }) };
  });
  const beginMerge = () => story.inLane('b', 'merge', '--no-commit', branchOf('a'));

  it('are nothing new when git joined both sides by itself', async () => {
    story.commit('a', { 'birds.txt': BIRDS.replace('auk', 'avocet') });
    story.inLane('b', 'merge', '--no-edit', branchOf('a'));
    assert.deepEqual(await story.lines('WP02'), [['-jay', '+kite']]);
    assert.deepEqual(await story.paths('WP02', { since }), []);
  });

  it('hold a conflict that was resolved by hand, also as news', async () => {
    story.commit('a', { 'birds.txt': BIRDS.replace('jay', 'lark') });
    assert.throws(beginMerge);
    story.commit('b', { 'birds.txt': BIRDS.replace('jay', 'magpie') });
    assert.deepEqual(await story.lines('WP02'), [['-lark', '+magpie']]);
    assert.deepEqual(await story.lines('WP02', { since }), [['-kite', '+magpie']]);
    assert.match((await story.changes('WP02', { since })).note, /by hand.*birds\.txt/);
  });

  it('lose what a conflict dropped, and gain what it undid of the dependency', async () => {
    story.commit('b', { 'both.js': 'ours\n' });
    story.commit('a', { 'birds.txt': BIRDS.replace('jay', 'lark'), 'both.js': 'theirs\n' });
    assert.throws(beginMerge);
    story.commit('b', { 'birds.txt': BIRDS.replace('jay', 'lark'), 'both.js': 'ours\n' });
    assert.deepEqual(await story.lines('WP02'), [['-theirs', '+ours']]);
  });

  it("hold what the merge itself did to the dependency's files", async () => {
    story.commit('a', { 'store.js': 'one\n', 'dropped.js': 'two\n' });
    beginMerge();
    story.commit('b', { 'store.js': 'three\n', 'dropped.js': null });
    const changes = await story.changes('WP02', { since });
    assert.deepEqual(kinds(changes), ['Deleted dropped.js', 'Modified store.js']);
  });

  it('follow a file that the dependency renamed', async () => {
    story.commit('a', { 'birds.txt': null, 'fowl.txt': BIRDS });
    story.inLane('b', 'merge', '--no-edit', branchOf('a'));
    assert.deepEqual(kinds(await story.changes('WP02')), ['Modified fowl.txt']);
    assert.deepEqual(await story.lines('WP02'), [['-jay', '+kite']]);
  });

  it('leave out a squash merge, before and after a true one', async () => {
    story.commit('a', { 'store.js': 'one\n', 'other.js': 'one\n' }, 'Add the store');
    story.inLane('b', 'merge', '--squash', branchOf('a'));
    story.commit('b', {}, 'Bring in the store');
    assert.deepEqual(await story.paths('WP02'), ['birds.txt']);
    story.inLane('b', 'merge', '--no-edit', branchOf('a'));
    story.commit('b', { 'store.js': 'two\n' });
    assert.deepEqual(await story.lines('WP02'), [
      ['-jay', '+kite'],
      ['-one', '+two'],
    ]);
  });
});

describe('the changes of a lane whose upstream was rewritten', () => {
  it('leave out a dependency that squashed its commits', async () => {
    const story = laneStory({
      lanes: { a: ['WP01'], b: ['WP02'] },
      needs: { b: ['a'] },
      owns: { WP01: ['store.js'] },
    });
    story.start('WP01');
    story.commit('a', { 'store.js': 'one' }, 'Begin the store');
    story.commit('a', { 'store.js': 'two' }, 'Go on');
    story.start('WP02', 'a');
    story.commit('b', { 'print.js': 'one' });
    story.inLane('a', 'reset', '--soft', 'HEAD~2');
    story.commit('a', { 'store.js': 'three' }, 'Add the store');
    assert.deepEqual(await story.paths('WP02'), ['print.js']);
  });

  it('leave out a target that was merged in and then amended', async () => {
    const story = laneStory({ lanes: { a: ['WP01'] } });
    story.start('WP01');
    story.commit('a', { 'count.js': 'one' });
    commitAll(writeFiles({ 'upstream.js': 'one' }, story.root));
    story.inLane('a', 'merge', '--no-edit', 'birds');
    git(story.root, 'commit', '--amend', '--message', 'Reworded');
    assert.deepEqual(await story.paths('WP01'), ['count.js']);
  });
});

describe('the changes of a lane that goes on after it was merged', () => {
  it('are not taken for an undoing of the approved work', async () => {
    const story = laneStory({ lanes: { a: ['WP01', 'WP02'] } });
    story.start('WP01');
    const since = { commit: story.commit('a', { 'one.js': '1' }) };
    story.move('WP01', 'for_review', 'in_review', 'approved');
    commitAll(story.root);
    git(story.root, 'merge', '--no-edit', branchOf('a'));
    story.start('WP02');
    story.commit('a', { 'two.js': '2' });
    assert.deepEqual(await story.paths('WP01', { since }), []);
  });
});

describe('the changes of lanes that depend on each other', () => {
  for (const [merge, stamps] of [
    ['--ff', false],
    ['--no-ff', true],
  ]) {
    it(`are each work package's own after merges with ${merge}`, async () => {
      const story = laneStory({
        lanes: { a: ['WP01', 'WP03'], b: ['WP02'] },
        needs: { a: ['b'], b: ['a'] },
        stamps,
      });
      const approve = (id) => story.move(id, 'for_review', 'in_review', 'approved');
      story.start('WP01');
      story.commit('a', { 'one.js': '1' });
      approve('WP01');
      story.start('WP02');
      story.inLane('b', 'merge', merge, '--no-edit', branchOf('a'));
      story.commit('b', { 'two.js': '2' });
      approve('WP02');
      story.inLane('a', 'merge', '--no-edit', branchOf('b'));
      story.start('WP03');
      story.commit('a', { 'three.js': '3' });
      assert.deepEqual(await story.paths('WP01'), ['one.js']);
      assert.deepEqual(await story.paths('WP02'), ['two.js']);
      assert.deepEqual(await story.paths('WP03'), ['three.js']);
    });
  }
});

describe('the changes to files that trade places', () => {
  let story;
  beforeEach(() => {
    story = laneStory({ lanes: { a: ['WP01'] }, files: { 'birds.txt': BIRDS, 'old.txt': 'Dodo' } });
    story.start('WP01');
  });

  it('list a file once when it was set aside, written anew and its copy removed', async () => {
    story.commit('a', { 'birds.txt': null, 'birds.bak': BIRDS });
    story.commit('a', { 'birds.txt': 'kite\n' });
    story.commit('a', { 'birds.bak': null });
    assert.deepEqual(kinds(await story.changes('WP01')), ['Modified birds.txt']);
  });

  it('list a file once when another was renamed to take its place', async () => {
    story.commit('a', { 'old.txt': null });
    story.commit('a', { 'birds.txt': null, 'old.txt': BIRDS });
    assert.deepEqual(kinds(await story.changes('WP01')), ['Deleted birds.txt', 'Modified old.txt']);
  });

  it('list an uncommitted folder in the place of a file, and a file that left the index', async () => {
    rmSync(join(story.worktree(), 'old.txt'));
    writeFiles({ 'old.txt/new.txt': 'Moa' }, story.worktree());
    story.inLane('a', 'rm', '--cached', 'birds.txt');
    assert.deepEqual(kinds(await story.changes('WP01')), [
      'Modified birds.txt',
      'Deleted old.txt',
      'Added old.txt/new.txt',
    ]);
  });
});

describe('the changes that are not text', () => {
  it('hold a mode, a symbolic link, and a submodule that git is told to ignore', async () => {
    const modules = '[submodule "maps"]\npath = maps\nurl = ../maps\nignore = all\n';
    const story = laneStory({
      lanes: { a: ['WP01'] },
      files: { '.gitmodules': modules, 'run.sh': 'count' },
    });
    story.start('WP01');
    const [commit, blob] = story.inLane('a', 'rev-parse', 'HEAD', 'HEAD:run.sh').split('\n');
    for (const entry of [`100755,${blob},run.sh`, `120000,${blob},link`, `160000,${commit},maps`]) {
      story.inLane('a', 'update-index', '--add', '--cacheinfo', entry);
    }
    story.inLane('a', 'commit', '--message', 'Work');
    story.move('WP01', 'for_review');
    const changes = await story.changes('WP01');
    assert.deepEqual(kinds(changes), ['Added link', 'Added maps', 'Modified run.sh']);
    assert.deepEqual(changes.files.map(describeMode), [
      'symbolic link',
      'submodule',
      'now executable',
    ]);
  });
});

describe('the changes of a project in a subfolder of its repository', () => {
  it("have paths from the project's root, committed or not", async () => {
    const top = temporaryFolder();
    const { root, ref, worktree } = makeProject({
      root: join(top, 'app'),
      withGit: false,
      lanes: { WP01: 'in_progress' },
    });
    git(top, 'init', '--initial-branch=birds');
    git(top, 'config', 'user.name', 'maintainer');
    git(top, 'config', 'user.email', 'maintainer@example.com');
    git(top, 'config', 'commit.gpgSign', 'false');
    commitAll(top);
    git(top, 'worktree', 'add', '-b', branchOf('a'), worktree());
    commitAll(
      writeFiles({ 'app/a.js': '1', [`app/${FOLDER}/b.md`]: '2', 'c.js': '3' }, worktree()),
    );
    writeFiles({ 'app/d.js': '4' }, worktree());
    const changes = await readChanges(await openStore(root), ref());
    assert.deepEqual(kinds(changes), ['Added ../c.js', 'Added a.js', 'Added d.js']);
  });
});
