import assert from 'node:assert/strict';
import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { releaseOf } from '../../../src/core/projects/version.ts';
import { git, temporaryFolder, writeFiles } from '../../support/folders.ts';
import {
  BRANCH,
  commitAll,
  COORDINATION,
  FOLDER,
  makeProject,
  MISSION,
  projectFiles,
  rowsUpTo,
} from '../../support/projects.ts';
import { lanesOf, openStore, snapshotAt } from '../../support/stores.ts';
import { withWriter } from '../../support/writers.ts';

const LOG = `${FOLDER}/status.events.jsonl`;
const rootsAt = async (folders) => (await openStore(folders)).projects.map(({ root }) => root);

describe('finding projects', () => {
  it('looks at, above and three levels below each folder', async () => {
    const marked = ['a/b/near', 'a/b/c/far', 'node_modules/x'].map((path) => [
      `${path}/.kittify/config.yaml`,
      '',
    ]);
    const folder = writeFiles(Object.fromEntries(marked));
    const { root } = makeProject({ files: { [`${FOLDER}/.kittify/dossiers/x.json`]: '{}' } });
    assert.deepEqual(await rootsAt([folder, join(root, FOLDER), root]), [
      join(folder, 'a/b/near'),
      root,
    ]);
  });

  it('lets a worktree anywhere stand for its primary', async () => {
    const { root } = makeProject();
    const worktree = join(temporaryFolder(), 'elsewhere');
    git(root, 'worktree', 'add', '--quiet', worktree);
    assert.deepEqual(await rootsAt(worktree), [root]);
    const pretender = writeFiles({ '.git': `gitdir: ${root}/.git/worktrees/elsewhere\n` });
    assert.deepEqual(await rootsAt(pretender), []);
  });

  it('never takes the home folder for one', async () => {
    const home = writeFiles({ '.kittify/config.yaml': '', 'code/README.md': '' });
    const before = { ...process.env };
    Object.assign(process.env, { HOME: home, USERPROFILE: home });
    try {
      assert.deepEqual(await rootsAt([home, join(home, 'code')]), []);
    } finally {
      Object.assign(process.env, {
        HOME: before.HOME ?? '',
        USERPROFILE: before.USERPROFILE ?? '',
      });
    }
  });

  it('compares only the three numbers of a version', () => {
    const lines = {
      '0.11.0': 'older',
      '3.2.5': 'older',
      '3.2.6rc3': '3.2',
      '3.10.0': '3.2',
      '4.0.0rc1': '4.0',
      '4.0.9': '4.0',
      '4.1': 'newer',
      dev: '3.2',
    };
    for (const [version, line] of Object.entries(lines)) {
      assert.equal(releaseOf(version).line, line, version);
    }
  });

  it('reads "tools" before "agents", and warns when they differ', async () => {
    const config =
      'agents: {available: [claude]}\ntools:\n  available: codex\n  selection: {preferred_reviewer: codex, preferred_implementer: q}\n';
    const [{ settings }] = (await openStore(writeFiles({ '.kittify/config.yaml': config })))
      .projects;
    assert.partialDeepStrictEqual(settings, {
      tools: ['codex'],
      preferredTools: { reviewer: 'codex', implementer: null },
      problems: [{ line: 2 }],
    });
  });
});

