import assert from 'node:assert/strict';
import { describeAssignment } from '../../../src/core/missions/assignment-details.ts';
import { resolveAssignment } from '../../../src/core/missions/assignment.ts';
import { writeFiles } from '../../support/folders.ts';
import {
  annotation,
  FOLDER,
  MISSION,
  projectFiles,
  rowsUpTo,
  transition,
  workPackageFile,
} from '../../support/projects.ts';
import { lanesOf, openStore, snapshotAt } from '../../support/stores.ts';

const LOG = `${FOLDER}/status.events.jsonl`;
const FILE = `${FOLDER}/tasks/WP01-survey.md`;

async function read(files, options) {
  const { missions, problems } = await snapshotAt(
    writeFiles({ ...projectFiles(options), ...files }),
  );
  const { workPackages } = missions[MISSION];
  return {
    ...workPackages,
    missions,
    problems,
    places: problems.map(({ path, line }) => `${path.split('/').at(-1)}:${line}`),
  };
}

describe('older projects', () => {
  it('have their lanes in frontmatter or folders, and their subtasks in tasks.md', async () => {
    const root = writeFiles({
      '.kittify/metadata.yaml': 'spec_kitty:\n  version: 0.11.0\n',
      'kitty-specs/notes.md': '',
      'kitty-specs/archive/001-old/meta.json': '{}',
      'kitty-specs/002-owls/meta.json':
        '{"feature_number": "002", "feature_slug": "002-owls", "merged_at": null}',
      'kitty-specs/002-owls/status.json': '',
      'kitty-specs/002-owls/tasks.md':
        '## Work Package WP01: Listen\r\n### Included\r\n- [x] T001 Hoot\r\n- [ ] T002 Screech\r\n## Notes\r\n- [x] T009 Stray\r\n',
      'kitty-specs/002-owls/tasks/WP01-a.md':
        '---\nlane: "Doing"  # since Monday\nagent: claude\n---\n',
      'kitty-specs/002-owls/tasks/WP02-b.md':
        '---\nlane: review\ndependencies:\n  - WP01\n"[]"\n---\n',
      'kitty-specs/002-owls/tasks/done/phase-1/WP03-c.md': '---\nlane: planned\n---\n',
      'kitty-specs/002-owls/tasks/WP04-d.md': '# No frontmatter\n',
      'kitty-specs/larks-abcdef/tasks/WP01-a.md': '---\nid: WP01\nlane: cancelled\n---\n',
    });
    const { missions, problems } = await snapshotAt(root);
    assert.deepEqual(Object.keys(missions), ['002-owls', 'larks-abcdef']);
    assert.deepEqual(lanesOf(missions['002-owls']), {
      WP01: 'in_progress',
      WP02: 'for_review',
      WP03: 'done',
      WP04: 'genesis',
    });
    assert.partialDeepStrictEqual(missions['002-owls'].workPackages.WP01, {
      subtasksDone: 1,
      subtasksTotal: 2,
      assignment: { tool: 'claude' },
    });
    assert.deepEqual(lanesOf(missions['larks-abcdef']), { WP01: 'canceled' });
    assert.deepEqual(
      problems.map(({ path }) => path),
      ['kitty-specs/002-owls/tasks/WP02-b.md'],
    );
  });
});

describe('work package files', () => {
  it('ignore a frontmatter lane and boxes beside a log', async () => {
    const options = {
      lanes: { WP01: 'approved' },
      frontmatter: { WP01: 'lane: planned\nsubtasks: [T001]\n' },
    };
    const { WP01 } = await read({ [`${FOLDER}/tasks.md`]: '## WP01\n- [x] T001 Hoot\n' }, options);
    assert.partialDeepStrictEqual(WP01, { lane: 'approved', subtasksDone: 0, subtasksTotal: 1 });
  });

  it('are read despite keys that the CLI rejects, each reported on its line', async () => {
    const text =
      '---\nwp_id: WP01\ndepends_on: [wp02]\nshell_pid: my shell\ntitle: 1984\ntags:\n---\n';
    const { WP01, places } = await read(
      { [FILE]: text },
      { lanes: { WP01: 'planned', WP02: 'planned' } },
    );
    assert.partialDeepStrictEqual(WP01, { title: '1984', dependencies: ['WP02'] });
    assert.deepEqual(
      new Set(places),
      new Set([1, 2, 3, 4, 5, 6].map((line) => `WP01-survey.md:${line}`)),
    );
  });

  it('take their id from the file name', async () => {
    const { WP01, places } = await read({
      [FILE]: '---\ntitle: Owls\nwork_package_id: 01KZ4B7D9Q2R3S4T5V6W7X8Y9Z\n---\n',
    });
    assert.deepEqual([WP01.title, places], ['Owls', ['WP01-survey.md:3']]);
  });

  const clean = workPackageFile('WP01', 'subtasks:\n- T001\n').replace('Survey WP01', 'Größe 种子');
  const saved = {
    'a byte order mark': `\uFEFF${clean}`,
    CRLF: clean.replaceAll('\n', '\r\n'),
    CR: clean.replaceAll('\n', '\r'),
    'blank lines first': `\n\n${clean}`,
    'padded fences': clean.replaceAll('---', '--- '),
  };
  for (const [name, text] of Object.entries(saved)) {
    it(`read the same with ${name}`, async () => {
      assert.partialDeepStrictEqual((await read({ [FILE]: text })).WP01, {
        title: 'Größe 种子',
        subtasksTotal: 1,
      });
    });
  }

  it('name the cause when saved as UTF-16', async () => {
    const { problems } = await read({ [FILE]: Buffer.from(`\uFEFF${clean}`, 'utf16le') });
    assert.match(problems[0].message, /Save it as UTF-8/);
  });

  it('report unknown and cyclic dependencies, but not once the mission is finished', async () => {
    const frontmatter = { WP01: 'dependencies: WP02, WP09\n', WP02: '\ndependencies: [WP01]\n' };
    const { places, problems } = await read(
      {},
      { frontmatter, lanes: { WP01: 'planned', WP02: 'planned' } },
    );
    assert.deepEqual(places, ['WP01-survey.md:4', 'WP02-survey.md:5']);
    assert.match(problems[0].message, /depends on WP09/);
    assert.match(problems[1].message, /WP02 → WP01 → WP02/);
    assert.deepEqual(
      (await read({}, { frontmatter, lanes: { WP01: 'done', WP02: 'canceled' } })).problems,
      [],
    );
  });
});

