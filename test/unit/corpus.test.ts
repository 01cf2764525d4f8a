import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { logPath } from '../../src/core/missions/mission.ts';
import {
  corpusJson,
  describeWithCorpus,
  restoreRecording,
  unpackMissions,
} from '../support/corpus.ts';
import { git, temporaryFolder, writeFiles } from '../support/folders.ts';
import { lanesOf, openStore, snapshotAt } from '../support/stores.ts';

describeWithCorpus('300 real missions', () => {
  let snapshot;
  before(async () => (snapshot = await snapshotAt(unpackMissions())));

  it('reads every work package as the CLI does', () => {
    const { missions } = corpusJson('missions.expected.json.xz');
    assert.deepEqual(Object.keys(snapshot.missions).sort(), Object.keys(missions).sort());
    for (const [name, { progress, workPackages }] of Object.entries(missions)) {
      assert.deepEqual(snapshot.missions[name], { progress, workPackages }, name);
    }
    assert.equal(
      Object.values(missions).flatMap((mission) => Object.keys(mission.workPackages)).length,
      1835,
    );
  });

  it('reports only stale snapshots and missing coordination branches', () => {
    assert.deepEqual(
      snapshot.problems.filter(({ path }) => !/\/(status|meta)\.json$/.test(path)),
      [],
    );
    assert.ok(snapshot.problems.length < 20, `${snapshot.problems.length} problems`);
  });
});

describeWithCorpus('faults that people have reported', () => {
  for (const { name, files, expect } of corpusJson('field-cases.json')) {
    it(name, async () => {
      const { missions, problems } = await snapshotAt(writeFiles(files));
      assert.partialDeepStrictEqual(missions, expect.missions);
      if (expect.problem) {
        assert.ok(problems.some(({ path, line }) => path === expect.problem && line >= 1));
      }
    });
  }
});

describeWithCorpus('repositories that the CLI drove', () => {
  for (const [name, expected] of Object.entries(corpusJson('recorded/expected.json'))) {
    it(`${name}: as left, from a worktree, from a clone and without worktrees`, async () => {
      const root = restoreRecording(name);
      const read = async (folder, project = root) => {
        const store = await openStore(folder);
        assert.deepEqual(
          store.missions().map(({ ref }) => ref),
          [{ project, mission: expected.mission_slug }],
        );
        assert.deepEqual(lanesOf(store.missions()[0]), expected.lanes, folder);
        store.dispose();
        return store.missions()[0];
      };
      const mission = await read(root);
      assert.equal(logPath(mission), expected.event_log);
      assert.deepEqual(mission.problems, []);
      for (const { path } of expected.worktrees) await read(join(root, path));

      const clone = temporaryFolder();
      git(clone, 'clone', '--quiet', root, '.');
      await read(clone, clone);

      rmSync(join(root, '.worktrees'), { recursive: true, force: true });
      await read(root);
    });
  }
});
