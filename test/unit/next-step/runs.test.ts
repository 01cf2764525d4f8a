import assert from 'node:assert/strict';
import { cpSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { decideNext } from '../../../src/core/next-step/decide.ts';
import { DiskFiles } from '../../../src/workspace/files/disk-files.ts';
import { gatherFacts, openProjectPorts } from '../../../src/workspace/next-step/facts.ts';
import { newRun, saveRun } from '../../../src/workspace/next-step/run-lifecycle.ts';
import { temporaryFolder } from '../../support/folders.ts';
import {
  contentsOf,
  FOLDER,
  INDEX,
  inMission,
  log,
  meta,
  MISSION,
  openProject,
  workPackage,
} from './support.ts';

const ADVANCE = { kind: 'advance' };
const SOURCES = ['\r', '\r\n', '\n'].map((end) => `{"type": "source_documented"}${end}`).join('');
const APPROVAL = 'torn {\n{"type": "gate_passed", "name": "publication_approved"}\n';

async function started(files = meta(), options) {
  const project = await openProject(files, options);
  await project.change(ADVANCE);
  const statePath = `${project.runFolder()}/state.json`;
  const edit = (fields) =>
    project.write({ [statePath]: JSON.stringify({ ...project.state(), ...fields }) });
  return { ...project, statePath, edit };
}

describe('changing a run', () => {
  for (const [family, walk] of Object.entries({
    research: {
      scoping: { 'spec.md': '' },
      methodology: { 'plan.md': '' },
      gathering: { 'source-register.csv': '', 'mission-events.jsonl': SOURCES },
      synthesis: { 'findings.md': '' },
      output: { 'report.md': '', 'mission-events.jsonl': SOURCES + APPROVAL },
      accept: null,
    },
    documentation: {
      discover: { 'spec.md': '' },
      audit: { 'gap-analysis.md': '' },
      design: { 'plan.md': '' },
      generate: { 'docs/a/b.md': '' },
      validate: { 'audit-report.md': '' },
      publish: { 'release.md': '' },
      accept: null,
    },
    plan: {
      specify: { 'spec.md': '' },
      research: { 'research.md': '' },
      plan: { 'plan.md': '' },
      review: null,
    },
  })) {
    it(`walks a ${family} mission, held at each guard until it is met`, async () => {
      const { change, write, ask } = await started(meta({ mission_type: family }));
      for (const [step, files] of Object.entries(walk)) {
        assert.equal((await ask()).step, step);
        if (files) {
          const { decision, hasChanged } = await change(ADVANCE);
          assert.deepEqual([decision.kind, hasChanged], ['blocked', false]);
          write(inMission(files));
        }
        await change(ADVANCE);
      }
      assert.equal((await ask()).kind, 'terminal');
    });
  }

  it('shows a run that lags, and catches up without passing the step shown', async () => {
    const { write, ask, change, state } = await started();
    write(inMission({ 'spec.md': '', 'plan.md': '' }));
    const { step, run } = await ask();
    assert.deepEqual([step, run.issuedStep, run.lags], ['tasks', 'discovery', true]);
    assert.equal((await change(ADVANCE)).decision.run.lags, false);
    assert.deepEqual(state().completed_steps, ['discovery', 'specify', 'plan']);
  });

  it('lets approved work packages override a research run that was left behind', async () => {
    const { write, ask } = await started(meta({ mission_type: 'research' }));
    write(inMission({ 'spec.md': '', 'plan.md': '' }));
    write({ ...workPackage('WP01'), ...log('WP01 approved') });
    const { step, run } = await ask();
    assert.deepEqual([step, run.lags], ['accept', true]);
  });

  it('opens the implement step again after a rejection', async () => {
    const { write, ask } = await started({ ...workPackage('WP01'), ...log('WP01 for_review') });
    write(log('WP01 for_review', 'WP01 planned'));
    const { step, steps, run } = await ask();
    assert.deepEqual([step, steps[4].isComplete, run.issuedStep], ['implement', false, 'review']);
  });

  for (const [step, files] of Object.entries({
    discovery: meta(),
    implement: { ...workPackage('WP01'), ...log('WP01 planned') },
  })) {
    it(`recovers from a failure at ${step} by issuing it again`, async () => {
      const { change, ask, state } = await openProject(files);
      await change({ kind: 'fail', note: 'No network' });
      const { kind, reason, need } = await ask();
      assert.deepEqual([kind, need], ['blocked', 'recovery']);
      assert.match(reason, /No network/);
      await change({ kind: 'recover' });
      assert.deepEqual([state().blocked_reason, state().issued_step_id], [null, step]);
    });
  }

  it('issues a failed step again although it left its file behind', async () => {
    const { change, write } = await started(inMission({ 'spec.md': '' }));
    write(inMission({ 'plan.md': 'half' }));
    await change({ kind: 'fail' });
    assert.equal((await change({ kind: 'recover' })).decision.step, 'plan');
  });

  it('does not close a run while a work package is open again', async () => {
    const { change, write, state } = await started({
      ...workPackage('WP01'),
      ...log('WP01 approved'),
    });
    write(log('WP01 approved', 'WP01 planned'));
    assert.equal((await change(ADVANCE)).decision.workPackage, 'WP01');
    assert.equal(state().issued_step_id, 'accept');
  });

  it('recovers from drift, keeping keys it does not know', async () => {
    const { edit, write, ask, change, state } = await started();
    write({ 'template.yaml': 'edited' });
    edit({ template_path: '<root>/template.yaml', later_key: 1 });
    assert.equal((await ask()).run.isStuck, true);
    await change({ kind: 'recover' });
    assert.deepEqual([(await ask()).step, state().later_key], ['discovery', 1]);
  });

  it('goes on after a stop was emptied by hand, and keeps its events off a torn line', async () => {
    const { edit, write, read, change, runFolder } = await started();
    const events = `${runFolder()}/run.events.jsonl`;
    edit({ blocked_reason: '' });
    write({ [events]: '{"torn' });
    assert.equal((await change(ADVANCE)).decision.step, 'specify');
    assert.match(read(events), /^\{"torn\n\{"event_type": "NextStepAutoCompleted"/);
  });

  it('keeps the runs of other missions', async () => {
    const { read } = await started({ ...meta(), [INDEX]: '{"other": {"run_id": "a", "more": 1}}' });
    assert.deepEqual(JSON.parse(read(INDEX)).other, { run_id: 'a', more: 1 });
  });

  it('continues in a copied repository, leaving the original alone', async () => {
    const original = await started();
    const before = contentsOf(original.root);
    const root = temporaryFolder();
    cpSync(original.root, root, { recursive: true });
    assert.equal(
      (await (await openProject({}, { root })).change(ADVANCE)).decision.step,
      'specify',
    );
    assert.deepEqual(contentsOf(original.root), before);
  });

  it('tells the CLI where a moved run is now, once it is recovered', async () => {
    const original = await started({ ...meta(), [INDEX]: '{"other": {"run_id": "a"}}' });
    const root = temporaryFolder();
    cpSync(original.root, root, { recursive: true });
    const { change, read, runFolder } = await openProject({}, { root });
    await change({ kind: 'recover' });
    const index = JSON.parse(original.read(INDEX));
    index[MISSION].run_dir = join(root, runFolder());
    assert.deepEqual(JSON.parse(read(INDEX)), index);
  });

  it('does not take the run of another mission that has the same slug', async () => {
    const fields = JSON.stringify({ mission_slug: MISSION });
    const { nextSteps, ref, write, read, root } = await started(meta({ mission_id: 'ONE' }));
    const runOf = async (mission) => (await nextSteps.decision({ ...ref, mission })).run;
    write({ 'kitty-specs/002-copy/meta.json': fields });
    assert.equal(await runOf('002-copy'), undefined);

    rmSync(join(root, FOLDER), { recursive: true });
    write({
      'kitty-specs/003-same/meta.json': fields.replace('{', '{"mission_id": "ONE", '),
      'kitty-specs/004-other/meta.json': fields.replace('{', '{"mission_id": "TWO", '),
    });
    assert.equal((await runOf('003-same')).id, JSON.parse(read(INDEX))[MISSION].run_id);
    assert.equal(await runOf('004-other'), undefined);
  });

  it('starts no run while meta.json cannot say what type the mission has', async () => {
    const { change, state } = await openProject(
      inMission({ 'meta.json': '{"mission_type": "research",}' }),
    );
    assert.match((await change(ADVANCE)).reason, /meta\.json:1: The JSON is not valid/);
    assert.equal(state(), null);
  });

  it('refuses the second of two clicks on one step', async () => {
    const { change } = await started();
    const results = await Promise.all(
      [1, 2].map(() => change({ ...ADVANCE, seenStep: 'discovery' })),
    );
    assert.deepEqual(
      results.map(({ ok }) => ok),
      [true, false],
    );
  });

  it('does not write over a change made since the run was read', async () => {
    const { root, store, ref, edit, state } = await started();
    const mission = store.mission(ref);
    const ports = openProjectPorts((folder) => new DiskFiles(folder), root, {
      trusted: true,
      env: {},
    });
    const { facts, lookup } = await gatherFacts(new DiskFiles(root), ports, mission);
    const { change } = decideNext(
      facts,
      ADVANCE,
      { actor: { id: 'a', type: 'llm' }, now: 0 },
      newRun(root),
    );
    edit({ blocked_reason: 'theirs' });
    assert.equal(saveRun(mission, lookup, change), false);
    assert.equal(state().blocked_reason, 'theirs');
  });

  for (const [name, damage] of Object.entries({
    'a torn index': () => [INDEX, '{"001-demo": {'],
    'an id that is a path': () => [INDEX, `{"${MISSION}": {"run_id": "../../../x"}}`],
    'an empty state': (path) => [path, ''],
    'a state without its required keys': (path) => [path, '{"run_id": "a"}'],
    'a broken frozen template': (path) => [
      path.replace('state.json', 'mission_template_frozen.yaml'),
      '[',
    ],
  })) {
    it(`reports ${name} and never overwrites it`, async () => {
      const { statePath, write, root, ask, change } = await started();
      const [path, text] = damage(statePath);
      write({ [path]: text });
      const before = contentsOf(root);
      const { kind, problems } = await ask();
      assert.deepEqual([kind, problems.map((problem) => problem.path)], ['blocked', [path]]);
      for (const command of ['advance', 'recover']) {
        assert.ok((await change({ kind: command })).reason.startsWith(path));
      }
      assert.deepEqual(contentsOf(root), before);
    });
  }

  it('still advises on work packages when the index is damaged', async () => {
    const { ask } = await openProject({
      ...workPackage('WP01'),
      ...log('WP01 planned'),
      [INDEX]: '[]',
    });
    const { workPackage: chosen, problems } = await ask();
    assert.deepEqual([chosen, problems[0].path], ['WP01', INDEX]);
  });

  it('writes nothing through a link that leaves the project', async () => {
    const { root, change } = await openProject({ ...meta(), [INDEX]: '{}' });
    const outside = temporaryFolder();
    symlinkSync(outside, join(root, '.kittify/runtime/runs'));
    assert.match((await change(ADVANCE)).reason, /outside the project/);
    assert.deepEqual(contentsOf(outside), []);
  });

  it('writes nothing in an untrusted workspace', async () => {
    const { root, change } = await openProject(meta(), { isTrusted: false });
    const before = contentsOf(root);
    assert.match((await change(ADVANCE)).reason, /Trust/);
    assert.deepEqual(contentsOf(root), before);
  });

  it('lets only the owner answer an audit, and asks again after a rejection is recovered', async () => {
    const { change, ask } = await openProject({
      ...meta({ mission_type: 'launch' }),
      '.kittify/missions/launch/mission.yaml':
        'key: launch\naudit_steps:\n  - {id: signoff, audit: {enforcement: blocking}}\n',
    });
    const answer = (text, more) =>
      change({ kind: 'answer', question: 'audit:signoff', answer: text, ...more });
    assert.match((await answer('approve')).reason, /names none/);
    assert.match((await answer('maybe', { takeOwnership: true })).reason, /approve, reject/);
    assert.equal((await answer('reject', { takeOwnership: true })).decision.kind, 'blocked');
    assert.equal((await change({ kind: 'recover' })).decision.question.id, 'audit:signoff');
    const other = { actor: { id: 'codex', type: 'human' }, takeOwnership: true };
    assert.match((await answer('approve', other)).reason, /owner, claude/);
    assert.match(
      (await answer('approve', { actor: { id: 'claude', type: 'llm' } })).reason,
      /Only a person/,
    );
    await answer('approve');
    assert.equal((await ask()).kind, 'terminal');
  });
});