describe('log rows', () => {
  it('cost only themselves when agents invent them', async () => {
    const rows = [
      transition('WP01', 'genesis', 'planned', { event_id: 'evt-1', at: '2026-01-02' }),
      '{"event": "wp_done", "agent": "claude", "ts": "2026-01-03"}\n',
      transition(null, 'planned', 'claimed'),
      transition('WP01', null, null),
      transition('WP01', 'planned', 'claimed', { at: null }),
      annotation('WP01', null),
      transition('specify', 'planned', 'done'),
      transition('WP01', 'planned', 'blocked', {
        at: '2026-01-04T10:00:00Z',
        actor: 'Zoë\u2028',
        score: 0,
      }).replace(':0', ': NaN'),
    ];
    const { WP01, specify, places } = await read({ [LOG]: rows.join('') });
    assert.deepEqual([WP01.lane, WP01.actor, specify.lane], ['blocked', 'Zoë\u2028', 'done']);
    assert.deepEqual(
      places,
      [2, 3, 4, 5, 6].map((line) => `status.events.jsonl:${line}`),
    );
  });

  it('name the line of a byte that is not UTF-8', async () => {
    const bytes = Buffer.from(
      rowsUpTo('WP01', 'planned') + transition('WP01', 'planned', 'claimed', { actor: 'Zoë' }),
      'latin1',
    );
    const { WP01, places } = await read({ [LOG]: bytes });
    assert.deepEqual([WP01.lane, places], ['planned', ['status.events.jsonl:2']]);
  });

  it('weigh progress as the CLI does, rounding a tie to even', async () => {
    const lanes = { WP01: 'claimed', WP02: 'planned', WP03: 'planned', WP04: 'planned' };
    assert.equal((await read({}, { lanes })).missions[MISSION].progress, 1.2);
  });
});

describe('assignments', () => {
  const authored = { model: 'opus', profileId: 'node-norris', role: 'reviewer' };
  const cases = [
    [undefined, {}, ['unknown', 'unknown-model', null, null]],
    [7, authored, ['unknown', 'opus', 'node-norris', 'reviewer']],
    [':sonnet', {}, ['unknown', 'unknown-model', null, null]],
    ['claude', authored, ['claude', 'opus', 'node-norris', 'reviewer']],
    ['claude:', {}, ['claude', 'unknown-model', 'claude-default', 'implementer']],
    ['claude::java-jenny', authored, ['claude', 'opus', 'java-jenny', 'reviewer']],
    ['a:b:c:d:e', authored, ['a', 'b', 'c', 'd']],
    [
      { tool: 'codex', profile_id: 'java-jenny' },
      authored,
      ['codex', 'opus', 'java-jenny', 'reviewer'],
    ],
    [{ model: 'mini' }, {}, ['unknown', 'mini', null, null]],
  ];
  for (const [agent, fallbacks, [tool, model, profileId, role]] of cases) {
    it(`resolves ${JSON.stringify(agent)}`, () => {
      const assignment = resolveAssignment(agent, fallbacks);
      assert.deepEqual(assignment, { tool, model, profileId, role });
      assert.ok(Object.isFrozen(assignment));
    });
  }

  it('shows what was planned against what ran, and never a marker', async () => {
    const log =
      rowsUpTo('WP01', 'claimed') +
      annotation('WP01', { agent: 'claude', model: '__resolved_model_absent__' });
    const files = {
      ...projectFiles({ frontmatter: { WP01: 'agent: codex\nmodel: mini\n' } }),
      [LOG]: log,
    };
    const workPackage = (await openStore(writeFiles(files))).missions()[0].workPackages.get('WP01');
    const details = JSON.stringify(describeAssignment(workPackage, Date.now()));
    assert.match(details, /held by claude since/);
    assert.match(details, /\["Planned","codex","mini","–","–"\],\["Ran","claude","–","–","–"\]/);
  });
});
