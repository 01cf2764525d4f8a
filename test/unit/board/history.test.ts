import assert from 'node:assert/strict';
import { metricsOf } from '../../../src/core/board/metrics.ts';
import { cardsAt, describeMoment, momentsOf } from '../../../src/core/board/replay.ts';
import { spansOf, timeScale } from '../../../src/core/board/timeline.ts';
import { cardsOf, MINUTE, START } from './support.ts';

const minute = (count) => START + count * MINUTE;
const steps = (text) => text.split(', ');

const load = () =>
  cardsOf({
    stories: {
      WP01: steps(
        'claimed 10, in_progress 11, for_review 20, in_review 24 codex, approved 30 codex, done 31',
      ),
      WP02: steps(
        'claimed 40, in_progress 41, for_review 50, in_review 60 codex, planned 61 codex, ' +
          'claimed 62 gemini, in_progress 63 gemini, for_review 70 gemini, in_review 72 codex, approved 80 codex',
      ),
      WP03: steps('claimed 40 gemini, in_progress 42 gemini, for_review 70 gemini'),
    },
    needs: { WP02: 'WP01' },
  });

describe('timeline', () => {
  it('gives each stay its length, up to now unless the work is over', async () => {
    const [done, , waiting] = await load();
    const minutes = (card) =>
      spansOf(card, minute(100)).map(({ at, until }) => (until - at) / MINUTE);
    assert.deepEqual(minutes(done), [10, 1, 9, 4, 6, 1, 0]);
    assert.deepEqual(minutes(waiting), [40, 2, 28, 30]);
  });

  it('is linear while work goes on, and folds a month of nothing', async () => {
    const cards = await load();
    assert.equal(timeScale(cards, minute(100)).placeOf(minute(25)).toFixed(6), '0.250000');
    const later = minute(30 * 24 * 60);
    const { folds, placeOf, timeAt } = timeScale(cards, later);
    assert.deepEqual(folds, [{ at: minute(80), until: later }]);
    assert.ok(placeOf(minute(80)) > 0.8);
    assert.equal(Math.round(timeAt(placeOf(minute(45)))), minute(45));
  });

  it('does not stretch a moment of work between two long waits', async () => {
    const cards = await cardsOf({ stories: { WP01: steps('claimed 600, in_progress 600.01') } });
    const { placeOf } = timeScale(cards, minute(30 * 24 * 60));
    assert.ok(placeOf(minute(600.01)) - placeOf(minute(600)) < 0.05);
  });

  it('has a scale for a mission with one moment or none', async () => {
    const cards = await cardsOf({ stories: { WP01: [] } });
    assert.equal(timeScale(cards, START).placeOf(START), 0);
    assert.equal(timeScale([], START).timeAt(1), START);
  });
});

describe('replay', () => {
  it('shows lanes, holders and readiness as they were', async () => {
    const cards = await load();
    const at = (count) =>
      cardsAt(cards, minute(count)).map(({ lane, agent, isReady }) => [lane, agent, isReady]);
    assert.deepEqual(at(29), [
      ['in_review', 'codex', false],
      ['planned', undefined, false],
      ['planned', undefined, true],
    ]);
    assert.deepEqual(at(30)[1], ['planned', undefined, true]);
    assert.deepEqual(at(-1)[0], ['genesis', undefined, false]);
    assert.deepEqual(
      cardsAt(cards, momentsOf(cards).at(-1)).map(({ lane }) => lane),
      ['done', 'approved', 'for_review'],
    );
    assert.equal(describeMoment(cards, minute(61)), 'codex moved WP02 to Planned');
    assert.equal(
      describeMoment(cards, minute(40)),
      'claude moved WP02 to Claimed, and 1 more moved',
    );
  });
});

describe('figures', () => {
  it('measures approval, waiting and first passes', async () => {
    assert.deepEqual(metricsOf(await load(), minute(100)), {
      timeToApproval: { count: 2, median: 30 * MINUTE, longest: 40 * MINUTE },
      waitForReview: { count: 4, median: 7 * MINUTE, longest: 30 * MINUTE },
      // WP02 was sent back to claude, so gemini's rework is no first pass.
      firstPass: [{ agent: 'claude', reviewed: 2, passed: 1 }],
    });
  });

  it('takes no figure from work that was only ever marked done', async () => {
    assert.deepEqual(metricsOf(await cardsOf({ stories: { WP01: ['done 5'] } }), minute(9)), {
      timeToApproval: undefined,
      waitForReview: undefined,
      firstPass: [],
    });
  });
});
