import assert from 'node:assert/strict';
import { compareMissions, compareSteadily } from '../../../src/core/missions/mission.ts';
import { temporaryFolder, writeFiles } from '../../support/folders.ts';
import { transition } from '../../support/projects.ts';
import { openStore } from '../../support/stores.ts';

describe('the order of missions', () => {
  it('puts finished ones last, and in live views ignores moves within one hour', async () => {
    const moves = [
      ['1-done', 'done', '10:55'],
      ['2-later', 'claimed', '10:50'],
      ['3-sooner', 'claimed', '10:05'],
      ['4-quiet', 'claimed', '09:59'],
    ];
    const logs = moves.map(([name, lane, time]) => [
      `kitty-specs/${name}/status.events.jsonl`,
      transition('WP01', 'planned', lane, { at: `2026-10-01T${time}:00+00:00` }),
    ]);
    const store = await openStore(writeFiles(Object.fromEntries(logs), temporaryFolder()));
    const names = (compare) =>
      store
        .missions()
        .sort(compare)
        .map(({ ref }) => ref.mission);
    assert.deepEqual(names(compareMissions), ['2-later', '3-sooner', '4-quiet', '1-done']);
    assert.deepEqual(names(compareSteadily), ['3-sooner', '2-later', '4-quiet', '1-done']);
  });
});
