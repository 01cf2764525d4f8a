import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { actionInto, legalActions } from '../../../src/core/actions/offers.ts';
import { git, writeFiles } from '../../support/folders.ts';
import {
  annotation,
  BRANCH,
  commitAll,
  FOLDER,
  MISSION,
  rowsUpTo,
  transition,
} from '../../support/projects.ts';
import { openProject } from '../../support/writers.ts';

const LOG = `${FOLDER}/status.events.jsonl`;
const CYCLE = `${FOLDER}/tasks/WP01-survey/review-cycle-1.md`;
const POINTER = `review-cycle://${MISSION}/WP01-survey/review-cycle-1.md`;

const edges = (rows) =>
  rows.filter((row) => !row.kind).map((row) => `${row.from_lane}>${row.to_lane}`);

for (const coordinated of [false, true]) {
  describe(`a work package's life in a ${coordinated ? 'coordinated' : 'flat'} mission`, () => {
    it('goes from planned to done, through one rejection', async () => {
      const project = await openProject({
        coordinated,
        frontmatter: { WP01: 'subtasks: [T001]\n' },
      });
      const { accepted, refused, checkout, root } = project;
      await accepted('claim', { actor: 'claude' });
      await accepted('start');
      assert.equal(git(project.worktree(), 'branch', '--show-current'), `${BRANCH}-lane-a`);

      await refused('submit', {}, /open subtasks: T001/);
      await accepted('markSubtasks', { subtasks: { T001: true } });
      await refused('submit', {}, /no commits of its own/);
      writeFiles({ 'count.js': '1' }, project.worktree());
      await refused('submit', {}, /uncommitted changes: count.js/);
      const first = commitAll(project.worktree());
      assert.equal((await accepted('submit'))[0].policy_metadata.lane_head, first);

      await accepted('review');
      await accepted('requestChanges', { text: 'Owls are missing.' });
      assert.match(readFileSync(join(root, CYCLE), 'utf8'), /\n\nOwls are missing.\n$/);
      assert.match(git(checkout, 'show', `HEAD:${CYCLE}`), /Owls/);
      assert.deepEqual(project.workPackage().subtasks, [{ id: 'T001', done: false }]);

      assert.deepEqual(edges(await accepted('start')), ['planned>claimed', 'claimed>in_progress']);
      assert.equal(project.workPackage().slots.actor, 'claude');
      await accepted('markSubtasks', { subtasks: { T001: true } });
      const second = commitAll(writeFiles({ 'count.js': '2' }, project.worktree()));
      await accepted('submit');
      await refused('approve', { seenCommit: first }, /has moved since you looked/);
      const approval = await accepted('approve', { seenCommit: second });
      assert.deepEqual(edges(approval), ['for_review>in_review', 'in_review>approved']);
      assert.equal(approval[1].policy_metadata.lane_head, second);

      await refused('markDone', {}, /is not merged into birds/);
      await refused('markDone', { confirmed: true }, /Give a reason/);
      git(root, 'merge', '--quiet', '--strategy=ours', '--no-edit', second);
      await accepted('markDone');
      assert.equal(project.workPackage().lane, 'done');
      assert.equal(git(checkout, 'status', '--porcelain'), '');
      assert.equal(
        git(checkout, 'log', '-1', '--format=%s'),
        'chore(spec-kitty): status transition WP01',
      );
      assert.equal(
        JSON.parse(readFileSync(join(checkout, FOLDER, 'status.json'), 'utf8')).summary.done,
        1,
      );
      assert.deepEqual(project.notices, []);
    });
  });
}

