import assert from 'node:assert/strict';
import { FOLD_3, FOLD_4 } from '../../../src/core/status-log/folds.ts';
import { parseLog } from '../../../src/core/status-log/log-parser.ts';
import { reduce } from '../../../src/core/status-log/reducer.ts';
import { transition } from '../../support/projects.ts';

/** Each move is [hour, from, to, fields]. Ids rise in the order given. */
function slotsAfter(fold, moves) {
  const rows = moves.map(([hour, from, to, fields], index) =>
    transition('WP01', from, to, {
      at: `2026-10-01T${hour}:00:00.000000+00:00`,
      event_id: `id-${index}`,
      ...fields,
    }),
  );
  return reduce(parseLog(rows.join('')), fold).workPackages.get('WP01').slots;
}

describe('the folds of 3.2 and 4.0', () => {
  const reviewing = [10, 'for_review', 'in_review'];
  const approval = (hour) => [hour, 'in_review', 'approved'];
  const migration = { actor: 'migration:backfill' };
  const cases = {
    'a move that does not continue the lane': [
      [reviewing, [11, 'claimed', 'in_progress']],
      'in_progress',
      'in_review',
    ],
    'a forced one': [
      [reviewing, [11, 'claimed', 'blocked', { force: true }]],
      'blocked',
      'blocked',
    ],
    'a late rollback': [
      [reviewing, approval(11), [12, 'in_review', 'planned']],
      'planned',
      'planned',
    ],
    'a rejection tied with an approval': [
      [reviewing, [11, 'in_review', 'planned'], approval(11)],
      'approved',
      'planned',
    ],
    'an exit tied with its approval': [
      [reviewing, [11, 'approved', 'done'], approval(11)],
      'approved',
      'done',
    ],
    'an exit before a fast approval, and what follows it': [
      [reviewing, approval(20), [11, 'approved', 'in_progress'], [12, 'in_progress', 'for_review']],
      'approved',
      'for_review',
    ],
    'an exit that an earlier approval explains': [
      [reviewing, approval(11), [12, 'approved', 'in_progress'], [13, 'in_progress', 'approved']],
      'approved',
      'approved',
    ],
    'a migration that does not continue the lane': [
      [reviewing, [11, 'planned', 'claimed', migration]],
      'claimed',
      'in_review',
    ],
    'a real row after a migration': [
      [
        [10, 'genesis', 'planned', migration],
        [11, 'in_progress', 'for_review'],
      ],
      'for_review',
      'for_review',
    ],
    'a migrated rollback after an approval': [
      [reviewing, approval(11), [12, 'in_review', 'planned', migration]],
      'planned',
      'planned',
    ],
    'the same once the approval was built on': [
      [reviewing, approval(11), [12, 'approved', 'done'], [13, 'in_review', 'planned', migration]],
      'planned',
      'done',
    ],
  };
  for (const [name, [moves, ...lanes]] of Object.entries(cases)) {
    it(name, () =>
      assert.deepEqual(
        [FOLD_3, FOLD_4].map((fold) => slotsAfter(fold, moves).lane),
        lanes,
      ),
    );
  }

  it('lets a dropped migration fill a claim that nobody set', () => {
    const claim = (agent, fields) => [
      11,
      'planned',
      'claimed',
      { policy_metadata: { agent }, ...fields },
    ];
    assert.equal(slotsAfter(FOLD_4, [reviewing, claim('old', migration)]).agent, 'old');
    assert.equal(slotsAfter(FOLD_4, [claim('real'), claim('old', migration)]).agent, 'real');
  });
});
