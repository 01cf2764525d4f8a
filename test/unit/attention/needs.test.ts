import assert from 'node:assert/strict';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { agendaOf } from '../../../src/core/attention/needs.ts';
import { describeNews, NewsFilter } from '../../../src/core/attention/news.ts';
import { searchWorkPackages } from '../../../src/core/attention/search.ts';
import { timestamp } from '../../../src/core/text/time.ts';
import { NextSteps } from '../../../src/workspace/next-step/next-steps.ts';
import { makeProject, transition } from '../../support/projects.ts';
import { openStore } from '../../support/stores.ts';
import { openProject } from '../../support/writers.ts';

const DAY = 24 * 60 * 60 * 1000;

describe('Needs You', () => {
  async function agenda(options, { idleDays = 0, stalled = [] } = {}) {
    const project = makeProject(options);
    const store = await openStore(project.root);
    const decision = await new NextSteps(store).decision(project.ref());
    const { groups, count, dormant } = agendaOf(store.missions(), {
      now: store.missions()[0].lastActivity + idleDays * DAY,
      isStalled: ({ id }) => stalled.includes(id),
      decisionOf: () => decision,
    });
    const rows = groups.flatMap(({ concern, items }) =>
      items.map((item) => `${concern} ${item.workPackage?.id ?? item.decision.need}`),
    );
    assert.equal(count, rows.length);
    return { rows, dormant: dormant.length };
  }
  const busy = {
    lanes: {
      WP01: 'planned',
      WP02: 'planned',
      WP03: 'for_review',
      WP04: 'in_progress',
      WP05: 'in_progress',
      WP06: 'blocked',
      WP07: 'done',
    },
    frontmatter: { WP01: 'dependencies: [WP07]\n', WP02: 'dependencies: [WP03]\n' },
  };

  it('lists each thing once, most pressing first', async () => {
    assert.deepEqual(await agenda(busy, { idleDays: 13, stalled: ['WP05'] }), {
      rows: ['blocked WP06', 'stalled WP05', 'review WP03', 'claim WP01'],
      dormant: 0,
    });
    assert.deepEqual((await agenda({ lanes: { WP01: 'for_review' } })).rows, ['review WP01']);
    assert.deepEqual((await agenda({ lanes: { WP01: 'blocked' } })).rows, ['blocked WP01']);
  });

  it('lists a mission to accept, and one that can never go on', async () => {
    assert.deepEqual((await agenda({ lanes: { WP01: 'approved' } })).rows, ['accept acceptance']);
    const stuck = {
      lanes: { WP01: 'canceled', WP02: 'planned' },
      frontmatter: { WP02: 'dependencies: [WP01]\n' },
    };
    assert.deepEqual((await agenda(stuck)).rows, ['blocked unblocking']);
  });

  it('folds an abandoned mission away, and leaves a merged one out', async () => {
    assert.deepEqual(await agenda(busy, { idleDays: 15 }), { rows: [], dormant: 1 });
    const merged = { ...busy, meta: { merged_at: '2026-10-02T09:00:00+00:00' } };
    assert.deepEqual(await agenda(merged), { rows: [], dormant: 0 });
  });
});

describe('news', () => {
  async function listening(startedAt = Date.now()) {
    const lanes = { WP01: 'in_progress', WP02: 'in_progress', WP03: 'in_progress' };
    const project = await openProject({ lanes });
    const filter = new NewsFilter(startedAt);
    const heard = [];
    project.writer.onDidWrite(({ eventIds }) => filter.noteOurs(eventIds, Date.now()));
    project.store.onDidChange((changes) => {
      for (const { before, after } of changes) {
        heard.push(...filter.newsIn(before, after, Date.now()));
      }
    });
    const move = (id, to, fields) =>
      appendFileSync(
        project.log,
        transition(id, 'in_progress', to, { at: timestamp(Date.now()), ...fields }),
      );
    const message = async () => {
      await project.store.ready();
      return heard.length > 0 ? describeNews(heard.splice(0)) : undefined;
    };
    return { ...project, move, message };
  }

  it('says who did it, or combines several', async () => {
    const { move, message } = await listening();
    move('WP01', 'blocked', { reason: 'No map', actor: 'codex:gpt:pedro:implementer' });
    assert.equal(await message(), 'codex blocked WP01 in "Bird count": No map');
    move('WP02', 'for_review');
    move('WP03', 'blocked');
    assert.equal(
      await message(),
      'In "Bird count", WP02 is ready for review, and WP03 is blocked.',
    );
  });

  it('is silent about our own rows, other lanes and rows that arrive late', async () => {
    const { move, message, accepted } = await listening(Date.now() - DAY);
    await accepted('block', { text: 'No map' });
    move('WP02', 'canceled');
    move('WP03', 'for_review', { at: timestamp(Date.now() - 10 * 60_000) });
    assert.equal(await message(), undefined);
  });

  it('tells a row once, through a refresh and a switch of branch and back', async () => {
    const { move, message, store, log } = await listening();
    const without = readFileSync(log);
    move('WP01', 'for_review');
    assert.equal(await message(), 'claude submitted WP01 for review in "Bird count".');
    for (const rows of [without, readFileSync(log)]) {
      writeFileSync(log, rows);
      await store.refresh();
      assert.equal(await message(), undefined);
    }
    const first = new NewsFilter(0).newsIn(undefined, store.missions()[0], Date.now());
    assert.deepEqual(first, []);
  });
});

describe('Go to Work Package', () => {
  it('matches words in any order, across the title, lane, agent and mission', async () => {
    const lanes = { WP01: 'in_review', WP02: 'blocked' };
    const store = await openStore(makeProject({ lanes, meta: { friendly_name: 'Région' } }).root);
    const ids = (query) =>
      Array.from(searchWorkPackages(store.missions(), query), ({ workPackage }) => workPackage.id);
    assert.deepEqual(ids(''), ['WP01', 'WP02']);
    assert.deepEqual(ids(' wp02 REGION '), ['WP02']);
    assert.deepEqual(ids('codex survey 01kz4'), ['WP01']);
    assert.deepEqual(ids('blocked codex'), []);
  });
});