describe('actions', () => {
  it('offers only what is legal', async () => {
    const { workPackage } = await openProject({
      withGit: false,
      lanes: { WP01: 'for_review', WP02: 'planned', WP03: 'done' },
      frontmatter: { WP02: 'dependencies: [WP01]\n' },
    });
    assert.deepEqual(legalActions(workPackage('WP01')), [
      'review',
      'approve',
      'requestChanges',
      'block',
      'cancel',
      'force',
    ]);
    assert.deepEqual(legalActions(workPackage('WP02')), ['block', 'cancel', 'force']);
    assert.deepEqual(legalActions(workPackage('WP03')), ['force']);
    assert.deepEqual(actionInto(workPackage('WP01'), 'in_progress'), { action: 'requestChanges' });
    assert.match(actionInto(workPackage('WP02'), 'claimed').whyNot, /waits for WP01/);
  });

  it("claims for git's user by default, in the CLI's encoding", async () => {
    const { accepted, log } = await openProject();
    const [move, note] = await accepted('claim');
    assert.partialDeepStrictEqual(move, {
      actor: 'maintainer',
      policy_metadata: { agent: 'maintainer' },
    });
    assert.deepEqual(note.delta, { agent: 'maintainer', role: 'implementer' });
    assert.match(move.at, /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}\+00:00$/);
    await accepted('block', { text: 'Größe 🦉' });
    assert.match(
      readFileSync(log, 'utf8'),
      /\n\{"actor": "maintainer", "at": .*"reason": "Gr\\u00f6\\u00dfe \\ud83e\\udd89", .*"wp_id": "WP01"\}\n$/,
    );
  });

  it('keeps the implementer as holder when a person starts, unblocks or sends back', async () => {
    const { accepted, workPackage } = await openProject({ withGit: false });
    const assertHeld = ([move]) => {
      assert.partialDeepStrictEqual(move, { actor: 'claude', to_lane: 'in_progress' });
      assert.match(move.reason, /\(by \S.*\)$/);
      assert.partialDeepStrictEqual(workPackage().slots, {
        agent: 'claude',
        role: 'implementer',
        agent_profile: 'node-norris',
      });
    };
    await accepted('claim', { actor: 'claude', profile: 'node-norris' });
    assertHeld(await accepted('start'));
    await accepted('block', { text: 'Fog' });
    assertHeld(await accepted('unblock'));
    await accepted('submit', { confirmed: true });
    await accepted('review', { actor: 'codex' });
    assert.equal(workPackage().slots.agent_profile, '__resolved_profile_absent__');
    const rows = await accepted('requestChanges', {
      actor: 'codex',
      lane: 'in_progress',
      text: 'Again',
    });
    assertHeld(rows);
    assert.deepEqual(rows[0].review_result, {
      reviewer: 'codex',
      verdict: 'changes_requested',
      reference: POINTER,
    });
    await accepted('block', { text: 'Rain' });
    assert.equal((await accepted('unblock', { actor: 'gemini' }))[0].actor, 'gemini');
  });

  it('frees a released work package for anybody', async () => {
    const { accepted, refused, workPackage } = await openProject({ lanes: { WP01: 'claimed' } });
    await refused('release', { text: ' ' }, /needs a reason/);
    assert.equal((await accepted('release', { text: 'Wrong agent' }))[0].force, true);
    assert.equal(workPackage().slots.agent, null);
    assert.equal((await accepted('start'))[0].actor, 'maintainer');
    assert.equal((await accepted('release', { text: 'No time' }))[0].force, false);
  });

  for (const from of ['for_review', 'in_review', 'approved']) {
    for (const lane of ['planned', 'in_progress']) {
      it(`saves feedback when sending ${from} back to ${lane}`, async () => {
        const { accepted, root, workPackage } = await openProject({
          withGit: false,
          lanes: { WP01: from },
        });
        const affectedFiles = [{ path: 'a: b\n- c.js', lineRange: '12' }];
        const rows = await accepted('requestChanges', {
          actor: 'codex',
          lane,
          text: '---\nNo.',
          affectedFiles,
        });
        assert.partialDeepStrictEqual(
          rows.findLast((row) => !row.kind),
          { to_lane: lane, review_ref: POINTER, force: false },
        );
        assert.equal(workPackage().lane, lane);
        const [, yaml] = readFileSync(join(root, CYCLE), 'utf8').split(/^---$/m);
        assert.match(yaml, /^reviewed_at: '[\d-]+T[\d:]+Z'$/m);
        assert.partialDeepStrictEqual(load(yaml), {
          cycle_number: 1,
          wp_id: 'WP01',
          mission_slug: MISSION,
          reviewer_agent: 'codex',
          affected_files: [{ path: 'a: b\n- c.js', line_range: '12' }],
        });
      });
    }
  }

  it('numbers a review cycle after the highest there is', async () => {
    const files = {
      [CYCLE.replace('-1.md', '-9.md')]: 'a',
      [CYCLE.replace('-1.md', '-10.md')]: 'b',
    };
    const { accepted } = await openProject({ withGit: false, lanes: { WP01: 'approved' }, files });
    assert.match(
      (await accepted('requestChanges', { text: 'No' }))[0].review_ref,
      /review-cycle-11.md$/,
    );
  });

  it("guards another's review, and self-review", async () => {
    const { accepted, refused } = await openProject({
      lanes: { WP01: 'in_review', WP02: 'for_review' },
    });
    await refused('review', {}, /In Review, held by codex/);
    assert.equal(
      (await refused('block', { text: 'Fog' }, /codex is reviewing WP01/)).needs,
      'confirmation',
    );
    const [blocked] = await accepted('block', { text: 'Fog', confirmed: true });
    assert.partialDeepStrictEqual(blocked, {
      review_ref: null,
      review_result: { verdict: 'changes_requested', reference: 'Fog' },
    });
    await refused('approve', { workPackage: 'WP02', actor: 'claude' }, /self-review/);
    await accepted('approve', { workPackage: 'WP02', actor: 'claude', confirmed: true });
  });

  it('refuses an action on a work package that has moved since it was seen', async () => {
    const { accepted, refused, workPackage } = await openProject();
    const seenEventId = workPackage().slots.last_event_id;
    await accepted('claim', { actor: 'codex', seenEventId });
    await refused(
      'cancel',
      { text: 'Not needed', seenEventId },
      /codex moved WP01 to Claimed in the meantime/,
    );
  });

  it('forces a move with a reason, and with what 4.0 asks of it', async () => {
    const { accepted, refused } = await openProject({
      version: '4.0.0rc8',
      lanes: { WP01: 'for_review' },
    });
    await refused('force', { lane: 'planned' }, /needs a reason/);
    await refused('force', { lane: 'genesis', text: 'Why not' }, /one of these lanes/);
    await refused('approve', {}, /must name the commit/);
    assert.partialDeepStrictEqual(
      (await accepted('force', { lane: 'in_progress', text: 'Early' }))[0],
      { force: true, review_ref: 'force-override' },
    );
    assert.equal((await accepted('cancel', { text: 'Out of scope' }))[0].reason_source, 'operator');
    assert.deepEqual(edges(await accepted('force', { lane: 'planned', text: 'Back in' })), [
      'canceled>planned',
    ]);
  });

  it('says what is wrong with a request', async () => {
    const { refused } = await openProject({ frontmatter: { WP01: 'subtasks: [T001]\n' } });
    await refused('constructor', {}, /no action "constructor"/);
    await refused('claim', { workPackage: 'WP09' }, /no work package "WP09"/);
    await refused('claim', { mission: '../..' }, /no mission/);
    await refused(
      'markSubtasks',
      { subtasks: { T002: true } },
      /no subtask T002. Choose from T001/,
    );
  });

  for (const at of [
    '2999-01-01T00:00:00.999999+00:00',
    '2999-01-01T00:00:00Z',
    '2999-01-01',
    '2999-01-01T23:00:00.5+02:00',
  ]) {
    it(`writes after a row stamped ${at}, as when the clock was set back`, async () => {
      const log =
        transition('WP01', 'genesis', 'planned', { at }) +
        annotation('WP01', { agent: 'old' }, { at });
      const { accepted, workPackage } = await openProject({
        withGit: false,
        files: { [LOG]: log.trimEnd() },
      });
      const times = (await accepted('start', { actor: 'codex' })).map((row) => row.at);
      assert.deepEqual(
        times.map((time, index) => time > (times[index - 1] ?? at)),
        [true, true, true],
      );
      assert.partialDeepStrictEqual(workPackage().slots, { lane: 'in_progress', agent: 'codex' });
    });
  }

  it('refuses when no time can follow the last row', async () => {
    const { refused } = await openProject({
      withGit: false,
      files: { [LOG]: transition('WP01', 'genesis', 'planned', { at: 'yesterday' }) },
    });
    await refused('claim', {}, /Mend their "at" values/);
  });

  it('makes one commit for a batch, and reports each refusal', async () => {
    const { writer, ref, root } = await openProject({
      lanes: { WP01: 'planned', WP02: 'done', WP03: 'planned' },
    });
    const results = await writer.actAll(
      ['WP01', 'WP02', 'WP03', 'WP01'].map((id) => ({ ...ref(id), action: 'claim' })),
    );
    assert.deepEqual(
      results.map(({ ok }) => ok),
      [true, false, true, false],
    );
    assert.equal(
      git(root, 'log', '-2', '--format=%s'),
      'chore(spec-kitty): status transition batch WP01 WP03\nPlan',
    );
  });

  it('commits transitions but not annotations when auto_commit is off', async () => {
    const files = { '.kittify/config.yaml': 'agents:\n  auto_commit: false\n' };
    const { accepted, root } = await openProject({
      files,
      frontmatter: { WP01: 'subtasks: [T001]\n' },
    });
    await accepted('claim');
    assert.equal(git(root, 'status', '--porcelain'), '');
    await accepted('markSubtasks', { subtasks: { T001: true } });
    assert.match(git(root, 'status', '--porcelain'), / M .*status.events.jsonl/);
  });
});

