import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { timestamp } from '../../src/core/text/time.ts';
import { createDemoProject, DEMO_FOLDER } from '../../src/workspace/demo/demo-project.ts';
import { openWorkbench } from '../support/editor/ui.ts';
import { eventually } from '../support/eventually.ts';
import { temporaryFolder, writeFiles } from '../support/folders.ts';
import { projectFiles, transition } from '../support/projects.ts';

const MISSION = 'multi-currency-01MBGQ7H';

describe('the sidebar', () => {
  it('shows what needs you in two projects, and says what others do', async () => {
    const parent = temporaryFolder();
    const root = join(parent, 'tally');
    await createDemoProject(root);
    writeFiles(
      {
        ...projectFiles({ lanes: { WP01: 'blocked' } }),
        'kitty-specs/bird-count-01KZ4B7D/status.events.jsonl': transition(
          'WP01',
          'planned',
          'blocked',
          { at: '2020-01-01T00:00:00+00:00' },
        ),
        'kitty-specs/nests/meta.json': JSON.stringify({
          friendly_name: 'Nests',
          created_at: timestamp(Date.now() + 60_000),
        }),
        'kitty-specs/nests/spec.md': '## Requirements\n\n- FR-001 Find them\n- FR-002 Count them\n',
        'kitty-specs/nests/plan.md': 'Look up.\n',
        'kitty-specs/nests/tasks/WP01-find.md':
          '---\nwork_package_id: WP01\nrequirement_refs: [FR-001]\n---\n',
      },
      join(parent, 'birds'),
    );
    const workbench = await openWorkbench(parent);
    await workbench.resize(1200, 1200);
    const needs = workbench.view('Needs You');
    const listed = async () =>
      (await needs.locator('.monaco-list-row .label-name').allInnerTexts()).map((label) =>
        label.replace(/^(WP\d+) .*/, '$1'),
      );

    await workbench.statusBarItem('4 need you').click();
    await eventually(async () =>
      assert.equal(
        (await listed()).join(', '),
        'Blocked, WP07, Stalled, WP08, Waiting for Review, WP05, Ready to Claim, WP10, Idle for Over Two Weeks',
      ),
    );
    await workbench.page.locator('.activitybar .badge[aria-label*="4 need you"]').waitFor();
    await workbench.hoverUntil(workbench.row('WP08', needs), 'Nothing has been committed for');
    await workbench.expand(workbench.row('Idle for', needs));
    await workbench.row('Bird count', needs).waitFor();

    await workbench.row('FR-002', workbench.view('Lanes')).click();
    await workbench.page.locator('.tab.active', { hasText: 'spec.md' }).waitFor();
    await workbench.statusBarItem('Ln 4, Col 1').waitFor();

    await workbench.run('Spec Kitty: Go to Work Package');
    await workbench.answer('trips picker', 'Go to Work Package');
    await workbench.page.locator('.tab.active', { hasText: 'WP06' }).waitFor();

    assert.equal(await workbench.toast().count(), 0);
    const log = join(
      root,
      `.worktrees/${MISSION}-coord/kitty-specs/${MISSION}/status.events.jsonl`,
    );
    const move = (id, to) =>
      transition(id, 'in_progress', to, { at: timestamp(Date.now()), mission_slug: MISSION });
    appendFileSync(log, move('WP06', 'for_review') + move('WP08', 'blocked'));
    const toast = workbench.toast('WP06 is ready for review, and WP08 is blocked.');
    await toast.getByRole('button', { name: 'Turn Off' }).waitFor();
    await workbench.statusBarItem('5 need you').waitFor();
    await workbench.showSidebar('Explorer');
    await toast.getByRole('button', { name: 'Show' }).click();
    await workbench.row('WP06', needs).waitFor();
  });

  it('unfolds abandoned missions that have nothing but a next step', async () => {
    const names = Array.from({ length: 8 }, (_, at) => `00${at}-old`);
    const metas = names.map((name) => [
      `kitty-specs/${name}/meta.json`,
      '{"created_at": "2020-01-01"}',
    ]);
    const workbench = await openWorkbench(writeFiles(Object.fromEntries(metas), temporaryFolder()));
    await workbench.resize(1200, 1400);
    await workbench.showSidebar('Spec Kitty');
    const lanes = workbench.view('Lanes');
    for (const name of names) await workbench.expand(workbench.row(name, lanes));
    await eventually(async () => assert.equal(await workbench.rows('Next: ', lanes).count(), 8));
  });

  it('starts a new window on the demo with the sidebar and the tour', async () => {
    const root = join(temporaryFolder(), DEMO_FOLDER);
    await createDemoProject(root);
    const workbench = await openWorkbench(root);
    await workbench.row('WP07', workbench.view('Needs You')).waitFor();
    await workbench.page.locator('[data-done-step-id$="#demo"].complete').waitFor();
  });

  it('leads from an empty window through the tour to the demo', async () => {
    const workbench = await openWorkbench();
    const { page } = workbench;
    await workbench.showSidebar('Spec Kitty');
    await page.getByText('take the tour').click();
    const tour = page.locator('.gettingStartedSlideDetails');
    await Promise.all([
      page.waitForURL(/kitty-board-demo/),
      tour.getByRole('button', { name: 'Open the Demo Project' }).last().click(),
    ]);
    await workbench.ready();
    await tour.locator('[data-done-step-id$="#demo"].complete').waitFor();
    // The editor restores the tour, and it folds its steps when the extension opens it too.
    const follow = (step, name) =>
      eventually(async () => {
        await tour.getByText(step).click();
        await tour.getByRole('button', { name, exact: true }).last().click({ timeout: 4000 });
      });
    await follow('See what needs you', 'Show Needs You');
    await workbench.row('WP07', workbench.view('Needs You')).waitFor();
    await tour.locator('[data-done-step-id$="#needs-you"].complete').waitFor();

    await follow('Hand the next step to an agent', 'What Next?');
    await workbench.picks('Review WP05').waitFor();
    await workbench.answer('WP10', 'What Next?');
    await workbench.pick('Hand to Agent');
    await workbench.pick('Copy Prompt');
    await workbench.pick('implementer-ivan');
    await eventually(async () =>
      assert.match(
        await page.evaluate('navigator.clipboard.readText()'),
        /Override the rate of one expense/,
      ),
    );
  });
});
