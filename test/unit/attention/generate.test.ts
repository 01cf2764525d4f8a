import assert from 'node:assert/strict';
import { problemsOf } from '../../../src/core/projects/project.ts';
import { generateProject, LIVE, WIDE } from '../../bench/generate.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { lanesOf, openStore } from '../../support/stores.ts';

describe('generated projects', () => {
  it('are sound, and the same for the same seed', async () => {
    const read = async (seed) => {
      const root = generateProject(temporaryFolder(), { missions: 12, wide: true, seed });
      return (await openStore(root)).projects[0];
    };
    const lanes = ({ missions }) => [...missions].map(([name, each]) => [name, lanesOf(each)]);
    const project = await read(1);
    assert.deepEqual(problemsOf(project), []);
    assert.equal(project.missions.size, 12);
    assert.equal(project.missions.get(WIDE.slug).workPackages.size, 200);
    assert.deepEqual([...project.missions.get(LIVE.slug).laneTips.keys()], ['lane-k']);
    assert.deepEqual(lanes(await read(1)), lanes(project));
    assert.notDeepEqual(lanes(await read(2)), lanes(project));
  });
});
