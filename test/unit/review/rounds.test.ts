import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { composeFeedback, relocate } from '../../../src/core/review/feedback.ts';
import { isOutOfBounds, ownershipOf } from '../../../src/core/review/ownership.ts';
import { isReadyToLand, nextToReview } from '../../../src/core/review/rounds.ts';
import { readBrief } from '../../../src/workspace/review/brief.ts';
import { Drafts } from '../../../src/workspace/review/drafts.ts';
import { MovedApprovals } from '../../../src/workspace/review/moved-approvals.ts';
import { findWorktree } from '../../../src/workspace/review/worktree.ts';
import { git, temporaryFolder, writeFiles } from '../../support/folders.ts';
import { commitAll, FOLDER, makeProject, MISSION } from '../../support/projects.ts';
import { openStore } from '../../support/stores.ts';
import { laneStory } from './support.ts';

const comment = {
  id: '1',
  path: 'src/a.js',
  side: 'after',
  blob: 'b',
  startLine: 2,
  endLine: 3,
  quote: 'one\ntwo',
  text: 'Why?',
};

describe('review drafts', () => {
  const ref = { project: '/birds', mission: 'count', workPackage: 'WP01' };
  // As the first release wrote it. Every later one must find and open this file as it stands.
  const NAME = '25e2451cc7d8b09a83a85e7169894c02.json';
  const STORED = `{
  "version": 1,
  "summary": "Nearly there",
  "comments": [
    { "id": "1", "path": "src/a.js", "side": "after", "blob": "b", "startLine": 2, "endLine": 3, "quote": "one\\ntwo", "text": "Why?" }
  ],
  "sent": [],
  "viewed": ["b src/a.js"],
  "seenCommit": "c2",
  "reviewedCommit": "c1",
  "project": "/birds",
  "mission": "count",
  "workPackage": "WP01"
}`;

  const open = (text) => {
    const folder = writeFiles({ [NAME]: text });
    const drafts = new Drafts(folder);
    const failures = [];
    drafts.onDidFail((message) => failures.push(message));
    return { folder, drafts, failures, stored: () => readFileSync(join(folder, NAME), 'utf8') };
  };

  it('opens version 1, and writes it back with keys that it does not know', () => {
    const { drafts, stored } = open(`\uFEFF${STORED.replace('{', '{"later": true,')}`);
    assert.equal(basename(drafts.pathOf(ref)), NAME);
    assert.deepEqual(drafts.get(ref), { ...JSON.parse(STORED), later: true });
    drafts.update(ref, () => ({ summary: 'Done' }));
    assert.deepEqual(JSON.parse(stored()), { ...JSON.parse(STORED), later: true, summary: 'Done' });
  });

  it('leaves a newer or damaged form as it is, says so once, and keeps new notes in memory', () => {
    for (const text of [STORED.replace('1', '2'), STORED.slice(0, 90)]) {
      const { drafts, failures, stored } = open(text);
      drafts.update(ref, () => ({ summary: 'New' }));
      drafts.update(ref, () => ({ comments: [comment] }));
      assert.equal(stored(), text);
      assert.equal(drafts.get(ref).summary, 'New');
      assert.equal(failures.length, 1);
      assert.match(failures[0], /newer Kitty Board/);
    }
  });

  it("makes its folder, and keeps another window's changes", () => {
    const folder = join(temporaryFolder(), 'not/yet');
    const [one, other] = [new Drafts(folder), new Drafts(folder)];
    one.update(ref, () => ({ summary: 'One' }));
    other.update(ref, () => ({ comments: [comment] }));
    one.update(ref, () => ({ viewed: ['x'] }));
    assert.partialDeepStrictEqual(other.get(ref), {
      summary: 'One',
      comments: [comment],
      viewed: ['x'],
    });
  });
});

