// Where we answer otherwise than the CLI did, by case and call. A field that is not named here must
// be as recorded. `run` is the run afterwards: its completed steps, issued step and whether it stopped.

const run = (completed, issued, isStopped = false) => ({
  completed: completed.split(' ').filter(Boolean),
  issued,
  isStopped,
});
const step = (id, more = {}) => ({ kind: 'step', step: id, action: id, ...more });
const work = (id, workPackage, more = {}) => step(id, { workPackage, ...more });
const PLANNED = 'discovery specify plan tasks';
const OVER = { kind: 'terminal', step: undefined, action: undefined };

const GUARDS_IN_QUERY = 'a query evaluates guards';
const FROM_ARTIFACTS = 'a mission without a run is placed by its artifacts';
const NAMES_IT = 'a query names the work package';
const ASKS_AT_ONCE = 'a query shows the question without starting a run';

const heldAtTasks = [GUARDS_IN_QUERY, { 0: step('tasks', { workPackage: undefined }) }];
const asksFirst = (id) => ({ kind: 'decision_required', action: undefined, question: id });

function finishedWalk(steps) {
  const accepting = step('accept', { run: run(steps, 'accept') });
  const finished = { ...OVER, run: run(`${steps} accept`, null) };
  const calls = [accepting, ...steps.split(' ').map(() => finished), finished];
  return [FROM_ARTIFACTS, calls];
}

export const DEPARTURES = {
  'dev-no-run-spec-and-plan': [
    FROM_ARTIFACTS,
    [
      step('tasks', { failures: ['missingArtifact'] }),
      step('tasks', { run: run('discovery specify plan', 'tasks') }),
    ],
  ],
  'dev-no-run-board': [
    FROM_ARTIFACTS,
    { 1: work('implement', 'WP02', { run: run(PLANNED, 'implement') }) },
  ],
  'dev-no-run-legacy-meta': [
    'the older "mission" key gives the family',
    [
      step('discovery', { action: 'research' }),
      step('discovery', { action: 'research', run: run('', 'discovery') }),
    ],
  ],
  'dev-tasks-no-dependencies-key': heldAtTasks,
  'dev-tasks-mapping-gaps': heldAtTasks,
  'dev-tasks-bare-prose': heldAtTasks,
  'dev-tasks-bulk-edit-no-map': heldAtTasks,
  'dev-tasks-bulk-edit-thin-map': heldAtTasks,
  'dev-tasks-not-finalized': [
    'work packages must be finalized before the run moves on',
    Array(3).fill(
      step('tasks', { failures: ['notFinalized'], run: run('discovery specify plan', 'tasks') }),
    ),
  ],
  'dev-implement-skips-waiting-package': [
    'no work package is issued before its dependencies',
    { 1: work('implement', 'WP02') },
  ],
  'dev-implement-dependency-unmet': [
    'the review that frees a waiting work package comes first',
    Array(2).fill(work('review', 'WP01')),
  ],
  'dev-implement-resume': [NAMES_IT, { 0: work('implement', 'WP02') }],
  'dev-implement-only-claimed': [
    'a claimed work package is resumed',
    Array(2).fill(work('implement', 'WP01')),
  ],
  'dev-implement-review-meanwhile': [
    `${NAMES_IT}, and a review is shown as the review step`,
    Array(2).fill(work('review', 'WP02')),
  ],
  'dev-implement-unlogged-package': [
    'an unlogged work package holds the step open',
    Array(2).fill({
      kind: 'blocked',
      step: undefined,
      action: undefined,
      failures: ['notFinalized'],
      run: run(PLANNED, 'implement'),
    }),
  ],
  'dev-implement-finished': [NAMES_IT, { 0: work('review', 'WP02') }],
  'dev-review-waiting': [NAMES_IT, { 0: work('review', 'WP02') }],
  'dev-review-rejected': [
    'a rejected work package is implemented again',
    { 1: work('implement', 'WP02') },
  ],
  'dev-review-with-canceled': [
    'a canceled work package holds no step open',
    [OVER, step('accept', { run: run(`${PLANNED} implement review`, 'accept') })],
  ],
  'dev-template-drift': [
    'a query says that the run is blocked, and advancing leaves it as it was',
    [{ kind: 'blocked', step: undefined, action: undefined }, { run: run('discovery', 'specify') }],
  ],
  'research-walk': finishedWalk('scoping methodology gathering synthesis output'),
  'docs-walk': finishedWalk('discover audit design generate validate publish'),
  'research-unknown-step': [
    'a query does not say "done" while the last step is open',
    { 0: step('peer_check') },
  ],
  'plan-specify-present': [
    'a plan mission gets past its first step',
    [
      step('research', { failures: ['missingArtifact'] }),
      step('research', { run: run('specify', 'research') }),
      { failures: ['missingArtifact'], run: run('specify', 'research') },
    ],
  ],
  'plan-research-missing': [
    'a plan mission is held by its guard',
    { 1: { failures: ['missingArtifact'] } },
  ],
  'custom-input': [ASKS_AT_ONCE, { 0: asksFirst('input:audience') }],
  'custom-unreachable-step': [
    'no run is started from a template that cannot start',
    { 1: { run: null } },
  ],
};
