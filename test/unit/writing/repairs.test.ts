import assert from 'node:assert/strict';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { git, writeFiles } from '../../support/folders.ts';
import { annotation, COORDINATION, FOLDER, rowsUpTo, transition } from '../../support/projects.ts';
import { openProject } from '../../support/writers.ts';

const LOG = `${FOLDER}/status.events.jsonl`;

describe('repairs', () => {
  async function mend(log, repair) {
    const project = await openProject({ files: { [LOG]: log } });
    assert.ok(project.mission().problems.some((problem) => problem.repair === repair));
    writeFiles({ '.git/MERGE_HEAD': git(project.root, 'rev-parse', 'HEAD') }, project.root);
    const [backup] = await project.writer.repair(project.ref(), repair);
    assert.deepEqual(readFileSync(backup), Buffer.from(log));
    assert.deepEqual(project.mission().problems, []);
    await assert.rejects(project.writer.repair(project.ref(), repair), /no longer applies/);
    return readFileSync(project.log, 'utf8');
  }
  const seed = rowsUpTo('WP01', 'planned');

  it('joins both sides of a conflict during a merge, with a shared row once', async () => {
    const [shared, ours, theirs] = ['both', 'öurs', 'theirs'].map((note) =>
      annotation('WP01', { note }),
    );
    const log = `${seed}<<<<<<< HEAD\n${shared}${ours}||||||| base\n=======\n${shared}${theirs}>>>>>>> topic\n`;
    assert.equal(await mend(log, 'joinConflict'), seed + shared + ours + theirs);
  });

  it('sets a torn line aside', async () => {
    assert.equal(await mend(`${seed}{"actor": "cl`, 'setTornLineAside'), seed);
  });

  it('offers to set aside no line that holds a whole row', async () => {
    const row = transition('WP01', 'planned', 'claimed').trim();
    for (const line of [`${row},`, `{"actor": "cl${row}`]) {
      const { mission } = await openProject({ withGit: false, files: { [LOG]: seed + line } });
      assert.deepEqual(
        mission().problems.map(({ line: at, repair }) => [at, repair]),
        [[2, undefined]],
      );
    }
  });

  it('drops a byte order mark', async () => {
    assert.equal(await mend(`\uFEFF${seed}`, 'dropByteOrderMark'), seed);
  });

  it('rebuilds a status.json that is behind', async () => {
    const { accepted, log, store, mission, writer, ref, root } = await openProject({
      coordinated: true,
    });
    await accepted('claim');
    appendFileSync(log, annotation('WP01', { note: 'Later' }));
    await store.ready();
    assert.partialDeepStrictEqual(mission().problems, [
      { path: `${COORDINATION}/${FOLDER}/status.json`, repair: 'rebuildSnapshot' },
    ]);
    await writer.repair(ref(), 'rebuildSnapshot');
    assert.deepEqual(mission().problems, []);
    assert.match(readFileSync(join(root, COORDINATION, FOLDER, 'status.json'), 'utf8'), /"Later"/);
  });
});
