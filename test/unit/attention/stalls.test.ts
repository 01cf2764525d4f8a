import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { verdictMark } from '../../../src/core/attention/stalls.ts';
import { timestamp } from '../../../src/core/text/time.ts';
import { processStart } from '../../../src/workspace/attention/processes.ts';
import { Stalls } from '../../../src/workspace/attention/stalls.ts';
import { eventually } from '../../support/eventually.ts';
import { git, writeFiles } from '../../support/folders.ts';
import { annotation, BRANCH, makeProject, transition } from '../../support/projects.ts';
import { openStore } from '../../support/stores.ts';

const ago = (minutes) => timestamp(Date.now() - minutes * 60_000);

function commit(cwd, minutes) {
  const env = { ...process.env, GIT_COMMITTER_DATE: ago(minutes) };
  execFileSync('git', ['commit', '--quiet', '--allow-empty', '-m', 'Count'], { cwd, env });
}

/** WP01 is in progress in a lane worktree, on top of an old commit of the target branch. */
function working(...commitAges) {
  const project = makeProject({ lanes: { WP01: 'in_progress' } });
  commit(project.root, 500);
  git(project.root, 'worktree', 'add', '--quiet', '-b', `${BRANCH}-lane-a`, project.worktree());
  for (const minutes of commitAges) commit(project.worktree(), minutes);
  return project;
}

function reviewing(minutes) {
  const project = makeProject({ lanes: { WP01: 'for_review' } });
  appendFileSync(project.log, transition('WP01', 'for_review', 'in_review', { at: ago(minutes) }));
  return project;
}

describe('stalls', () => {
  const opened = [];
  afterEach(() => opened.splice(0).forEach((stalls) => stalls.dispose()));

  async function watch(project, options) {
    const store = await openStore(project.root, options);
    const stalls = new Stalls(store);
    opened.push(stalls);
    const isMarked = () => stalls.missedBy(project.ref()) !== undefined;
    const isStalled = async () => {
      await stalls.check();
      return isMarked();
    };
    return { stalls, isMarked, isStalled };
  }
  const isStalled = async (project, options) => (await watch(project, options)).isStalled();

  it('finds work whose last commit is over ten minutes old, until the next commit', async () => {
    assert.equal(await isStalled(working(9)), false);
    const project = working(11);
    const watched = await watch(project);
    assert.equal(await watched.isStalled(), true);
    commit(project.worktree(), 0);
    await eventually(() => assert.equal(watched.isMarked(), false));
  });

  it('spares a lane with no commit of its own, and one whose worktree has gone', async () => {
    assert.equal(await isStalled(working()), false);
    const project = working(60);
    const watched = await watch(project);
    assert.equal(await watched.isStalled(), true);
    git(project.root, 'worktree', 'remove', project.worktree());
    await eventually(() => assert.equal(watched.isMarked(), false));
  });

  it('spares work that was taken up again a moment ago', async () => {
    const project = working(60);
    appendFileSync(
      project.log,
      transition('WP01', 'in_progress', 'blocked', { at: ago(2) }) +
        transition('WP01', 'blocked', 'in_progress', { at: ago(1) }),
    );
    assert.equal(await isStalled(project), false);
  });

  it('spares a live process, but not another that has been given its id', async () => {
    const project = working(60);
    const watched = await watch(project);
    const record = (start) =>
      annotation('WP01', { shell_pid: process.pid, shell_pid_created_at: start });
    appendFileSync(project.log, record(await processStart(process.pid)));
    assert.equal(await watched.isStalled(), false);
    appendFileSync(project.log, record('1785283803.76'));
    assert.equal(await watched.isStalled(), true);
  });

  it('judges only reviews in an untrusted workspace', async () => {
    assert.equal(await isStalled(working(60), { isTrusted: false }), false);
    assert.equal(await isStalled(reviewing(60), { isTrusted: false }), true);
  });

  it("counts a review in whole minutes, against the project's threshold", async () => {
    assert.equal(await isStalled(reviewing(31.1)), true);
    const project = reviewing(30.1);
    const watched = await watch(project);
    assert.equal(await watched.isStalled(), false);
    writeFiles(
      { '.kittify/config.yaml': 'review:\n  stall_threshold_minutes: 29\n' },
      project.root,
    );
    assert.equal(await watched.isStalled(), true);
  });

  it('tells views when a higher threshold lifts a stall', async () => {
    const project = reviewing(60);
    const watched = await watch(project);
    assert.equal(await watched.isStalled(), true);
    const told = [];
    watched.stalls.onDidChange(() => told.push(watched.isMarked()));
    writeFiles(
      { '.kittify/config.yaml': 'review:\n  stall_threshold_minutes: 90\n' },
      project.root,
    );
    await eventually(() => assert.deepEqual(told, [false]));
  });

  it("does not take the implementer's process for the reviewer's", async () => {
    const project = reviewing(60);
    const watched = await watch(project);
    appendFileSync(project.log, annotation('WP01', { shell_pid: process.pid }, { at: ago(90) }));
    assert.equal(await watched.isStalled(), true);
    appendFileSync(project.log, annotation('WP01', { shell_pid: process.pid }, { at: ago(59) }));
    assert.equal(await watched.isStalled(), false);
  });

  it('wakes by itself when a threshold falls due', async () => {
    const watched = await watch(reviewing(30.98));
    await eventually(() => assert.equal(watched.isMarked(), true));
  });

  it('marks a verdict that contradicts the lane, or that is missing', async () => {
    const lanes = { WP01: 'in_review', WP02: 'in_review', WP03: 'in_review', WP04: 'for_review' };
    const project = makeProject({ lanes });
    const result = (verdict) => ({ review_result: { reviewer: 'codex', verdict, reference: 'r' } });
    appendFileSync(
      project.log,
      transition('WP01', 'in_review', 'planned', result('changes_requested')) +
        transition('WP01', 'planned', 'approved', { force: true }) +
        transition('WP02', 'in_review', 'approved') +
        transition('WP03', 'in_review', 'approved', result('approved')) +
        transition('WP04', 'for_review', 'approved', { force: true }),
    );
    const { workPackages } = (await openStore(project.root)).mission(project.ref());
    assert.deepEqual(
      [...workPackages.values()].map((workPackage) => verdictMark(workPackage)?.label),
      ['Stale verdict', 'No verdict', undefined, undefined],
    );
  });
});
