import assert from 'node:assert/strict';
import { columnOf, dropOf, reworkRounds } from '../../../src/core/board/card.ts';
import { makeDetails, proseOf } from '../../../src/core/board/details.ts';
import { asSeen, batchesInto } from '../../../src/core/board/drops.ts';
import { groupCards, matcher, NO_FILTER } from '../../../src/core/board/filters.ts';
import { Patcher } from '../../../src/core/board/frame.ts';
import { messageSchema } from '../../../src/core/board/protocol.ts';
import { annotation, FOLDER, transition } from '../../support/projects.ts';
import { cardsIn, cardsOf, idsOf, missionOf, story } from './support.ts';

describe('board cards', () => {
  it('knows what a drop on each lane means', async () => {
    const [ready, waiting] = await cardsOf({
      lanes: { WP01: 'planned', WP02: 'planned' },
      needs: { WP02: 'WP01' },
    });
    assert.deepEqual(dropOf([ready], 'claimed'), { actions: ['Claim'] });
    assert.deepEqual(dropOf([ready], 'done'), { whyNot: 'No move from Planned to Done.' });
    assert.match(dropOf([waiting], 'claimed').whyNot, /WP02 waits for WP01/);
    assert.deepEqual(dropOf([waiting, ready], 'in_progress'), { actions: ['Start'] });
    assert.equal(dropOf([ready], 'planned'), undefined);
  });

  it('counts rework, and shows unfinalized work in the first column', async () => {
    const [reworked, draft] = await cardsOf({
      stories: { WP01: ['claimed 1', 'in_progress 2', 'for_review 3', 'in_review 4', 'planned 5'] },
      files: { [`${FOLDER}/tasks/WP02-draft.md`]: '---\nwork_package_id: WP02\n---\n' },
    });
    assert.equal(reworkRounds(reworked), 1);
    assert.deepEqual(
      [draft.lane, columnOf(draft.lane), draft.isReady],
      ['genesis', 'planned', false],
    );
  });

  it('splits a drop by action, and lets the first batch report what cannot move', async () => {
    const { workPackages } = await missionOf({
      lanes: { WP01: 'done', WP02: 'claimed', WP03: 'blocked', WP04: 'in_progress' },
    });
    const batches = batchesInto([...workPackages.values()], 'in_progress');
    assert.deepEqual(
      [...batches].map(([action, batch]) => `${action}: ${idsOf(batch)}`),
      ['start: WP01 WP02', 'unblock: WP03'],
    );
    assert.equal(batchesInto([workPackages.get('WP01')], 'planned').size, 0);
  });

  it('judges a drop by the card as it was picked up', async () => {
    const now = (await missionOf({ lanes: { WP01: 'claimed' } })).workPackages.get('WP01');
    const then = asSeen(now, 'planned', now.moves[0].id);
    assert.deepEqual([...batchesInto([then], 'claimed').keys()], ['claim']);
    assert.equal(then.moves.at(-1).id, now.moves[0].id);
  });

  it('sends only what changed', async () => {
    const [one, two] = await cardsOf({ lanes: { WP01: 'planned', WP02: 'planned' } });
    const frame = { scope: 'unfinished', missions: [], isTrusted: true };
    const patcher = new Patcher();
    assert.deepEqual(patcher.patchTo(frame, [one, two]), { frame, cards: [one, two], removed: [] });
    assert.equal(patcher.patchTo({ ...frame }, [{ ...one }, two]), undefined);
    const moved = { ...two, lane: 'claimed' };
    assert.deepEqual(patcher.patchTo(frame, [one, moved]), { cards: [moved], removed: [] });
    assert.deepEqual(patcher.patchTo(frame, [moved]), { cards: [], removed: [one.key] });
  });
});

