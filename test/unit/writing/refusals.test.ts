import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { cliArguments } from '../../../src/core/actions/cli-arguments.ts';
import { releaseOf } from '../../../src/core/projects/version.ts';
import { git, temporaryFolder } from '../../support/folders.ts';
import {
  annotation,
  BRANCH,
  FOLDER,
  makeProject,
  MISSION,
  rowsUpTo,
  workPackageFile,
} from '../../support/projects.ts';
import { openProject, withWriter } from '../../support/writers.ts';

const LOG = `${FOLDER}/status.events.jsonl`;
const FILE = `${FOLDER}/tasks/WP01-survey.md`;
const seeded = (more) => ({ [LOG]: rowsUpTo('WP01', 'planned') + more });

describe('a write is refused, and left to the CLI, for', () => {
  const cases = {
    'a project before 3.2.6': [{ version: '3.2.5' }, /3\.2\.5.*spec-kitty upgrade/],
    'a project with no version': [{ version: null }, /records no Spec Kitty version/],
    'a release after 4.0': [{ version: '4.1.0' }, /newer than Kitty Board can write/],
    'a newer schema': [
      { files: { '.kittify/metadata.yaml': 'spec_kitty: {version: 4.0.0, schema_version: 4}' } },
      /schema 4/,
    ],
    'unreadable metadata': [{ files: { '.kittify/metadata.yaml': 'a: [' } }, /metadata.yaml:\d/],
    'a conflict marker': [
      { files: seeded('<<<<<<< HEAD\n') },
      /jsonl:2: This is a merge conflict marker/,
    ],
    'a torn line': [{ files: seeded('{"actor": "cla') }, /jsonl:2: The last row is cut off/],
    'an unknown kind': [{ files: seeded('{"kind": "memo"}\n') }, /jsonl:2: "kind"/],
    'an invented row': [
      { files: seeded('{"event": "done", "ts": 1}\n') },
      /jsonl:2: The row has no "event_id"/,
    ],
    'two files with one id': [
      { files: { [`${FOLDER}/tasks/wp01-twin.md`]: workPackageFile('WP01') } },
      /is also WP01/,
    ],
    'an id that disagrees with its file': [
      { files: { [FILE]: workPackageFile('WP02') } },
      /survey.md:2: The id is "WP02"/,
    ],
    'frontmatter that the CLI rejects': [
      { frontmatter: { WP01: 'colour: red\n' } },
      /survey.md:4: "colour" is not a key/,
    ],
    'an unquoted time': [
      { frontmatter: { WP01: 'created_at: 2026-10-01T09:00:00Z\n' } },
      /survey.md:4: "created_at" must be text/,
    ],
    'an unreadable meta.json': [
      { files: { [`${FOLDER}/meta.json`]: '{\n"a": ' } },
      /meta.json:2: The JSON is not valid/,
    ],
    'an unknown topology': [{ meta: { topology: 'ring' } }, /"ring" is not a known topology/],
    'a coordination branch that is gone': [
      { meta: { topology: 'coord', coordination_branch: BRANCH } },
      /coordination branch .* is missing/,
    ],
  };
  for (const [name, [options, reason]] of Object.entries(cases)) {
    it(name, async () => {
      const { refused, worktree } = await openProject(options);
      assert.equal((await refused('start', {}, reason)).leftToCli, true);
      assert.equal(existsSync(worktree()), false);
    });
  }

  it('a mission with no log', async () => {
    const { act, log } = await openProject({
      files: { [LOG]: undefined },
      frontmatter: { WP01: 'lane: planned\n' },
    });
    assert.match((await act('claim')).reason, /no status log/);
    assert.equal(existsSync(log), false);
  });

  it("a coordinated mission whose only log is the primary's", async () => {
    const project = makeProject({ meta: { topology: 'coord', coordination_branch: BRANCH } });
    git(project.root, 'branch', BRANCH, 'HEAD~');
    await (await withWriter(project)).refused('claim', {}, /no status log yet/);
  });

  it('the wrong checkout, flat or coordinated', async () => {
    for (const coordinated of [false, true]) {
      const { refused, checkout } = await openProject({ coordinated });
      git(checkout, 'switch', '--quiet', '--create', 'other');
      await refused(
        'claim',
        {},
        new RegExp(`belongs on the branch ${coordinated ? BRANCH : 'birds'}, but .* is on other`),
      );
    }
  });

  it('an approval on 4.0 while lanes.json is unreadable', async () => {
    const files = { [`${FOLDER}/lanes.json`]: '{' };
    const { refused } = await openProject({
      version: '4.0.0',
      lanes: { WP01: 'for_review' },
      files,
    });
    await refused('approve', {}, /lanes.json cannot be read/);
  });

  it('a merge under way', async () => {
    const { refused, root } = await openProject();
    git(
      root,
      'branch',
      'other',
      git(root, 'commit-tree', '-p', 'HEAD', '-m', 'Other', 'HEAD^{tree}'),
    );
    git(root, 'merge', '--no-ff', '--no-commit', 'other');
    await refused('claim', {}, /middle of a merge/);
  });
});

