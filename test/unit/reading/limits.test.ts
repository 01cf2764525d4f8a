import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { writeFiles } from '../../support/folders.ts';
import {
  annotation,
  FOLDER,
  MISSION,
  projectFiles,
  rowsUpTo,
  workPackageFile,
} from '../../support/projects.ts';

const MB = 1024 * 1024;
const LOG = `${FOLDER}/status.events.jsonl`;
const FILE = `${FOLDER}/tasks/WP01-survey.md`;

function inspectUnderHeapCap(files) {
  const root = writeFiles({
    ...projectFiles(),
    'kitty-specs/002-sound/status.events.jsonl': rowsUpTo('WP01', 'claimed'),
    ...files,
  });
  const script = join(import.meta.dirname, '../../support/processes/read-project.ts');
  return JSON.parse(
    execFileSync(process.execPath, ['--max-old-space-size=512', script, root], {
      encoding: 'utf8',
      maxBuffer: Infinity,
    }),
  );
}

describe('input past a limit is refused, and the rest still loads:', () => {
  const laughs = Array.from(
    { length: 12 },
    (_, level) => `l${level + 1}: &l${level + 1} [${Array(9).fill(`*l${level}`).join(', ')}]\n`,
  );
  const seed = rowsUpTo('WP01', 'planned');
  const cases = {
    'a huge log': [LOG, () => Buffer.alloc(65 * MB, '\n'), /over the limit of 64 MB/],
    'a huge line': [
      LOG,
      () => seed + annotation('WP01', { note: 'a'.repeat(2 * MB) }),
      /over the limit of 1 MB/,
    ],
    'millions of bad lines': [LOG, () => Buffer.alloc(60 * MB, 'x\n'), /limit of 1000 bad lines/],
    'millions of bad lines ended by CR': [
      LOG,
      () => Buffer.alloc(60 * MB, 'x\r'),
      /limit of 1000 bad lines/,
    ],
    'deeply nested JSON': [
      LOG,
      () =>
        seed +
        annotation('WP01', { note: 0 }).replace(
          ':0}',
          `:${'['.repeat(200_000)}${']'.repeat(200_000)}}`,
        ),
      /"delta.note" has the wrong shape/,
    ],
    'a huge work package file': [
      FILE,
      () => workPackageFile('WP01') + 'a'.repeat(5 * MB),
      /over the limit of 4 MB/,
    ],
    'huge frontmatter': [
      FILE,
      () => workPackageFile('WP01', `tags:\n${'- a\n'.repeat(100_000)}`),
      /over the limit of 256 KB/,
    ],
    'deeply nested YAML': [
      FILE,
      () => workPackageFile('WP01', `history: ${'['.repeat(5000)}${']'.repeat(5000)}\n`),
      /nesting|depth/i,
    ],
    'multiplying aliases': [
      FILE,
      () => workPackageFile('WP01', `l0: &l0 a\n${laughs.join('')}`),
      /alias/i,
    ],
    'a huge meta.json': [
      `${FOLDER}/meta.json`,
      () => `{"a": "${'a'.repeat(5 * MB)}"}`,
      /over the limit of 4 MB/,
    ],
  };
  for (const [name, [path, content, message]] of Object.entries(cases)) {
    it(name, () => {
      const { missions, problems } = inspectUnderHeapCap({ [path]: content() });
      assert.match(problems.findLast((problem) => problem.path === path).message, message);
      assert.equal(missions['002-sound'].workPackages.WP01.lane, 'claimed');
      assert.ok(missions[MISSION].workPackages.WP01);
    });
  }
});
