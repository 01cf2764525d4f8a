import assert from 'node:assert/strict';
import { parseMeta } from '../../src/core/missions/meta.ts';
import { FOLD_3 } from '../../src/core/status-log/folds.ts';
import { parseLog } from '../../src/core/status-log/log-parser.ts';
import { reduce } from '../../src/core/status-log/reducer.ts';
import { renderSnapshot } from '../../src/core/status-log/status-json.ts';
import { corpusJson, describeWithCorpus } from '../support/corpus.ts';

describeWithCorpus('the reducer against the CLI', () => {
  for (const { name, log: text, meta, dirName, statusJson, errorLine } of corpusJson(
    'reducer-cases.json',
  ).cases) {
    it(name, () => {
      const log = parseLog(text);
      if (errorLine) {
        assert.equal(log.faults[0].line, errorLine);
        const rows = text.split('\n').filter((line) => line.trim()).length;
        const skipped = log.faults.filter(({ repair }) => repair !== 'dropByteOrderMark').length;
        assert.equal(log.transitions.length + log.annotations.length, rows - skipped);
        return;
      }
      assert.deepEqual(log.faults, []);
      const file = meta ? { text: JSON.stringify(meta), faults: [] } : undefined;
      const source = {
        status: reduce(log, FOLD_3),
        meta: parseMeta(file, dirName),
        generation: 1,
      };
      assert.equal(renderSnapshot(source), statusJson);
    });
  }
});
