import assert from 'node:assert/strict';
import { allowedTargets, laneState } from '../../src/core/lanes/lane-states.ts';
import { BOARD_LANES, LANES, parseLane } from '../../src/core/lanes/lane.ts';
import { refuseTransition } from '../../src/core/lanes/transitions.ts';
import { corpusJson, describeWithCorpus } from '../support/corpus.ts';

describe('lanes', () => {
  it('has nine board lanes and 29 edges', () => {
    assert.deepEqual(
      LANES.filter((lane) => laneState(lane).isOnBoard),
      BOARD_LANES,
    );
    assert.equal(BOARD_LANES.length, 9);
    assert.equal(LANES.flatMap(allowedTargets).length, 29);
  });

  it('freezes each state', () => {
    assert.throws(() => (laneState('done').isTerminal = false));
    assert.throws(() => (laneState('done').exits.planned = () => undefined));
  });

  it('reads "doing" as in progress', () => {
    assert.equal(parseLane(' Doing '), 'in_progress');
  });

  it('says what a move lacks', () => {
    assert.match(refuseTransition('in_progress', 'planned', {}), /needs a reason/);
    assert.match(
      refuseTransition('planned', 'done', { actor: 'a' }),
      /no move from Planned to Done/,
    );
  });
});

describeWithCorpus('lanes against the CLI', () => {
  const { lanes, contexts, pairs } = corpusJson('transitions.expected.json.xz');

  it('describes each lane alike', () => {
    for (const [lane, expected] of Object.entries(lanes)) {
      const state = laneState(lane);
      assert.deepEqual(
        {
          allowedTargets: new Set(allowedTargets(lane)),
          progressBucket: state.progressBucket,
          displayCategory: state.displayCategory,
          runAffecting: state.isRunAffecting,
          terminal: state.isTerminal,
          blocked: state.isBlocked,
        },
        { ...expected, allowedTargets: new Set(expected.allowedTargets) },
      );
    }
  });

  it('gives every verdict alike', () => {
    assert.equal(pairs.length * contexts.length, 468_636);
    for (const { from, to, allowed } of pairs) {
      const ours = contexts.map((context) => (refuseTransition(from, to, context) ? 0 : 1));
      assert.equal(ours.join(''), allowed, `${from} to ${to}`);
    }
  });
});
