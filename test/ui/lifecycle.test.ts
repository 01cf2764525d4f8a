import assert from 'node:assert/strict';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openWorkbench } from '../support/editor/ui.ts';
import { eventually } from '../support/eventually.ts';
import { git, writeFiles } from '../support/folders.ts';
import { commitAll, FOLDER, makeProject, transition } from '../support/projects.ts';

for (const coordinated of [true, false]) {
  describe(`the installed extension, in a ${coordinated ? 'coordinated' : 'flat'} repository`, () => {
    it('takes a work package from planned to approved, through one rejection', async () => {
      const project = makeProject({
        coordinated,
        lanes: { WP01: 'planned', WP02: 'planned' },
        frontmatter: { WP01: 'subtasks: [T001]\n' },
      });
      const workbench = await openWorkbench(project.root);
      await workbench.showSidebar('Spec Kitty');
      const lanes = workbench.view('Lanes');
      const row = (id = 'WP01') => workbench.row(`Survey ${id}`, lanes);
      const showBoard = () => workbench.run('Spec Kitty: Open Board');
      const column = (lane) => workbench.webview().locator(`[data-lane=${lane}]`);
      const card = () => workbench.webview().locator('[data-work-package=WP01]');
      const bothShow = async (lane, label, id = 'WP01') => {
        await lanes
          .locator(`.monaco-list-row[aria-label^="${id} Survey ${id}, ${label}"]`)
          .waitFor();
        await column(lane).locator(`[data-work-package=${id}]`).waitFor();
      };
      const implement = async (code) => {
        commitAll(writeFiles({ 'count.js': code }, project.worktree()));
        await workbench.press(row(), 'Mark Subtasks');
        await workbench.pick('T001');
        await workbench.quickInput().getByRole('button', { name: 'OK' }).click();
        await workbench.press(row(), 'Submit for Review');
        await bothShow('for_review', 'For Review');
      };
      const review = async () => {
        await workbench.press(row(), 'Start Review');
        await workbench.page.locator('.multiDiffEntry').first().waitFor();
        await showBoard();
        await bothShow('in_review', 'In Review');
      };

      await workbench.alwaysChoose('WP01');
      await row().waitFor();
      await showBoard();
      await bothShow('planned', 'Planned');
      const offered = await workbench.menuEntries(row());
      assert.deepEqual([offered.includes('Claim'), offered.includes('Approve')], [true, false]);

      await workbench.run('Spec Kitty: Claim for Agent');

      await workbench.pick('claude');
      await workbench.pick('implementer-ivan');
      await bothShow('claimed', 'Claimed');
      await workbench.hoverUntil(row(), /held by claude since/);

      await card().dragTo(column('in_progress'));
      await bothShow('in_progress', 'In Progress');
      await implement('first');
      await review();

      await workbench.chooseFromMenu(row(), /^Request Changes…/);
      await workbench.answer('Count the owls too.', 'Request Changes');
      await bothShow('planned', 'Planned');
      assert.match(
        readFileSync(join(project.root, FOLDER, 'tasks/WP01-survey/review-cycle-1.md'), 'utf8'),
        /Count the owls too/,
      );

      await workbench.chooseFromMenu(row(), /^Start$/);
      await bothShow('in_progress', 'In Progress, claude');
      await implement('second');
      await review();
      await workbench.press(row(), 'Approve');
      await bothShow('approved', 'Approved');
      await eventually(() => assert.equal(git(project.checkout, 'status', '--porcelain'), ''));

      appendFileSync(project.log, transition('WP02', 'planned', 'claimed'));
      await bothShow('claimed', 'Claimed', 'WP02');
    });
  });
}
