import assert from 'node:assert/strict';
import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../../support/eventually.ts';
import { git, temporaryFolder, writeFiles } from '../../support/folders.ts';
import {
  contentsOf,
  FOLDER,
  inMission,
  log,
  meta,
  MISSION,
  openProject,
  workPackage,
} from './support.ts';

const SPEC = '# Demo\n\n## Requirements\n\n- **FR-001**: Greet.\n- **FR-002**: Part.\n';
const brief = ({ kind, step, workPackage }) => [kind, step, workPackage].filter(Boolean).join(' ');
const places = ({ guardFailures }) =>
  guardFailures.map(({ about, path, line }) => [about, path.replace(`${FOLDER}/`, ''), line]);
const completed = ({ steps }) => steps.filter(({ isComplete }) => isComplete).map(({ id }) => id);

describe('asking for the next step', () => {
  it('follows a mission from an empty folder to accept, as each file appears', async () => {
    const root = temporaryFolder();
    mkdirSync(join(root, FOLDER), { recursive: true });
    const { nextSteps, ref, write } = await openProject({}, { root });
    let shown = nextSteps.current(ref);
    nextSteps.onDidChange(([changed]) => (shown = nextSteps.current(changed)));
    const moves = [];
    const move = (...more) => (moves.push(...more), log(...moves));
    const one = workPackage('WP01', 'dependencies: []', 'requirement_refs: [FR-001]');
    const two = workPackage('WP02', 'dependencies: [WP01]', 'requirement_refs: [FR-002]');
    for (const [files, expected, failures = []] of [
      [{}, 'step discovery'],
      [inMission({ 'spec.md': SPEC }), 'step plan', ['plan.md']],
      [inMission({ 'plan.md': '' }), 'step tasks', ['tasks.md', 'tasks']],
      [inMission({ 'tasks.md': '' }), 'step tasks', ['tasks']],
      [one, 'step tasks', ['spec.md']],
      [two, 'step tasks', ['tasks/WP01-part.md']],
      [move('WP01 planned', 'WP02 planned'), 'step implement WP01'],
      [move('WP01 for_review'), 'step review WP01'],
      [move('WP01 in_review'), 'blocked review', ['tasks/WP01-part.md', 'tasks/WP02-part.md']],
      [move('WP01 planned'), 'step implement WP01'],
      [move('WP01 approved'), 'step implement WP02'],
      [move('WP02 approved'), 'step accept'],
      [move('WP01 done', 'WP02 done'), 'terminal'],
    ]) {
      write(files);
      await eventually(() =>
        assert.deepEqual(
          [brief(shown), places(shown).map(([, path]) => path)],
          [expected, failures],
        ),
      );
    }
    assert.ok(!contentsOf(root).some(([path]) => path.includes('.kittify')));
  });

  it("gives the API's form, never stale", async () => {
    const { nextSteps, ref, write } = await openProject(meta());
    assert.deepEqual(await nextSteps.nextStep(ref), {
      kind: 'step',
      step: 'discovery',
      action: 'research',
      guardFailures: [],
    });
    write(inMission({ 'spec.md': '' }));
    assert.deepEqual(await nextSteps.nextStep(ref), {
      kind: 'step',
      step: 'plan',
      action: 'plan',
      guardFailures: [{ message: 'plan.md does not exist yet.' }],
    });
    write({ ...workPackage('WP01'), ...log('WP01 planned') });
    assert.equal((await nextSteps.nextStep(ref)).workPackage, 'WP01');
    await assert.rejects(nextSteps.nextStep({ ...ref, mission: 'other' }), /no mission "other"/);
  });

  for (const [variant, saved] of Object.entries({
    'as written': (text) => text,
    'with a byte order mark and CRLF': (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  })) {
    it(`points at each line at fault, in files ${variant}`, async () => {
      const files = {
        ...meta({ change_mode: 'bulk_edit' }),
        ...inMission({
          'spec.md': `${SPEC}It also logs (FR-003).\n`,
          'plan.md': '',
          'tasks.md': '## WP03\nRequirements: FR-008\n',
          'occurrence_map.yaml':
            'target:\n  term: TBD\ncategories:\n  import_paths: {action: move}\nmoves: 3\n',
        }),
        ...workPackage('WP01', 'requirement_refs: [fr-001]'),
        ...workPackage('WP02', 'dependencies: []', 'requirement_refs: [FR-002, FR-009]'),
        ...workPackage('WP03', 'dependencies: []'),
      };
      const { ask } = await openProject(
        Object.fromEntries(Object.entries(files).map(([path, text]) => [path, saved(text)])),
      );
      assert.deepEqual(places(await ask()), [
        ['undeclaredRequirement', 'spec.md', 7],
        ['requirementMapping', 'tasks/WP02-part.md', 4],
        ['requirementMapping', 'tasks.md', 2],
        ['requirementMapping', 'spec.md', 6],
        ['dependencies', 'tasks/WP01-part.md', 1],
        ...[2, 3, 4, 5].map((line) => ['occurrenceMap', 'occurrence_map.yaml', line]),
      ]);
    });
  }

  it('names the profile, the worktree and the complete steps', async () => {
    const { ask } = await openProject({
      ...workPackage('WP01'),
      ...log('WP01 for_review'),
      ...inMission({ 'lanes.json': '{"lanes": [{"lane_id": "lane-a", "wp_ids": ["WP01"]}]}' }),
    });
    const decision = await ask();
    assert.equal(decision.profile, 'reviewer-renata');
    assert.equal(decision.commitTarget.checkout, `.worktrees/${MISSION}-lane-a`);
    assert.deepEqual(completed(decision), ['discovery', 'specify', 'plan', 'tasks', 'implement']);
  });

  it('advises on a merged mission again once it is reopened', async () => {
    const reopened = (timestamp, ...moves) =>
      inMission({
        'status.events.jsonl': `${Object.values(log(...moves)).join('')}${JSON.stringify({ event_type: 'MissionReopened', timestamp })}\n`,
      });
    const { ask, write } = await openProject({
      ...meta({ accepted_at: '2026-02-01T00:00:00Z', merged_at: '2026-02-02T00:00:00Z' }),
      ...workPackage('WP01'),
      ...reopened('2026-01-15T00:00:00Z', 'WP01 planned'),
    });
    assert.equal(brief(await ask()), 'terminal');
    write(reopened('2026-03-01T00:00:00Z', 'WP01 planned'));
    assert.equal(brief(await ask()), 'step implement WP01');
    write(reopened('2026-03-01T00:00:00Z', 'WP01 planned', 'WP01 approved'));
    assert.equal((await ask()).action, 'accept');
  });

  it('does not ask for the input of a step that the files show to be done', async () => {
    const { ask, write } = await openProject({
      ...meta(),
      '.kittify/overrides/missions/software-dev/mission-runtime.yaml': `key: software-dev
steps:
  - {id: specify, requires_inputs: [ticket]}
  - {id: plan, depends_on: [specify]}
  - {id: implement, depends_on: [plan], requires_inputs: [budget]}`,
    });
    assert.equal(brief(await ask()), 'decision_required specify');
    write(inMission({ 'spec.md': '' }));
    assert.equal(brief(await ask()), 'step plan');
    write({ ...workPackage('WP01'), ...log('WP01 in_progress') });
    assert.equal(brief(await ask()), 'step implement WP01');
  });

  for (const [name, files] of Object.entries({
    'a custom type': {
      ...meta({ mission_type: 'launch' }),
      '.kittify/missions/launch/mission.yaml':
        'key: launch\nsteps: [{id: go, requires_inputs: [date]}]',
    },
    'a workflow that ends at review': {
      ...meta({ workflow_id: 'short' }),
      '.kittify/overrides/workflows/short.workflow.yaml':
        'actions: [{action_name: implement}, {action_name: review}]',
    },
  })) {
    it(`lets the work packages of ${name} decide when there is no run`, async () => {
      const { ask, write } = await openProject({
        ...files,
        ...workPackage('WP01'),
        ...log('WP01 planned'),
      });
      assert.equal(brief(await ask()), 'step implement WP01');
      write(log('WP01 planned', 'WP01 approved'));
      assert.equal(brief(await ask()), 'step accept');
    });
  }

  it('blocks on a work package that has no file to hand over', async () => {
    const decision = await (await openProject(log('WP01 planned'))).ask();
    assert.equal(decision.kind, 'blocked');
    assert.match(decision.reason, /WP01 is in the log but has no file/);
  });

  it('does not ask to finalize when the log that counts cannot be seen', async () => {
    const { ask } = await openProject({
      ...meta({ coordination_branch: 'kitty/gone' }),
      ...inMission({ 'spec.md': SPEC, 'plan.md': '', 'tasks.md': '' }),
      ...workPackage('WP01', 'dependencies: []', 'requirement_refs: [FR-001, FR-002]'),
    });
    const decision = await ask();
    assert.deepEqual(
      [decision.kind, places(decision)],
      ['blocked', [['unreadable', 'meta.json', 1]]],
    );
  });

  it('reads the artifacts of a mission that is only on its branch', async () => {
    const root = writeFiles({ '.kittify/config.yaml': '' });
    const commit = () => {
      git(root, 'add', '.');
      git(root, '-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-m', 'Add');
    };
    git(root, 'init', '-b', 'dev');
    commit();
    git(root, 'switch', '-c', `kitty/mission-${MISSION}`);
    writeFiles({ ...meta(), ...inMission({ 'spec.md': SPEC }) }, root);
    commit();
    git(root, 'switch', 'dev');
    assert.equal(brief(await (await openProject({}, { root })).ask()), 'step plan');
  });

  it('is not trapped by a loop of links under docs/', async () => {
    const { ask, root } = await openProject({
      ...meta({ mission_type: 'documentation' }),
      ...inMission({ 'spec.md': '', 'gap-analysis.md': '', 'plan.md': '', 'docs/notes.txt': '' }),
    });
    for (const name of ['a', 'b']) symlinkSync('.', join(root, FOLDER, 'docs', name));
    assert.equal(brief(await ask()), 'step generate');
  });

  it('forgets a mission that leaves the store', async () => {
    const { nextSteps, ref, root, ask, store } = await openProject(meta());
    await ask();
    const changes = [];
    nextSteps.onDidChange((refs) => changes.push(...refs));
    rmSync(join(root, FOLDER), { recursive: true });
    await store.ready();
    assert.deepEqual([nextSteps.current(ref), changes], [undefined, [ref]]);
  });

  it("ranks today's work above abandoned missions, however urgent", async () => {
    const now = Date.UTC(2026, 5, 1);
    const created = (name, days, fields = {}) => ({
      [`kitty-specs/${name}/meta.json`]: JSON.stringify({
        created_at: new Date(now - days * 86_400_000).toISOString(),
        ...fields,
      }),
    });
    const { nextSteps } = await openProject({
      ...workPackage('WP01'),
      ...log('WP01 for_review'),
      ...created('last-week', 7, { mission_type: 'unknown' }),
      ...created('this-hour', 0.01),
      ...created('broken-today', 0.5, { mission_type: 'unknown' }),
      ...created('merged', 0, { merged_at: '2026-06-01' }),
    });
    const ranked = await nextSteps.ranking(now);
    assert.deepEqual(
      ranked.map(({ mission, needsYou }) => [mission.ref.mission, needsYou]),
      [
        ['broken-today', true],
        ['this-hour', false],
        ['last-week', true],
        [MISSION, false],
      ],
    );
    assert.equal(
      ranked.at(-1).why,
      'Finished work waits for review, but nothing has happened for 151d.',
    );
  });
});