describe('lane worktrees', () => {
  const lanes = JSON.stringify({
    mission_branch: BRANCH,
    lanes: [
      { lane_id: 'lane-a', wp_ids: ['WP01'] },
      { lane_id: 'lane-b', wp_ids: ['WP02'], depends_on_lanes: ['lane-a'] },
      { lane_id: 'lane-planning', wp_ids: ['WP03'] },
    ],
  });
  const options = {
    lanes: { WP01: 'planned', WP02: 'planned', WP03: 'planned' },
    frontmatter: { WP02: 'dependencies: [WP01]\n' },
    files: { [`${FOLDER}/lanes.json`]: lanes },
  };

  it('merges dependencies, hides the log, and makes nothing for a refused start', async () => {
    const { accepted, refused, worktree } = await openProject({ ...options, coordinated: true });
    await refused('start', { workPackage: 'WP02' }, /waits for WP01/);
    assert.equal(existsSync(worktree('b')), false);
    await accepted('start', { actor: 'claude' });
    commitAll(writeFiles({ 'count.js': '1' }, worktree()));
    await accepted('submit');
    await accepted('approve');
    const [, started] = await accepted('start', { workPackage: 'WP02' });
    const head = git(worktree('b'), 'rev-parse', 'HEAD');
    assert.deepEqual(started.policy_metadata, {
      lane_head: head,
      wp_window: { schema_version: 1, open_sha: head },
    });
    assert.deepEqual(
      ['count.js', LOG].map((path) => existsSync(join(worktree('b'), path))),
      [true, false],
    );
    await refused('submit', { workPackage: 'WP02' }, /no commits of its own/);
  });

  it('brings back a deleted worktree with its commits', async () => {
    const { accepted, worktree } = await openProject(options);
    await accepted('start');
    const head = commitAll(writeFiles({ 'count.js': '1' }, worktree()));
    await accepted('release', { text: 'Later' });
    rmSync(worktree(), { recursive: true });
    await accepted('start');
    assert.equal(git(worktree(), 'rev-parse', 'HEAD'), head);
  });

  it('leaves nothing behind when a dependency does not merge', async () => {
    const log = rowsUpTo('WP01', 'approved') + rowsUpTo('WP02', 'planned');
    const { refused, root, worktree } = await openProject({
      ...options,
      files: { ...options.files, [LOG]: log },
    });
    git(root, 'worktree', 'add', '--quiet', '-b', `${BRANCH}-lane-a`, worktree());
    commitAll(writeFiles({ 'README.md': 'Owls' }, worktree()));
    commitAll(writeFiles({ 'README.md': 'Larks' }, root));
    await refused('start', { workPackage: 'WP02' }, /could not be made.*README.md/);
    assert.equal(existsSync(worktree('b')), false);
    assert.equal(git(root, 'branch', '--list', '*lane-b'), '');
  });

  it('starts planning work in the primary, and asks before submitting it', async () => {
    const { accepted, refused } = await openProject(options);
    assert.equal(
      (await accepted('start', { workPackage: 'WP03' }))[0].execution_mode,
      'direct_repo',
    );
    await refused('submit', { workPackage: 'WP03' }, /no lane branch/);
    await accepted('submit', { workPackage: 'WP03', confirmed: true });
  });
});
