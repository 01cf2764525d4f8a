import assert from 'node:assert/strict';
import {
  criticalPath,
  describeApproval,
  directEdges,
} from '../../../src/core/board/dependencies.ts';
import { layOut, NODE } from '../../../src/core/board/graph-layout.ts';
import { cardsOf } from './support.ts';

describe('dependency graph', () => {
  const load = () =>
    cardsOf({
      lanes: {
        WP01: 'approved',
        WP02: 'in_review',
        WP03: 'in_progress',
        WP04: 'planned',
        WP05: 'planned',
        WP06: 'planned',
        WP07: 'canceled',
      },
      needs: { WP02: 'WP01', WP04: 'WP01, WP02', WP05: 'WP02, WP03', WP06: 'WP04', WP07: 'WP06' },
    });

  it('finds the longest chain of work that is left', async () => {
    assert.deepEqual(criticalPath(await load()), ['WP02', 'WP04', 'WP06']);
    assert.deepEqual(criticalPath(await cardsOf({ lanes: { WP01: 'planned' } })), []);
  });

  it('says what an approval unblocks', async () => {
    const cards = await load();
    assert.equal(describeApproval(cards, 'WP02'), 'Approving WP02 unblocks WP04.');
    assert.equal(describeApproval(cards, 'WP03'), 'After WP03, WP05 would still wait for WP02.');
    assert.equal(describeApproval(cards, 'WP01'), undefined);
    assert.equal(describeApproval(cards, 'WP06'), undefined);
  });

  it('leaves out implied edges, and puts each node right of what it needs', async () => {
    const cards = await load();
    assert.deepEqual(
      directEdges(cards).map((edge) => edge.join('>')),
      ['WP01>WP02', 'WP02>WP04', 'WP02>WP05', 'WP03>WP05', 'WP04>WP06', 'WP06>WP07'],
    );
    const { corners } = layOut(cards);
    for (const { id, dependencies } of cards) {
      for (const other of dependencies) {
        assert.ok(corners.get(other).x + NODE.width < corners.get(id).x, `${other} ${id}`);
      }
    }
  });

  it('survives cycles, repeats and unknown ids', async () => {
    const cards = await cardsOf({
      lanes: { WP01: 'planned', WP02: 'planned', WP03: 'planned', WP04: 'planned' },
      needs: { WP01: 'WP02, WP01', WP02: 'WP01', WP03: 'WP99', WP04: 'WP03, WP03' },
    });
    assert.deepEqual(criticalPath(cards), ['WP03', 'WP04']);
    const { edges } = layOut(cards);
    assert.deepEqual(
      edges.map(({ from, to }) => `${from}>${to}`),
      ['WP02>WP01', 'WP01>WP02', 'WP03>WP04'],
    );
    assert.doesNotMatch(JSON.stringify(edges), /NaN|undefined/);
  });
});
