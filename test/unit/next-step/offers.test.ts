import assert from 'node:assert/strict';
import { offersFor } from '../../../src/core/next-step/offers.ts';
import { slugOf } from '../../../src/core/next-step/planning-arguments.ts';
import { inMission, log, openProject, workPackage } from './support.ts';

const offered = async ({ ask }) => offersFor(await ask()).map(({ command }) => command);

describe('the commands offered for a step', () => {
  it('follow the run from start to failure and recovery', async () => {
    const project = await openProject(inMission({ 'meta.json': '{}', 'spec.md': '' }));
    assert.deepEqual(await offered(project), ['handToAgent', 'advanceRun']);
    await project.change({ kind: 'advance' });
    assert.deepEqual(await offered(project), ['handToAgent', 'reportFailure']);
    project.write(inMission({ 'plan.md': '' }));
    assert.deepEqual(await offered(project), ['handToAgent', 'advanceRun', 'reportFailure']);
    await project.change({ kind: 'fail' });
    assert.deepEqual(await offered(project), ['recoverRun', 'openBoard']);
  });

  it('lead with finalizing when a late work package is all that is open', async () => {
    const project = await openProject({
      ...workPackage('WP01'),
      ...workPackage('WP02'),
      ...log('WP01 approved'),
    });
    assert.deepEqual(await offered(project), ['finalizeTasks', 'openBoard']);
  });

  it('are only to answer while a question is open', async () => {
    const project = await openProject({
      ...inMission({ 'meta.json': '{"mission_type": "launch"}' }),
      '.kittify/missions/launch/mission.yaml':
        'key: launch\nsteps:\n  - {id: go, requires_inputs: [date]}\n',
    });
    assert.deepEqual(await offered(project), ['answerQuestion', 'openBoard']);
  });

  it('give a new mission a name that the CLI accepts', () => {
    assert.deepEqual(['  Café menu: v2 ', '--help', '鳥'].map(slugOf), [
      'cafe-menu-v2',
      'help',
      '',
    ]);
  });
});
