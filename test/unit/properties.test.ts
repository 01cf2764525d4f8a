import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { ACTION_IDS } from '../../src/core/actions/action-table.ts';
import { legalActions } from '../../src/core/actions/offers.ts';
import { BOARD_LANES } from '../../src/core/lanes/lane.ts';
import { parseMeta } from '../../src/core/missions/meta.ts';
import { parseWorkPackageFile } from '../../src/core/missions/work-package-file.ts';
import { snapshotOf } from '../../src/core/projects/snapshot.ts';
import { FOLD_3, FOLD_4 } from '../../src/core/status-log/folds.ts';
import { parseLog } from '../../src/core/status-log/log-parser.ts';
import { reduce } from '../../src/core/status-log/reducer.ts';
import { renderSnapshot } from '../../src/core/status-log/status-json.ts';
import { annotation, rowsUpTo, transition, workPackageFile } from '../support/projects.ts';
import { snapshotAt } from '../support/stores.ts';
import { openProject } from '../support/writers.ts';

const seed = 20_270_105;
const lane = fc.constantFrom(...BOARD_LANES);
const id = fc.constantFrom('WP01', 'WP02');
const actor = fc.constantFrom('claude', 'codex', 'migration:old');

/** Folds a log that arrives in these pieces. */
function snapshotText(fold, ...pieces) {
  let status;
  for (const piece of pieces) status = reduce(parseLog(piece, status?.log), fold, status);
  return renderSnapshot({ status, meta: undefined, generation: 2 });
}

/** Text with pieces cut out, and with pieces put in that mean something to a parser. */
function mutationsOf(text) {
  const piece = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 4 }),
    fc.constantFrom('\n', '\r', '"', '{', '[', ': ', '- ', '&a ', '*a', '---\n', 'null', '!!set '),
  );
  const edit = fc.tuple(fc.nat(text.length), fc.nat(12), piece);
  return fc
    .array(edit, { minLength: 1, maxLength: 5 })
    .map((edits) =>
      edits.reduce(
        (result, [at, cut, put]) => result.slice(0, at) + put + result.slice(at + cut),
        text,
      ),
    );
}

describe('properties', () => {
  it('the reducer ignores line order, repeated transitions and how the log is split into appends', async () => {
    const at = fc.nat(4).map((hour) => `2026-10-01T0${hour}:00:00.000000+00:00`);
    const moves = fc.array(
      fc.tuple(id, lane, lane, fc.record({ at, actor, force: fc.boolean() })),
      { maxLength: 25, size: 'max' },
    );
    const notes = fc.array(
      fc.tuple(id, fc.record({ agent: actor, note: fc.string() }), fc.record({ at })),
    );
    const logs = fc.tuple(moves, notes).chain(([moveSpecs, noteSpecs]) => {
      const numbered = (fields, index) => ({
        ...fields,
        event_id: String(index).padStart(26, '0'),
      });
      const transitions = moveSpecs.map(([wp, from, to, fields], index) =>
        transition(wp, from, to, numbered(fields, index)),
      );
      const rows = [
        ...transitions,
        ...noteSpecs.map(([wp, delta, fields], index) =>
          annotation(wp, delta, numbered(fields, index)),
        ),
      ];
      const repeated = [...rows, ...transitions];
      return fc.tuple(
        fc.constant(rows),
        fc.shuffledSubarray(repeated, { minLength: repeated.length }),
      );
    });
    await fc.assert(
      fc.property(logs, fc.constantFrom(FOLD_3, FOLD_4), ([rows, shuffled], fold) => {
        const expected = snapshotText(fold, rows.join(''));
        assert.equal(snapshotText(fold, shuffled.join('')), expected);
        assert.equal(snapshotText(fold, '', ...shuffled), expected);
      }),
      { seed, numRuns: 300 },
    );
  });

  it('any accepted actions leave a log that reads back the same, with no problem', async () => {
    const taken = new Set();
    const step = fc.record({
      workPackage: id,
      choice: fc.nat(),
      lane,
      actor: fc.constantFrom(undefined, 'claude', 'codex'),
      text: fc.string({ unit: 'grapheme', minLength: 1 }),
    });
    const property = fc.asyncProperty(
      fc.constantFrom('3.2.6', '4.0.0'),
      fc.array(step, { minLength: 25, maxLength: 25 }),
      async (version, steps) => {
        const files = { 'kitty-specs/bird-count-01KZ4B7D/lanes.json': '{"lanes": []}' };
        const project = await openProject({
          withGit: false,
          version,
          files,
          lanes: { WP01: 'planned', WP02: 'for_review' },
          frontmatter: { WP01: 'subtasks: [T001]\n' },
        });
        for (const { choice, lane: forcedTo, ...fields } of steps) {
          const offered = legalActions(project.workPackage(fields.workPackage));
          const action = offered[choice % offered.length];
          const result = await project.act(action, {
            ...fields,
            confirmed: true,
            subtasks: { T001: true },
            lane: action === 'force' ? forcedTo : undefined,
          });
          if (result.ok) taken.add(action);
          if (result.ok) assert.equal(project.workPackage(fields.workPackage).lane, result.lane);
          else {
            assert.match(
              result.reason,
              /needs (a reason|feedback|one of these lanes)|Give a reason/,
            );
          }
        }
        const fresh = await snapshotAt(project.root);
        assert.deepEqual(fresh, snapshotOf(project.store.projects[0]));
        assert.deepEqual(fresh.problems, []);
      },
    );
    await fc.assert(property, { seed, numRuns: 12 });
    assert.deepEqual(taken, new Set(ACTION_IDS));
  });

  it('a mutated log never throws, and each fault is on one of its lines', async () => {
    const log =
      rowsUpTo('WP01', 'approved') +
      annotation('WP01', { subtasks: { T001: 'done' }, shell_pid: '7', tracker_refs: ['a'] });
    await fc.assert(
      fc.property(mutationsOf(log), (text) => {
        JSON.parse(snapshotText(FOLD_4, text));
        return parseLog(text).faults.every(
          ({ line }) => line >= 1 && line <= text.split(/\r\n?|\n/).length,
        );
      }),
      { seed, numRuns: 1000 },
    );
  });

  it('mutated frontmatter or meta.json never throws, and keeps its identity', async () => {
    const file = workPackageFile(
      'WP01',
      'agent: {tool: claude}\ndependencies: [WP02]\nsubtasks:\n- id: T001\n- T002\n',
    );
    const meta =
      '{"mission_slug": "birds", "mission_id": "01KZ4B7D9Q", "mission_number": 7, "topology": "coord"}';
    await fc.assert(
      fc.property(mutationsOf(file), mutationsOf(meta), (text, json) => {
        assert.equal(
          parseWorkPackageFile('WP01', 'tasks/WP01.md', { text, faults: [] }, true).id,
          'WP01',
        );
        assert.match(parseMeta({ text: json, faults: [] }, 'birds').longSlug, /^\w[\w.-]*$/);
      }),
      { seed, numRuns: 1000 },
    );
  });
});