describe('board filters', () => {
  const load = () =>
    missionOf({
      stories: { WP01: ['claimed 1 codex'], WP02: [], WP03: [], WP10: ['claimed 2 claude'] },
      needs: { WP03: 'WP01' },
      frontmatter: { WP02: 'agent_profile: Café-Carla\n' },
    });

  it('combines words, agent, profile and readiness', async () => {
    const cards = cardsIn(await load());
    const shown = (filter) => idsOf(cards.filter(matcher({ ...NO_FILTER, ...filter })));
    assert.equal(shown({}), 'WP01 WP02 WP03 WP10');
    assert.equal(shown({ text: ' CODEX  survey ' }), 'WP01');
    assert.equal(shown({ text: 'cafe' }), 'WP02');
    assert.equal(shown({ text: '.*' }), '');
    assert.equal(shown({ agent: 'claude' }), 'WP10');
    assert.equal(shown({ profile: 'Café-Carla' }), 'WP02');
    assert.equal(shown({ isReadyOnly: true }), 'WP02');
    assert.equal(shown({ isReadyOnly: true, agent: 'codex' }), '');
  });

  it('groups by agent, and by execution lane within each mission', async () => {
    const cards = cardsIn(await load());
    const other = { ...cards[0], missionKey: 'other' };
    const missions = [
      { key: cards[0].missionKey, title: 'Birds' },
      { key: 'other', title: 'Bees' },
    ];
    const groups = (some, by) =>
      groupCards(some, by, missions).map((group) => `${group.label}: ${idsOf(group.cards)}`);
    assert.deepEqual(groups(cards, 'agent'), [
      'claude: WP10',
      'codex: WP01',
      'Unassigned: WP02 WP03',
    ]);
    assert.deepEqual(groups([cards[1], other, cards[0]], 'executionLane'), [
      'Birds · lane-a: WP01',
      'Birds · lane-b: WP02',
      'Bees · lane-a: WP01',
    ]);
  });
});

describe('card details', () => {
  it('titles subtasks from tasks.md, else from the prompt, and tells the history', async () => {
    const rows = [
      story('WP01', 'claimed 1'),
      annotation('WP01', { subtasks: { T001: 'done' } }, { at: '2026-10-01T09:02:00Z' }),
      annotation('WP01', { shell_pid: 7 }, { at: '2026-10-01T09:03:00Z' }),
      transition('WP01', 'claimed', 'blocked', {
        at: '2026-10-01T09:04:00Z',
        actor: 'codex',
        reason: 'Fog',
      }),
    ];
    const { workPackages } = await missionOf({
      lanes: { WP01: 'planned' },
      frontmatter: { WP01: 'subtasks: [T001, T002, T003, T004]\n' },
      files: { [`${FOLDER}/status.events.jsonl`]: rows.join('') },
    });
    const prompt = proseOf(
      'a.md',
      '---\r\na: b\r\n---\r\n### T001: Old\r\n### Subtask T002 – Ring\r\nT003 comes last.',
    );
    const details = makeDetails(
      workPackages.get('WP01'),
      '## WP01\n- [ ] T001 Count\n| T003 | Weigh `it` | WP01 |\n',
      {
        prompt,
      },
    );
    assert.deepEqual(details.subtasks, [
      { id: 'T001', title: 'Count', done: true },
      { id: 'T002', title: 'Ring', done: false },
      { id: 'T003', title: 'Weigh it', done: false },
      { id: 'T004', title: '', done: false },
    ]);
    assert.deepEqual(
      details.history.map(({ lane, actor, text }) => [lane, actor, text]),
      [
        ['blocked', 'codex', 'Fog'],
        [undefined, 'claude', 'Finished T001.'],
        ['claimed', 'claude', undefined],
        ['planned', 'claude', undefined],
      ],
    );
    assert.deepEqual(
      details.actions.map(({ id }) => id),
      ['unblock'],
    );
  });
});

describe('messages from the board', () => {
  const ref = { project: '/birds', mission: 'count' };
  const accepts = (m, argument) => messageSchema.safeParse({ t: 'q', m, a: [argument] }).success;

  it('may open files of the project only', () => {
    assert.ok(accepts('openFile', { ref, paths: ['kitty-specs/count/spec.md'], line: 3 }));
    for (const path of ['../x', 'a/../../x', '/x', 'a\\..\\..\\x', '']) {
      assert.ok(!accepts('openFile', { ref, paths: [path] }), path);
    }
  });

  it('may name known calls, commands and lanes only', () => {
    assert.ok(accepts('runCommand', { ref, name: 'whatNext' }));
    assert.ok(!accepts('runCommand', { ref, name: 'refresh' }));
    assert.ok(!accepts('constructor', {}));
    assert.ok(!accepts('drop', { cards: [], lane: 'genesis' }));
  });
});
