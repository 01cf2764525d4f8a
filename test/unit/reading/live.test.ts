import assert from 'node:assert/strict';
import {
  appendFileSync,
  cpSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { eventually } from '../../support/eventually.ts';
import { git, temporaryFolder, writeFiles } from '../../support/folders.ts';
import {
  annotation,
  BRANCH,
  commitAll,
  COORDINATION,
  FOLDER,
  makeProject,
  projectFiles,
  rowsUpTo,
  transition,
  workPackageFile,
} from '../../support/projects.ts';
import { lanesOf, openStore } from '../../support/stores.ts';

async function follow(options) {
  const project = makeProject(options);
  const store = await openStore(project.root);
  const shows = (lanes) =>
    eventually(() => assert.deepEqual(lanesOf(store.mission(project.ref())), lanes));
  return { ...project, store, shows };
}

describe('the store follows', () => {
  it('an append, and reads only that mission', async () => {
    const { store, log, shows, ref } = await follow({
      files: { 'kitty-specs/002-other/spec.md': '' },
    });
    const changed = new Set();
    store.onDidChange((changes) => changes.forEach((change) => changed.add(change.ref.mission)));
    appendFileSync(log, transition('WP01', 'planned', 'claimed'));
    await shows({ WP01: 'claimed' });
    assert.deepEqual([...changed], [ref().mission]);
  });

  it('a log that is replaced, rewritten in place or cut short', async () => {
    const { log, shows } = await follow();
    const seed = readFileSync(log, 'utf8');
    for (const lane of ['claimed', 'blocked']) {
      writeFileSync(`${log}.tmp`, seed + transition('WP01', 'planned', lane));
      renameSync(`${log}.tmp`, log);
      await shows({ WP01: lane });
    }
    writeFileSync(log, readFileSync(log, 'utf8').replace('blocked', 'claimed'));
    await shows({ WP01: 'claimed' });
    writeFileSync(log, seed);
    await shows({ WP01: 'planned' });
  });

  it('a row that arrives in two pieces', async () => {
    const { log, shows, store, ref } = await follow();
    const row = transition('WP01', 'planned', 'claimed');
    appendFileSync(log, row.slice(0, 30));
    await eventually(() => assert.equal(store.mission(ref()).problems[0].line, 2));
    appendFileSync(log, row.slice(30));
    await shows({ WP01: 'claimed' });
    assert.deepEqual(store.mission(ref()).problems, []);
  });

  it('work package files and the version', async () => {
    const { root, store, shows, ref, log } = await follow();
    writeFiles({ [`${FOLDER}/tasks/WP02-new.md`]: workPackageFile('WP02') }, root);
    await shows({ WP01: 'planned', WP02: 'genesis' });
    writeFiles(
      { [`${FOLDER}/tasks/WP02-new.md`]: workPackageFile('WP02').replace('Survey', 'Ring') },
      root,
    );
    await eventually(() => assert.equal(store.workPackage(ref('WP02')).title, 'Ring WP02'));
    appendFileSync(log, transition('WP01', 'approved', 'done'));
    await shows({ WP01: 'done', WP02: 'genesis' });
    writeFiles({ '.kittify/metadata.yaml': 'spec_kitty:\n  version: 4.0.0\n' }, root);
    await shows({ WP01: 'planned', WP02: 'genesis' });
  });

  it('a project that appears below an empty folder, and its later changes', async () => {
    const folder = temporaryFolder();
    const store = await openStore(folder);
    const root = writeFiles(projectFiles(), join(folder, 'a/b/c'));
    await eventually(() => assert.deepEqual(lanesOf(store.missions()[0]), { WP01: 'planned' }));
    appendFileSync(
      join(root, FOLDER, 'status.events.jsonl'),
      transition('WP01', 'planned', 'claimed'),
    );
    await eventually(() => assert.deepEqual(lanesOf(store.missions()[0]), { WP01: 'claimed' }));
    rmSync(join(folder, 'a'), { recursive: true });
    await eventually(() => assert.deepEqual(store.projects, []));
  });

  it('a folder that is swapped for another of the same name', async () => {
    const { root, log, shows, store } = await follow();
    renameSync(join(root, 'kitty-specs'), join(root, 'old'));
    cpSync(join(root, 'old'), join(root, 'kitty-specs'), { recursive: true });
    await store.ready();
    appendFileSync(log, transition('WP01', 'planned', 'claimed'));
    await shows({ WP01: 'claimed' });
  });

  it('a branch switch, away and back', async () => {
    const { root, store, log, shows } = await follow();
    git(root, 'switch', '--quiet', '--detach', 'HEAD~');
    await eventually(() => assert.deepEqual(store.missions(), []));
    git(root, 'switch', '--quiet', 'birds');
    await shows({ WP01: 'planned' });
    appendFileSync(log, transition('WP01', 'planned', 'claimed'));
    await shows({ WP01: 'claimed' });
  });

  it('the log from its worktree to its branch and back', async () => {
    const { root, store, checkout, log, shows, ref } = await follow({ coordinated: true });
    appendFileSync(log, transition('WP01', 'planned', 'claimed'));
    const claimed = commitAll(checkout);
    appendFileSync(log, transition('WP01', 'claimed', 'in_progress'));
    await shows({ WP01: 'in_progress' });
    git(root, 'worktree', 'remove', '--force', COORDINATION);
    await shows({ WP01: 'claimed' });
    git(root, 'branch', '--force', BRANCH, `${claimed}~`);
    await shows({ WP01: 'planned' });
    git(root, 'branch', '-D', BRANCH);
    await eventually(() => assert.equal(store.mission(ref()).logPlace.isStandIn, true));
    git(root, 'worktree', 'add', '--quiet', '-b', BRANCH, COORDINATION, claimed);
    await shows({ WP01: 'claimed' });
    appendFileSync(log, transition('WP01', 'claimed', 'blocked'));
    await shows({ WP01: 'blocked' });
  });

  it("a lane's commits", async () => {
    const { root, store, worktree, ref } = await follow();
    git(root, 'worktree', 'add', '--quiet', '-b', `${BRANCH}-lane-a`, worktree());
    for (let round = 0; round < 2; round++) {
      const head = commitAll(worktree());
      await eventually(() =>
        assert.equal(store.mission(ref()).laneTips.get('lane-a').commit, head),
      );
      git(root, 'pack-refs', '--all');
    }
  });

  it('a busy log, with fewer updates than rows and without starving another mission', async () => {
    const other = 'kitty-specs/002-other/status.events.jsonl';
    const { root, store, log, ref } = await follow({ files: { [other]: '' } });
    let [updates, rows] = [0, 0];
    store.onDidChange(() => updates++);
    const notes = () => store.workPackage(ref()).slots.notes?.length ?? 0;
    while (
      rows < 100 ||
      notes() < 50 ||
      !store.mission({ ...ref(), mission: '002-other' }).isFinished
    ) {
      appendFileSync(
        log,
        annotation('WP01', { note: `${rows}` }) + annotation('WP01', { note: 'and' }),
      );
      if ((rows += 2) === 50) appendFileSync(join(root, other), rowsUpTo('WP01', 'done'));
      await setTimeout(10);
    }
    await store.ready();
    assert.equal(notes(), rows);
    assert.ok(updates > 1 && updates < rows, `${updates} updates for ${rows} rows`);
  });
});

describe('reading', () => {
  it("changes no file, not even git's", async () => {
    const { root, checkout } = makeProject({ coordinated: true });
    git(root, 'worktree', 'remove', checkout);
    const stamps = () =>
      readdirSync(root, { recursive: true }).map((path) => [
        path,
        statSync(join(root, path)).ctimeMs,
      ]);
    const before = stamps();
    const store = await openStore(root);
    await store.refresh();
    assert.deepEqual(lanesOf(store.missions()[0]), { WP01: 'planned' });
    assert.deepEqual(stamps(), before);
  });
});
