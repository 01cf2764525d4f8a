import assert from 'node:assert/strict';
import { temporaryFolder, writeFiles } from '../../support/folders.ts';
import { FOLDER, inMission, meta, openProject } from './support.ts';

const brief = ({ kind, step, workPackage }) => [kind, step, workPackage].filter(Boolean).join(' ');
const places = ({ guardFailures }) =>
  guardFailures.map(({ about, path, line }) => [about, path.replace(`${FOLDER}/`, ''), line]);

describe('finding a template', () => {
  const template = (step, key = 'launch') =>
    `mission: {key: ${key}}\nsteps:\n  - {id: ${step}, title: A}\n`;
  const launch = meta({ mission_type: 'launch' });

  it('takes the first root that has it, and follows changes', async () => {
    const home = writeFiles({ '.kittify/missions/launch/mission.yaml': template('home') });
    const paths = temporaryFolder();
    const { ask, write } = await openProject(launch, {
      env: { HOME: home, SPEC_KITTY_MISSION_PATHS: paths },
    });
    const expect = async (step) => assert.equal((await ask()).step, step);
    await expect('home');
    write({
      '.kittify/config.yaml': 'mission_packs: [pack]',
      'pack/missions/launch/mission.yaml': template('pack'),
    });
    await expect('pack');
    write({ '.kittify/missions/launch/mission.yaml': template('project') });
    await expect('project');
    write({ '.kittify/overrides/missions/mission.yaml': template('other', 'other') });
    await expect('project');
    write({ '.kittify/overrides/missions/launch/mission-runtime.yaml': template('override') });
    await expect('override');
    writeFiles({ 'launch/mission.yaml': template('environment') }, paths);
    await expect('environment');
  });

  it('reads a pack outside the project only when trusted', async () => {
    const pack = writeFiles({
      'mission-pack.yaml': 'missions: [{key: launch, path: ./deep/file.yaml}]',
      'deep/file.yaml': template('listed'),
    });
    const files = { ...launch, '.kittify/config.yaml': `mission_packs: [${JSON.stringify(pack)}]` };
    assert.equal(brief(await (await openProject(files)).ask()), 'step listed');
    assert.equal(brief(await (await openProject(files, { isTrusted: false })).ask()), 'blocked');
  });

  it('names the line of a faulty template', async () => {
    const path = '.kittify/missions/launch/mission.yaml';
    const { ask } = await openProject({
      ...launch,
      [path]: 'key: launch\nsteps:\n  - title: No id\n',
    });
    assert.deepEqual(places(await ask()), [['run', path, 2]]);
  });

  it('says so when a template has the key of another type', async () => {
    const path = '.kittify/missions/launch/mission.yaml';
    const { ask } = await openProject({ ...launch, [path]: template('draft', 'Launch') });
    assert.match((await ask()).reason, /mission\.yaml:1: The template's key is "Launch"/);
  });

  it("chains a workflow's actions after discovery", async () => {
    const { ask, change } = await openProject({
      ...meta({ workflow_id: 'designed' }),
      ...inMission({ 'spec.md': '' }),
      '.kittify/overrides/workflows/designed.workflow.yaml':
        'initial: specify\nactions:\n  - action_name: specify\n  - {action_name: sketch, agent_profile: designer-dagmar, description: Draw it}\n  - action_name: plan\n',
    });
    const { steps, step, profile, instructions } = await ask();
    assert.deepEqual(
      steps.map(({ id }) => id),
      ['discovery', 'specify', 'sketch', 'plan'],
    );
    assert.deepEqual([step, profile, instructions], ['sketch', 'designer-dagmar', 'Draw it']);
    await change({ kind: 'advance' });
    assert.equal((await change({ kind: 'advance' })).decision.step, 'plan');
  });
});