describe('missions outside the primary checkout', () => {
  /** A 4.0 mission that was planned on its own branch, with the primary back on its target. */
  function onOwnBranch(meta) {
    const project = makeProject({ version: '4.0.0rc8', meta });
    const { root } = project;
    git(root, 'branch', BRANCH);
    git(root, 'rm', '-r', '--quiet', 'kitty-specs');
    commitAll(root);
    return project;
  }

  it('reads and writes one that lives on its coordination branch', async () => {
    const project = onOwnBranch({ topology: 'lanes_with_coord', coordination_branch: BRANCH });
    const { act, workPackage, mission } = await withWriter(project);
    assert.partialDeepStrictEqual(workPackage(), { lane: 'planned', title: 'Survey WP01' });
    assert.deepEqual(await act('claim'), { ok: true, lane: 'claimed' });
    assert.equal(mission().home.folder, `${COORDINATION}/${FOLDER}`);
    assert.match(git(project.root, 'show', `${BRANCH}:${LOG}`), /"to_lane": "claimed"/);
  });

  it('writes a flat one only while its branch is checked out', async () => {
    const { act, root, workPackage } = await withWriter(
      onOwnBranch({ topology: 'single_branch', topology_source: 'default' }),
    );
    assert.equal(workPackage().lane, 'planned');
    assert.match((await act('claim')).reason, /only on the branch kitty\/mission-/);
    git(root, 'switch', '--quiet', BRANCH);
    assert.equal((await act('claim')).ok, true);
  });

  it("does not show a flat mission's stale branch, or a lane's copy", async () => {
    const { root, worktree } = makeProject();
    git(root, 'branch', BRANCH);
    git(root, 'worktree', 'add', '--quiet', '-b', `${BRANCH}-lane-a`, worktree());
    git(root, 'switch', '--quiet', '--create', 'other');
    rmSync(join(root, 'kitty-specs'), { recursive: true });
    assert.deepEqual((await snapshotAt(root)).missions, {});
  });

  it('reads the primary once a mission has landed, unless it was reopened', async () => {
    const options = {
      coordinated: true,
      lanes: { WP01: 'claimed' },
      meta: { merged_at: '2026-11-01T00:00:00Z' },
    };
    const { root } = makeProject(options);
    const laneWith = async (rows) =>
      lanesOf((await snapshotAt(writeFiles({ [LOG]: rows }, root))).missions[MISSION]).WP01;
    const reopened = '{"event_type": "MissionReopened", "timestamp": "2026-11-02T00:00:00Z"}\n';
    assert.equal(await laneWith(rowsUpTo('WP01', 'done')), 'done');
    assert.equal(await laneWith(rowsUpTo('WP01', 'done') + reopened), 'claimed');
  });

  it('uses no git in an untrusted workspace', async () => {
    const { root, checkout } = makeProject({ coordinated: true });
    assert.deepEqual(lanesOf((await snapshotAt(root, { isTrusted: false })).missions[MISSION]), {
      WP01: 'planned',
    });
    git(root, 'worktree', 'remove', checkout);
    const { missions, problems } = await snapshotAt(root, { isTrusted: false });
    assert.deepEqual(lanesOf(missions[MISSION]), { WP01: 'genesis' });
    assert.match(problems[0].message, /may be out of date/);
  });
});

describe('symbolic links', () => {
  it('are followed inside the project and never out of it', async () => {
    const outside = writeFiles({ ...projectFiles(), 'secret.md': '---\ntitle: Secret\n---\n' });
    const root = writeFiles({
      ...projectFiles(),
      'notes/two.md': '---\nwork_package_id: WP02\ntitle: Inside\n---\n',
    });
    mkdirSync(join(root, 'kitty-specs/002-linked'));
    symlinkSync(join(outside, FOLDER), join(root, 'kitty-specs/003-outside'), 'junction');
    symlinkSync(
      join(outside, FOLDER, 'tasks'),
      join(root, 'kitty-specs/002-linked/tasks'),
      'junction',
    );
    symlinkSync(join(root, 'notes/two.md'), join(root, FOLDER, 'tasks/WP02-in.md'));
    symlinkSync(join(outside, 'secret.md'), join(root, FOLDER, 'tasks/WP03-out.md'));
    symlinkSync('WP04-loop.md', join(root, FOLDER, 'tasks/WP04-loop.md'));
    const { missions, problems } = await snapshotAt(root);
    assert.deepEqual(Object.keys(missions), ['002-linked', MISSION]);
    assert.deepEqual(missions['002-linked'].workPackages, {});
    assert.deepEqual(
      Object.values(missions[MISSION].workPackages).map(({ title }) => title),
      ['Survey WP01', 'Inside', 'WP03', 'WP04'],
    );
    assert.match(
      problems.find(({ path }) => path.endsWith('WP03-out.md')).message,
      /leads outside the project/,
    );
  });
});
