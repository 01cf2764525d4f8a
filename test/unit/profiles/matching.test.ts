import assert from 'node:assert/strict';
import { ProfileCatalog } from '../../../src/core/profiles/catalog.ts';
import { suggestProfiles } from '../../../src/core/profiles/matching.ts';
import { taskContextOf } from '../../../src/core/profiles/task-context.ts';

describe('suggesting profiles', () => {
  const catalog = new ProfileCatalog();
  const ids = (...request) => suggestProfiles(catalog, ...request).map(({ id }) => id);
  const contextOf = (title, ownedFiles = [], tags = []) =>
    taskContextOf({ title, ownedFiles, tags }, catalog);

  it('accounts for a score', () => {
    const context = { language: 'Java', role: 'implementer', complexity: 'high', currentTasks: 3 };
    const [{ id, score, reasons }] = suggestProfiles(catalog, context);
    assert.deepEqual([id, score], ['java-jenny', 1.2155]);
    assert.deepEqual(reasons, [
      'language java +0.4',
      'role implementer +0.1',
      'priority 80 +0.8',
      '3 active work packages ×0.85',
      'specialist on a task of high complexity ×1.1',
    ]);
  });

  it('departure: holders of the primary role come first', () => {
    assert.deepEqual(ids({ role: 'Reviewer' }), [
      'reviewer-renata',
      'randy-reducer',
      'paula-patterns',
      'debugger-debbie',
    ]);
  });

  it('departure: an explicit id wins, and is the only way to get a sentinel', () => {
    assert.equal(ids({ profileId: 'scribe-sally', role: 'reviewer' })[0], 'scribe-sally');
    assert.deepEqual(ids({ profileId: 'Python-Pedro' }), ['python-pedro']);
    assert.deepEqual(ids({ profileId: 'human-in-charge' }), ['human-in-charge']);
    assert.deepEqual(ids({ profileId: 'nobody' }), []);
    assert.ok(!ids({}).includes('human-in-charge'));
  });

  it('takes an id that is also a role for both, as the CLI does', () => {
    assert.deepEqual(
      suggestProfiles(catalog, { profileId: 'reviewer' }).map(({ id, score }) => [id, score]),
      [
        ['reviewer-renata', 0.6],
        ['randy-reducer', 0.75],
        ['paula-patterns', 0.7],
        ['debugger-debbie', 0.65],
      ],
    );
  });

  it('departure: workload is per profile, and a full profile goes last', () => {
    const context = { language: 'typescript', role: 'implementer' };
    assert.equal(ids(context)[0], 'frontend-freddy');
    assert.equal(ids(context, { workload: new Map([['frontend-freddy', 3]]) })[0], 'node-norris');
    const workload = new Map([
      ['implementer', 2],
      ['implementer-ivan', 3],
    ]);
    const last = suggestProfiles(catalog, context, { workload }).at(-1);
    assert.deepEqual(
      [last.id, last.load, last.reasons[0]],
      ['implementer-ivan', 5, 'at its limit of 5'],
    );
  });

  it("departure: the step's default comes first only when no signal fires", () => {
    const options = { defaultProfile: 'implementer-ivan' };
    assert.equal(ids({ role: 'implementer', language: 'cobol' }, options)[0], 'implementer-ivan');
    assert.equal(ids({ role: 'implementer', language: 'python' }, options)[0], 'python-pedro');
  });

  it('departure: there is a manager', () => {
    assert.deepEqual(ids({ role: 'manager' }), ['mission-manager']);
  });

  it("derives the context from a work package's files, tags and title", () => {
    const files = ['README.md', 'docs/a.md', 'docs/b.md', 'src/ui/*.{tsx,ts}', 'build.js'];
    const context = contextOf('Fix the root cause of a Design System bug', files, ['A11y']);
    assert.deepEqual([context.language, context.framework], ['typescript', 'react']);
    assert.ok(
      new Set(context.keywords).isSupersetOf(new Set(['a11y', 'root-cause', 'design system'])),
    );
    assert.equal(contextOf('Notes', ['docs/**/*.md']).language, 'markdown');
    assert.equal(contextOf('Port to Python', ['src/**']).language, 'python');
  });

  it('takes everyday words for names in tags only', () => {
    const { language, framework } = contextOf('Go live with express checkout');
    assert.deepEqual([language, framework], [undefined, undefined]);
    assert.equal(contextOf('Checkout', [], ['express']).framework, 'express');
  });
});
