import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  corpusJson,
  corpusPath,
  describeWithCorpus,
  restoreRecording,
} from '../../support/corpus.ts';
import { git, temporaryFolder, writeFiles } from '../../support/folders.ts';
import { commitAll, rowsIn } from '../../support/projects.ts';
import { withWriter } from '../../support/writers.ts';

function openRecording(name, root = restoreRecording(name)) {
  const { mission_slug: mission, event_log: path } = corpusJson('recorded/expected.json')[name];
  const log = join(root, path);
  return withWriter({
    root,
    log,
    rows: () => rowsIn(log),
    ref: (workPackage = 'WP01') => ({ project: root, mission, workPackage }),
    worktree: (lane) => join(root, `.worktrees/${mission}-lane-${lane}`),
  });
}

// What must be equal. Actors may be text or objects, and 4.0 adds `reason_source`.
function essence({ reason_source: _, ...row }) {
  const { feedback_path: __, ...result } = row.review_result ?? {};
  const { from_lane, to_lane, execution_mode, evidence, mission_id, mission_slug, wp_id } = row;
  const actor = row.actor.tool ?? row.actor;
  return {
    keys: Object.keys(row),
    actor,
    from_lane,
    to_lane,
    execution_mode,
    evidence,
    mission_id,
    mission_slug,
    wp_id,
    result,
    pointer: row.review_ref,
  };
}

describeWithCorpus('our rows beside the rows that the CLI wrote', () => {
  for (const topology of ['single_branch', 'lanes', 'coord', 'lanes_with_coord']) {
    it(`match in ${topology}`, async () => {
      const project = await openRecording(`${topology}-finalized`);
      const compare = async (recording, action, fields) => {
        const path = (name) => corpusPath(`recorded/rows/${topology}/${name}.jsonl`);
        const theirs = rowsIn(
          existsSync(path(recording)) ? path(recording) : path(`${recording}-forced`),
        );
        const ours = await project.accepted(action, fields);
        const moves = (rows) => rows.filter(({ kind }) => !kind).map(essence);
        assert.deepEqual(moves(ours), moves(theirs), recording);
        for (const note of ours.filter(({ kind }) => kind)) {
          assert.deepEqual(
            Object.keys(note),
            Object.keys(theirs.find(({ kind }) => kind)),
            recording,
          );
        }
        return { ours, theirs };
      };
      const subtasks = { T001: true, T002: true };
      await compare('01-implement', 'start', { actor: 'claude' });
      await compare('02-claim', 'claim', { workPackage: 'WP02', actor: 'codex' });
      await compare('03-implement-claimed', 'start', { workPackage: 'WP02' });
      const ticks = await compare('04-mark-subtasks', 'markSubtasks', { subtasks });
      assert.deepEqual(ticks.ours[0].delta, ticks.theirs[0].delta);
      commitAll(writeFiles({ 'src/store/index.js': '1' }, project.worktree('a')));
      await compare('05-submit', 'submit', { actor: 'claude' });
      await compare('06-review-claim', 'review', { actor: 'rita' });
      const rejection = await compare('07-reject', 'requestChanges', {
        actor: 'rita',
        text: 'Saves are lost.',
      });
      assert.partialDeepStrictEqual(rejection.theirs.at(-1).delta, rejection.ours.at(-1).delta);
      await compare('08-rework', 'start');
      await project.accepted('markSubtasks', { subtasks });
      await compare('09-resubmit', 'submit', { actor: 'claude' });
      await project.accepted('review', { actor: 'rita' });
      await compare('10-approve-after-rejection', 'approve', {
        actor: 'rita',
        text: 'Both saves are kept now',
      });
      await compare('11-block', 'block', {
        workPackage: 'WP02',
        actor: 'codex',
        text: 'No densities',
      });
      await compare('13-unblock', 'unblock', { workPackage: 'WP02' });
      await compare('15-cancel', 'cancel', {
        workPackage: 'WP03',
        actor: 'user',
        text: 'Out of scope',
      });
      await compare('16-force-reopen', 'force', {
        workPackage: 'WP03',
        actor: 'claude',
        lane: 'claimed',
        text: 'Needed',
      });
      await project.accepted('start', { workPackage: 'WP04' });
      assert.ok(existsSync(join(project.worktree('d'), 'src/store/index.js')));
      assert.deepEqual(project.notices, []);
    });

    it(`rebuild the CLI's status.json byte for byte in ${topology}`, async () => {
      const { log, root, store, writer, ref } = await openRecording(`${topology}-midflight`);
      const path = join(dirname(log), 'status.json');
      const theirs = readFileSync(path, 'utf8');
      writeFiles({ 'status.json': '<<<<<<<' }, dirname(log));
      await store.ready();
      await writer.repair(ref(), 'rebuildSnapshot');
      assert.equal(readFileSync(path, 'utf8'), theirs, root);
    });
  }

  it('bring back the coordination worktree, in a clone or after it was deleted', async () => {
    const source = restoreRecording('coord-midflight');
    const clone = temporaryFolder();
    git(
      clone,
      'clone',
      '--quiet',
      '-c',
      'user.name=dev',
      '-c',
      'user.email=dev@example.com',
      source,
      '.',
    );
    rmSync(join(source, '.worktrees'), { recursive: true });
    for (const root of [clone, source]) {
      const { act, rows, log, notices } = await openRecording('coord-midflight', root);
      assert.deepEqual(await act('unblock', { workPackage: 'WP02' }), {
        ok: true,
        lane: 'in_progress',
      });
      assert.equal(rows().findLast(({ kind }) => !kind).actor, 'codex');
      assert.equal(git(dirname(log), 'status', '--porcelain'), '');
      assert.deepEqual(notices, []);
    }
  });
});