describe('a write goes ahead', () => {
  for (const version of ['3.2.5', null]) {
    it(`under version ${version} once a log has an annotation`, async () => {
      const { act } = await openProject({
        version,
        files: seeded(annotation('WP01', { note: 'Hello' })),
      });
      assert.deepEqual(await act('claim'), { ok: true, lane: 'claimed' });
    });
  }

  it('without a commit on a protected branch or outside git, and says so once', async () => {
    const guarded = await openProject({ meta: { target_branch: 'main' } });
    git(guarded.root, 'branch', '--move', 'main');
    const plain = await openProject({ withGit: false });
    for (const { accepted, notices } of [guarded, plain]) {
      await accepted('claim');
      await accepted('block', { text: 'Fog' });
      assert.equal(notices.length, 1);
    }
    assert.match(guarded.notices[0].message, /not committed, because main is a protected branch/);
    assert.equal(git(guarded.root, 'log', '-1', '--format=%s'), 'Plan');
    assert.deepEqual(readdirSync(join(plain.root, '.kittify/spec-kitty-locks')), [
      `${MISSION}.status.lock`,
    ]);
  });

  it('under every key that some release locks', async () => {
    const { accepted, root } = await openProject({ meta: { mission_slug: 'birds' } });
    await accepted('claim');
    const keys = readdirSync(join(root, '.git/spec-kitty-locks')).map((name) =>
      name.replace('.status.lock', ''),
    );
    assert.deepEqual(new Set(keys), new Set([MISSION, 'birds', 'birds-01KZ4B7D']));
  });

  it('keeping the generation and the foreign keys of status.json', async () => {
    const snapshotAfterCancel = async (files) => {
      const { accepted, root } = await openProject({
        version: '4.0.0',
        lanes: { WP01: 'in_progress' },
        files,
      });
      await accepted('cancel', { text: 'No birds' });
      return JSON.parse(readFileSync(join(root, FOLDER, 'status.json'), 'utf8'));
    };
    assert.partialDeepStrictEqual(await snapshotAfterCancel({}), {
      schema_version: 2,
      work_packages: {
        WP01: {
          implementer_of_record: 'claude',
          cancellation_reason: 'No birds',
          reason_source: 'operator',
        },
      },
    });
    const first = await snapshotAfterCancel({
      [`${FOLDER}/status.json`]: '{"extra": 1, "work_packages": {"WP01": {"more": 2}}}',
    });
    assert.partialDeepStrictEqual(first, {
      extra: 1,
      work_packages: { WP01: { more: 2, lane: 'canceled' } },
    });
    assert.equal(first.schema_version ?? first.work_packages.WP01.implementer_of_record, undefined);
  });
});

describe('workspace content that points elsewhere', () => {
  it('is never written in an untrusted workspace', async () => {
    const { refused, root, writer, ref } = await openProject({ isTrusted: false });
    await refused('claim', {}, /not trusted/);
    await assert.rejects(writer.repair(ref(), 'rebuildSnapshot'), /not trusted/);
    assert.equal(existsSync(join(root, '.git/spec-kitty-locks')), false);
  });

  it('does not write through a linked log, even one inside the project', async () => {
    const { refused, root, log } = await openProject();
    renameSync(log, join(root, 'elsewhere.jsonl'));
    symlinkSync(join(root, 'elsewhere.jsonl'), log);
    await refused('claim', {}, /status.events.jsonl is a symbolic link/);
  });

  for (const [path, action] of [
    [`${FOLDER}/tasks/WP01-survey`, 'requestChanges'],
    ['.git/spec-kitty-locks', 'requestChanges'],
    ['.worktrees', 'start'],
  ]) {
    it(`does not follow a link at ${path}`, async () => {
      const { refused, root } = await openProject({
        lanes: { WP01: action === 'start' ? 'planned' : 'approved' },
      });
      const outside = temporaryFolder();
      symlinkSync(outside, join(root, path), 'junction');
      await refused(action, { text: 'No' }, /outside the project/);
      assert.deepEqual(readdirSync(outside), []);
    });
  }

  it('takes no slug or branch name for a path or an option', async () => {
    const root = join(temporaryFolder(), 'project');
    mkdirSync(root);
    const lanes = {
      mission_branch: '--track',
      planning_commit_sha: '--abort',
      lanes: [{ lane_id: 'lane-a', wp_ids: ['WP01'] }],
    };
    const files = { [`${FOLDER}/lanes.json`]: JSON.stringify(lanes) };
    const { refused, accepted } = await openProject({
      root,
      files,
      meta: { mission_slug: '../../../out', mid8: '/../../x' },
    });
    await refused('start', {}, /"--track" is not a safe name for a branch/);
    await accepted('claim', { actor: '$(touch ../out)' });
    assert.deepEqual(readdirSync(join(root, '..')), ['project']);
    assert.deepEqual(readdirSync(join(root, '.git/spec-kitty-locks')), [`${MISSION}.status.lock`]);
  });

  it('keeps text apart from options in the CLI command', async () => {
    const { workPackage, ref } = await openProject({ withGit: false });
    const args = cliArguments(releaseOf('3.1.10'), workPackage(), {
      ...ref(),
      action: 'block',
      text: '--force',
    });
    assert.equal(
      args.join(' '),
      `agent tasks move-task WP01 --mission ${MISSION} --to blocked --note=--force`,
    );
  });
});
