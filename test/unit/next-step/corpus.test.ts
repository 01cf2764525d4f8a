import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { corpusJson, describeWithCorpus, unpackMissions } from '../../support/corpus.ts';
import { DEPARTURES } from './departures.ts';
import {
  contentsOf,
  INDEX,
  log,
  inMission,
  meta,
  openProject,
  rowsOf,
  workPackage,
} from './support.ts';

const TOPICS = {
  missingArtifact: /^Required( artifact missing|:)/,
  undeclaredRequirement: /^Bare-prose/,
  requirementMapping: /^Requirement mapping/,
  dependencies: /missing 'dependencies'/,
  occurrenceMap: /^Occurrence map|categories/,
  sources: /^Insufficient sources/,
  publication: /^Publication/,
  unknownStep: /^No guard registered/,
};

const topicsOf = (failures = []) =>
  Object.keys(TOPICS).filter((topic) => failures.some((text) => TOPICS[topic].test(text)));

const runOf = (state) =>
  state && {
    completed: state.completed_steps,
    issued: state.issued_step_id,
    isStopped: Boolean(state.blocked_reason),
  };

/** A recorded answer in our terms. The CLI's queries have no kind of their own. */
function recorded({ call, decision = { kind: 'blocked' }, run_after }, guardFailures) {
  const { mission_state: state, decision_id: question } = decision;
  const queried = question
    ? 'decision_required'
    : ({ done: 'terminal', blocked: 'blocked' }[state] ?? 'step');
  const kind = decision.kind === 'query' ? queried : decision.kind;
  const step = ['step', 'decision_required'].includes(kind)
    ? (decision.step_id ?? decision.preview_step ?? state)
    : undefined;
  const command = step === 'discovery' ? 'research' : step?.replace(/^tasks_/, 'tasks-');
  return {
    kind,
    step,
    action: kind === 'step' ? (decision.action ?? command) : undefined,
    workPackage: decision.wp_id,
    question,
    failures: topicsOf(call === 'query' ? guardFailures : decision.guard_failures),
    run: runOf(run_after),
  };
}

function ours(decision, listsFailures) {
  const { kind, step, action, workPackage, question, guardFailures } = decision;
  const topics = guardFailures
    .map(({ about }) => about)
    .filter((about) => about !== 'run' && about !== 'workPackage');
  return {
    kind,
    step: kind === 'blocked' ? undefined : step,
    action: kind === 'step' ? action : undefined,
    workPackage,
    question: question?.id,
    failures: listsFailures ? [...new Set(topics)] : [],
  };
}

/** Makes a recorded call. A refusal counts as blocked, as does an error of the CLI's. */
async function perform(project, call) {
  const before = contentsOf(project.root);
  const asked = await project.ask();
  assert.deepEqual(contentsOf(project.root), before);
  if (call === 'query') return asked;
  const command = call.startsWith('answer:')
    ? { kind: 'answer', question: asked.question.id, answer: call.slice('answer:'.length) }
    : call === 'success'
      ? { kind: 'advance' }
      : { kind: 'fail', result: call };
  const result = await project.change(command);
  if (!result.ok) assert.deepEqual(contentsOf(project.root), before);
  return result.decision ?? { kind: 'blocked', guardFailures: [] };
}

describeWithCorpus('the next step, against the recorded CLI', () => {
  for (const { name, files, calls, guards, issued_step } of corpusJson('next-step/cases.json')
    .cases) {
    const [why, departures] = DEPARTURES[name] ?? [];
    it(why ? `${name} departs: ${why}` : name, async () => {
      const project = await openProject(files);
      const isDamaged = name === 'dev-broken-state';
      let issued = issued_step;
      for (const [index, each] of calls.entries()) {
        const expected = {
          ...recorded(each, isDamaged ? [] : guards?.failures),
          ...departures?.[index],
        };
        const decision = await perform(project, each.call);
        // The recording has a guard's failures only for a step that was issued before the call.
        const listsFailures =
          expected.failures.length > 0 || (issued !== null && decision.step === issued);
        const run = isDamaged ? expected.run : runOf(project.state());
        assert.deepEqual({ ...ours(decision, listsFailures), run }, expected, `call ${index}`);
        issued = each.call === 'query' ? issued : null;
      }
    });
  }
});

