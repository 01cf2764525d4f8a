import assert from 'node:assert/strict';
import { globMatcher } from '../../../src/core/text/glob.ts';

describe('globs', () => {
  for (const [pattern, path, expected] of [
    ['*.py', 'src/a/b.py', true],
    ['src/**/*.py', 'src/a/b.py', true],
    ['src/**/*.py', 'src/main.py', false],
    ['*.py', 'A.PY', false],
    ['a?c', 'a/c', true],
    ['a?c', 'a😀c', true],
    ['[a-c]x', 'bx', true],
    ['[!a-c]x', 'bx', false],
    ['[c-a]', 'b', false],
    ['[]a]', ']', true],
    ['[a-]', '-', true],
    ['[^a]', '^', true],
    ['[]', '[]', true],
    ['a[b', 'a[b', true],
    ['*.{ts,js}', 'a.ts', false],
    ['', '', true],
  ]) {
    it(`${pattern} ${expected ? 'matches' : 'misses'} ${path}`, () => {
      assert.equal(globMatcher(pattern)(path), expected);
    });
  }

  it('can let a globstar stand for no folder, but never for part of a name', () => {
    const paths = ['pom.xml', 'a/b/pom.xml', 'xpom.xml'];
    const matches = globMatcher('**/pom.xml', { optionalGlobstar: true });
    assert.deepEqual(paths.filter(matches), ['pom.xml', 'a/b/pom.xml']);
  });

  it('finishes on a pattern that makes backtracking explode', () => {
    assert.equal(globMatcher(`${'*a'.repeat(100)}b`)('a'.repeat(2000)), false);
  });
});
