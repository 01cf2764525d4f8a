import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import {
  appendFileSync,
  chmodSync,
  existsSync,
  globSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import * as fc from 'fast-check';
import which from 'which';
import { eventually } from '../../support/eventually.ts';
import { git, temporaryFolder, writeFiles } from '../../support/folders.ts';
import { holdLock, runTogether, startProcess } from '../../support/processes.ts';
import { FOLDER, makeProject, transition } from '../../support/projects.ts';
import { withWriter } from '../../support/writers.ts';

const isLong = process.env.KITTY_BOARD_LONG === '1';
const NOBODY = 65_534;

/** A project in which the user has staged work of their own. */
function projectWithStagedWork(options) {
  const project = makeProject(options);
  git(writeFiles({ 'staged.txt': 'staged' }, project.root), 'add', 'staged.txt');
  writeFiles({ 'staged.txt': 'and edited since' }, project.root);
  return project;
}

/** What must hold after every fault. Ends by making one more move. */
async function assertSound(project, acknowledged = []) {
  const moves = project.rows().filter(({ kind }) => !kind);
  const copies = Map.groupBy(moves, (row) => row.event_id);
  assert.deepEqual(
    acknowledged.filter((id) => copies.get(id)?.length !== 1),
    [],
  );
  moves.slice(1).forEach((move, at) => assert.equal(move.from_lane, moves[at].to_lane));
  const next = await withWriter(project);
  assert.deepEqual(next.mission().log.faults, []);
  const lane = moves.at(-1).to_lane === 'planned' ? 'blocked' : 'planned';
  await next.accepted('force', { lane, text: 'Next', confirmed: true });
  assert.deepEqual(next.mission().problems, []);
  next.store.dispose();
  assert.equal(git(project.root, 'status', '--porcelain', 'staged.txt'), 'AM staged.txt');
  assert.equal(git(project.root, 'show', ':staged.txt'), 'staged');
  return next.notices.map(({ message }) => message);
}

async function actElsewhere(project, request, { user, ...options } = {}) {
  const [outcome] = await runTogether([
    startProcess('our-writer', { request: { ...project.ref(), ...request }, user }, options),
  ]);
  return outcome;
}

function withHook({ root }, script) {
  const hook = join(root, '.git/hooks/pre-commit');
  writeFiles({ '.git/hooks/pre-commit': `#!/bin/sh\n${script}\n` }, root);
  chmodSync(hook, 0o755);
  return () => rmSync(hook);
}

function pathWithOnly(program) {
  const folder = temporaryFolder();
  symlinkSync(which.sync(program), join(folder, program));
  return { env: { ...process.env, PATH: folder } };
}

const isCommitted = ({ root }) => git(root, 'status', '--porcelain', 'kitty-specs') === '';

// These use flock, prlimit and process groups.
(process.platform === 'linux' ? describe : describe.skip)(
  'faults, with real processes',
  function () {
    this.timeout(isLong ? 1_200_000 : 120_000);

    const moves = isLong ? 125 : 10;
    it(`8 writers make ${8 * moves} moves on one mission, and none is lost`, async () => {
      const project = projectWithStagedWork();
      const { log, lock } = project;
      const outcomes = await runTogether([
        ...[1, 2, 3, 4].map(() => startProcess('our-writer', { request: project.ref(), moves })),
        ...['appends', 'deletesLock', 'deletesLock', 'renames'].map((style) =>
          startProcess('cli-like-writer', { log, lock, moves, style }),
        ),
      ]);
      assert.deepEqual(
        outcomes.map(({ code }) => code),
        Array(8).fill(0),
      );
      const acknowledged = outcomes.flatMap((outcome) => outcome.acknowledged);
      assert.equal(new Set(acknowledged).size, 8 * moves);
      assert.deepEqual(await assertSound(project, acknowledged), []);
    });

    for (const [action, from] of [
      ['claim', 'planned'],
      ['start', 'planned'],
      ['review', 'for_review'],
    ]) {
      it(`racing to ${action} has exactly one winner, whom the others are told of`, async () => {
        const project = projectWithStagedWork({ lanes: { WP01: from } });
        const actors = Array.from({ length: isLong ? 8 : 3 }, (_, at) => `agent-${at}`);
        const outcomes = await runTogether(
          actors.map((actor) =>
            startProcess('our-writer', { request: { ...project.ref(), action, actor } }),
          ),
        );
        const winners = actors.filter((_, at) => outcomes[at].result.ok);
        assert.equal(winners.length, 1);
        for (const { result } of outcomes) {
          assert.match(
            result.reason ?? `held by ${winners[0]}`,
            new RegExp(`held by ${winners[0]}`),
          );
        }
        await assertSound(
          project,
          outcomes.flatMap(({ acknowledged }) => acknowledged),
        );
      });
    }

    const kills = isLong ? 200 : 6;
    it(`${kills} kills at random points of a write lose nothing`, async () => {
      const project = projectWithStagedWork();
      const acknowledged = [];
      for (const delay of await fc.sample(fc.noBias(fc.nat(150)), { seed: 3, numRuns: kills })) {
        const writer = await startProcess('our-writer', { request: project.ref(), moves: 1e6 });
        writer.go();
        await setTimeout(delay);
        writer.kill();
        acknowledged.push(...(await writer.ended).acknowledged);
        const notices = await assertSound(project, acknowledged);
        // A killed git leaves its own lock files. The person is told, and removes them.
        for (const notice of notices) assert.match(notice, /commit failed.*\.lock/);
        const leftOver = globSync('.git/{*,refs/heads/*}.lock', { cwd: project.root });
        for (const path of leftOver) rmSync(join(project.root, path));
      }
      assert.deepEqual(await assertSound(project, acknowledged), []);
      assert.ok(isCommitted(project));
    });

    for (const room of [0, 40]) {
      it(`a disk with ${room} bytes left refuses the action and keeps the log whole`, async () => {
        const project = projectWithStagedWork({ lanes: { WP01: 'approved' } });
        const before = readFileSync(project.log);
        const wrapper = ['prlimit', `--fsize=${statSync(project.log).size + room}`];
        const { result } = await actElsewhere(
          project,
          { action: 'requestChanges', text: 'No' },
          { wrapper },
        );
        assert.match(
          result.reason,
          /Nothing was changed.*(disk is full|size that the system allows)/,
        );
        assert.deepEqual(readFileSync(project.log), before);
        assert.deepEqual(globSync('**/review-cycle-*', { cwd: project.root }), []);
        await assertSound(project);
      });
    }

    it('a read-only folder is named, and nothing is lost', async () => {
      const project = projectWithStagedWork();
      // Permissions do not bind root, so root's test runs as somebody else.
      const user = process.getuid() === 0 ? NOBODY : undefined;
      const own = (owner) => user && execFileSync('chown', ['-R', String(owner), project.root]);
      chmodSync(dirname(project.root), 0o755);
      own(user);
      chmodSync(join(project.root, FOLDER), 0o555);
      const partly = await actElsewhere(project, { action: 'claim' }, { user });
      assert.equal(partly.result.ok, true);
      assert.match(partly.notices[0], /saved, but status.json was not updated.*read-only/);
      chmodSync(project.log, 0o444);
      const { result } = await actElsewhere(project, { action: 'block', text: 'Fog' }, { user });
      assert.match(result.reason, /status.events.jsonl could not be written. It is read-only/);
      execFileSync('chmod', ['-R', 'u+w', project.root]);
      own(0);
      await assertSound(project, partly.acknowledged);
    });

    it('a failing hook keeps the rows, and a retry commits them', async () => {
      const project = await withWriter(projectWithStagedWork());
      const removeHook = withHook(project, 'echo "No owls allowed" >&2; exit 1');
      await project.accepted('claim');
      assert.match(project.notices[0].message, /saved, but its commit failed: No owls allowed/);
      assert.equal(git(project.root, 'diff', '--cached', '--name-only'), 'staged.txt');
      removeHook();
      await project.notices[0].retry();
      assert.ok(isCommitted(project));
      await assertSound(project);
    });

    it('a hanging hook holds up neither the board nor the lock', async () => {
      const project = await withWriter(projectWithStagedWork());
      const gate = join(temporaryFolder(), 'gate');
      execFileSync('mkfifo', [gate]);
      const removeHook = withHook(project, `read _ < "${gate}"`);
      const isLocked = () => spawnSync('flock', ['-n', project.lock, 'true']).status === 1;
      const acting = project.act('claim');
      await eventually(() =>
        assert.deepEqual([project.workPackage().lane, isLocked()], ['claimed', true]),
      );
      assert.equal((await acting).ok, true);
      assert.deepEqual([isLocked(), isCommitted(project)], [false, false]);
      writeFileSync(gate, '\n');
      await eventually(() => assert.ok(isCommitted(project)));
      removeHook();
      await assertSound(project);
    });

    it('a leftover index.lock is reported and left alone', async () => {
      const project = await withWriter(projectWithStagedWork());
      const indexLock = join(
        writeFiles({ '.git/index.lock': '' }, project.root),
        '.git/index.lock',
      );
      await project.accepted('claim');
      assert.match(
        project.notices[0].message,
        /index.lock exists. If no git command is running, delete/,
      );
      assert.ok(existsSync(indexLock));
      rmSync(indexLock);
      assert.deepEqual(await assertSound(project), []);
      assert.ok(isCommitted(project));
    });

    it('without git the move is saved, and without flock it is refused', async () => {
      const project = projectWithStagedWork();
      const unlocked = await actElsewhere(project, { action: 'claim' }, pathWithOnly('git'));
      assert.match(unlocked.result.reason, /"flock" program.*Install util-linux/);
      const { result, notices, acknowledged } = await actElsewhere(
        project,
        { action: 'start' },
        pathWithOnly('flock'),
      );
      assert.deepEqual(result, { ok: true, lane: 'in_progress' });
      assert.match(notices[0], /not committed, because git cannot be used/);
      await assertSound(project, acknowledged);
    });

    it('a clock that is set back still moves the work package forward', async () => {
      const project = await withWriter(projectWithStagedWork());
      await project.accepted('claim');
      const wrapper = ['env', 'NODE_OPTIONS=--import=data:text/javascript,Date.now=()=>1e12'];
      const { acknowledged } = await actElsewhere(
        project,
        { action: 'block', text: 'Fog' },
        { wrapper },
      );
      await project.store.ready();
      assert.equal(project.workPackage().lane, 'blocked');
      await assertSound(project, acknowledged);
    });

    it('running out of file watchers is reported, and changes still arrive', async function () {
      // A user namespace has a limit of its own, so nothing else on the machine is affected.
      const wrapper = [
        'unshare',
        '--map-root-user',
        'sh',
        '-c',
        'echo 3 > /proc/sys/user/max_inotify_watches && exec "$@"',
        'sh',
      ];
      if (spawnSync(wrapper[0], [...wrapper.slice(1), 'true']).status !== 0) this.skip();
      const { root, log } = makeProject({ lanes: { WP01: 'approved' } });
      const follower = await startProcess('follow-project', root, { wrapper });
      appendFileSync(log, transition('WP01', 'approved', 'done'));
      assert.partialDeepStrictEqual(await follower.ended, { code: 0, notices: ['ENOSPC'] });
    });

    it("waits in the kernel's queue, which busy agents cannot jump, and leaves it when canceled", async () => {
      const project = await withWriter(projectWithStagedWork());
      const release = await holdLock(project.lock);
      const waiter = new RegExp(`-> FLOCK .*:${statSync(project.lock).ino} `);
      const waiting = new AbortController();
      const request = { ...project.ref(), action: 'claim' };
      const acting = project.writer.act(request, { signal: waiting.signal });
      await eventually(() => assert.match(readFileSync('/proc/locks', 'utf8'), waiter));
      waiting.abort();
      assert.match((await acting).reason, /canceled/);
      await eventually(() => assert.doesNotMatch(readFileSync('/proc/locks', 'utf8'), waiter));
      await release();
      await assertSound(project);
      assert.equal(project.rows().length, 2);
    });

    it('waits for a held lock, and can be canceled meanwhile', async () => {
      const project = await withWriter(projectWithStagedWork());
      const release = await holdLock(project.lock);
      const request = { ...project.ref(), action: 'claim' };
      const waiting = new AbortController();
      const canceled = await project.writer.act(request, {
        signal: waiting.signal,
        onBusy: () => waiting.abort(),
      });
      assert.match(canceled.reason, /canceled/);
      assert.equal(project.rows().length, 1);
      const { promise: isBusy, resolve: onBusy } = Promise.withResolvers();
      const acting = project.writer.act(request, { onBusy });
      await isBusy;
      const behind = new AbortController();
      const queued = await project.writer.act(request, {
        signal: behind.signal,
        onBusy: () => behind.abort(),
      });
      assert.match(queued.reason, /canceled/);
      await release();
      assert.equal((await acting).ok, true);
    });
  },
);