describeWithCorpus('runs shared with the CLI', () => {
  const { runs } = corpusJson('next-step/recorded-runs.json');
  const stage = (run, name) => runs[run].find((each) => each.stage === name);
  const fileOf = ({ files }, name) =>
    Object.entries(files).find(([path]) => path.endsWith(name))[1];
  const launch = {
    ...meta({ mission_type: 'launch', mission_id: '01J00000000000000000000000' }),
    '.kittify/missions/launch/mission.yaml': fileOf(runs.custom[0], 'frozen.yaml'),
  };
  const planned = {
    ...inMission({ 'spec.md': '- FR-001: Greet', 'plan.md': '', 'tasks.md': '' }),
    ...workPackage('WP01', 'dependencies: []', 'requirement_refs: [FR-001]'),
  };
  /** Without what differs on each recording, and the CLI's informational records. */
  const comparable = (value) =>
    JSON.parse(JSON.stringify(value), (key, item) => {
      if (key.startsWith('raci:')) return undefined;
      return /^(timestamp|.*_at|run_id|question|template_path|actor_type)$/.test(key)
        ? typeof item
        : item;
    });

  it('continues a software-dev run to the state that the CLI reaches', async () => {
    const project = await openProject({ ...meta(), ...stage('software-dev', 'started').files });
    const reaches = async (name) => {
      await project.change({ kind: 'advance' });
      const expected = JSON.parse(fileOf(stage('software-dev', name), 'state.json'));
      assert.deepEqual(comparable(project.state()), comparable(expected));
    };
    await reaches('guard-failed');
    await reaches('guard-failed');
    project.write({ ...planned, ...log('WP01 planned') });
    await reaches('implementing');
    project.write(log('WP01 planned', 'WP01 approved'));
    await project.change({ kind: 'advance' });
    await reaches('finished');
    assert.ok('raci:discovery' in project.state().decisions);
    const events = rowsOf(fileOf(stage('software-dev', 'finished'), 'run.events.jsonl'));
    assert.deepEqual(comparable(project.events().slice(-3)), comparable(events.slice(-3)));
  });

  for (const [name, files] of Object.entries({
    started: {},
    'guard-failed': {},
    implementing: { ...planned, ...log('WP01 planned') },
    finished: { ...planned, ...log('WP01 approved') },
  })) {
    it(`reads the stage "${name}" as the CLI printed it`, async () => {
      const { files: runFiles, stdout } = stage('software-dev', name);
      const decision = await (await openProject({ ...meta(), ...runFiles, ...files })).ask();
      assert.deepEqual(
        [decision.kind, decision.step, decision.run.id, decision.run.lags],
        [stdout.kind, stdout.step_id ?? undefined, stdout.run_id, false],
      );
    });
  }

  it("answers the CLI's question as the CLI does", async () => {
    const project = await openProject({ ...launch, ...stage('custom', 'question-pending').files });
    await project.change({ kind: 'answer', question: 'input:audience', answer: 'operators' });
    const answered = stage('custom', 'answered');
    assert.deepEqual(
      comparable(project.state()),
      comparable(JSON.parse(fileOf(answered, 'state.json'))),
    );
    assert.deepEqual(
      comparable(project.events()),
      comparable(rowsOf(fileOf(answered, 'run.events.jsonl'))),
    );
  });

  it('starts a run with the files that the CLI would write', async () => {
    const project = await openProject(launch);
    await project.change({ kind: 'advance' });
    const pending = stage('custom', 'question-pending');
    const state = project.state();
    assert.deepEqual(comparable(state), comparable(JSON.parse(fileOf(pending, 'state.json'))));
    assert.deepEqual(
      comparable(project.events()),
      comparable(rowsOf(fileOf(pending, 'run.events.jsonl'))),
    );
    const index = pending.files[INDEX].replaceAll(pending.stdout.run_id, state.run_id);
    assert.equal(project.read(INDEX), `${index.replace('<root>', project.root)}\n`);
    const frozen = project.read(state.template_path.slice(project.root.length));
    assert.equal(createHash('sha256').update(frozen).digest('hex'), state.template_hash);
  });
});

describeWithCorpus('the next step of the real missions', () => {
  it('advises on each, and never issues a work package that must wait', async () => {
    const { store, nextSteps } = await openProject({}, { root: unpackMissions() });
    assert.equal(store.missions().length, 300);
    for (const mission of store.missions()) {
      const { kind, action, workPackage, problems } = await nextSteps.decision(mission.ref);
      assert.deepEqual(problems, []);
      assert.equal(kind === 'terminal', mission.isFinished || mission.meta.mergedAt !== null);
      const chosen = mission.workPackages.get(workPackage);
      if (action === 'implement' && chosen.lane === 'planned') {
        assert.deepEqual(chosen.waitingFor, []);
      }
    }
  });
});