describe('feedback', () => {
  it('quotes code in a fence that it cannot close, and gives ranges only for new code', () => {
    const old = {
      ...comment,
      path: 'README.md',
      side: 'before',
      endLine: 2,
      quote: '```sh',
      text: 'Keep this.',
    };
    assert.deepEqual(composeFeedback(' Close. ', [comment, old]), {
      text: 'Close.\n\n## `README.md:2` (before the change)\n\n````md\n```sh\n````\n\nKeep this.\n\n## `src/a.js:2-3`\n\n```js\none\ntwo\n```\n\nWhy?',
      affectedFiles: [{ path: 'README.md' }, { path: 'src/a.js', lineRange: '2-3' }],
    });
  });

  it('follows its code to the nearest place that still has it', () => {
    assert.equal(
      relocate({ ...comment, startLine: 5 }, 'one\r\ntwo\r\nx\r\none\r\nx\r\none\r\ntwo'),
      6,
    );
    assert.equal(relocate(comment, 'one\nthree'), undefined);
  });

  it('is listed, newest first, with subtasks and requirements', async () => {
    const { root, ref } = makeProject({
      frontmatter: { WP01: 'subtasks: [T001]\nrequirement_refs: [fr-001, FR-009]\n' },
      files: {
        [`${FOLDER}/spec.md`]: '\uFEFF# Spec\r\n\r\n- **FR-001**: Count each bird once.\r\n',
        [`${FOLDER}/tasks.md`]: '## WP01\n- [ ] T001 Buy binoculars\n',
        [`${FOLDER}/tasks/WP01-survey/review-cycle-2.md`]: '---\ncycle_number: 2\n---\n\nToo few.',
        [`${FOLDER}/tasks/WP01-survey/review-cycle-10.md`]: 'Too many.',
      },
    });
    const store = await openStore(root);
    const brief = await readBrief(store, store.mission(ref()), store.workPackage(ref()));
    assert.deepEqual(
      Object.values(brief)
        .flat()
        .map(({ name, text }) => `${name}: ${text}`),
      [
        'T001: Buy binoculars',
        'FR-001: Count each bird once.',
        'FR-009: Not found in spec.md',
        'Round 10: Too many.',
        'Round 2: Too few.',
      ],
    );
  });
});

describe('after a verdict', () => {
  for (const stamps of [true, false]) {
    it(`marks an approval ${stamps ? 'with' : 'without'} a stamp only when its own work moves`, async () => {
      const story = laneStory({ lanes: { a: ['WP01', 'WP02'] }, stamps });
      story.start('WP01');
      story.commit('a', { 'one.js': '1' });
      story.move('WP01', 'for_review', 'in_review', 'approved');
      const store = await openStore(story.root);
      const moved = new MovedApprovals(store, assert.ifError);
      const isMarked = async () => {
        await store.refresh();
        await moved.settled();
        return moved.has(store.workPackage(story.ref()));
      };
      assert.equal(await isMarked(), false);
      commitAll(story.root);
      story.inLane('a', 'merge', '--no-edit', 'birds');
      story.start('WP02');
      story.commit('a', { 'two.js': '2' });
      assert.equal(await isMarked(), false);
      story.commit('a', { 'one.js': '3' }, 'fix(WP01): second thoughts');
      assert.equal(await isMarked(), true);
      moved.dispose();
    });
  }

  it('finds the next review, and knows when everything is approved', async () => {
    const missionOf = async (lanes) => (await openStore(makeProject({ lanes }).root)).missions()[0];
    const waiting = await missionOf({ WP01: 'in_review', WP03: 'for_review', WP02: 'for_review' });
    const ready = await missionOf({ WP01: 'done', WP02: 'approved' });
    const next = (days) =>
      nextToReview(ready, [ready, waiting], waiting.lastActivity + days * 86_400_000)?.id;
    assert.deepEqual([13, 15].map(next), ['WP03', undefined]);
    assert.deepEqual([waiting, ready].map(isReadyToLand), [false, true]);
  });
});

describe('ownership', () => {
  it("names a file's active owner, and who trespasses in a worktree", async () => {
    const { root, ref } = makeProject({
      lanes: { WP01: 'in_progress', WP02: 'planned', WP03: 'done' },
      frontmatter: { WP01: 'owned_files: [src/*.py]\n', WP02: 'owned_files: [docs/**]\n' },
    });
    const store = await openStore(root);
    const ids = (path, prefix) =>
      Object.values(ownershipOf(store.missions(), path, prefix)).map((group) =>
        group.map(({ id }) => id),
      );
    assert.deepEqual(ids('src/deep/a.py'), [['WP01'], []]);
    assert.deepEqual(ids('docs/a.md'), [[], []]);
    assert.deepEqual(ids(`.worktrees/${MISSION}-lane-a/src/a.py`), [['WP01'], []]);
    assert.deepEqual(ids(`.worktrees/${MISSION}-lane-a/docs/a.md`), [['WP02'], ['WP01']]);
    assert.deepEqual(ids(`.worktrees/${MISSION}-lane-a/app/docs/a.md`, 'app'), [
      ['WP02'],
      ['WP01'],
    ]);
    assert.deepEqual(
      ['WP01', 'WP03'].map((id) => isOutOfBounds(store.workPackage(ref(id)), 'x')),
      [true, false],
    );
  });

  it('finds a worktree, and restores one that was removed', async () => {
    const story = laneStory({ lanes: { a: ['WP01'], b: ['WP02'] } });
    story.start('WP01');
    story.commit('a', { 'one.js': '1' });
    const store = await openStore(story.root);
    const find = (id) => findWorktree(store.projects[0], store.workPackage(story.ref(id)));
    assert.deepEqual(await find('WP01'), { path: story.worktree() });
    assert.equal(await find('WP02'), undefined);
    git(story.root, 'worktree', 'remove', story.worktree());
    await (await find('WP01')).restore();
    assert.equal(readFileSync(join(story.worktree(), 'one.js'), 'utf8'), '1');
  });
});
