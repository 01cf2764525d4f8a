import assert from 'node:assert/strict';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { createDemoProject } from '../../src/workspace/demo/demo-project.ts';
import { openWorkbench } from '../support/editor/ui.ts';
import { eventually } from '../support/eventually.ts';
import { git, temporaryFolder, writeFiles } from '../support/folders.ts';
import { rowsIn, transition } from '../support/projects.ts';

const MISSION = 'multi-currency-01MBGQ7H';
const FILE = 'src/balances/home-amount.ts';

describe('reviewing a work package', () => {
  let root, log, lane, workbench, page, view;

  before(async () => {
    root = temporaryFolder();
    await createDemoProject(root);
    git(root, 'config', 'user.name', 'maintainer');
    git(root, 'config', 'user.email', 'maintainer@example.com');
    log = join(root, `.worktrees/${MISSION}-coord/kitty-specs/${MISSION}/status.events.jsonl`);
    lane = join(root, `.worktrees/${MISSION}-lane-e`);
    workbench = await openWorkbench(root);
    ({ page } = workbench);
    await workbench.resize(1500, 1100);
    await workbench.showSidebar('Spec Kitty');
    // This group comes last, and would push WP05 from under the pointer.
    await workbench.row('Stalled', workbench.view('Needs You')).waitFor();
    view = workbench.view(/^Review$/i);
  });

  const lastMove = () => rowsIn(log).findLast(({ wp_id, to_lane }) => wp_id === 'WP05' && to_lane);
  const reaches = (to) => eventually(() => assert.equal(lastMove().to_lane, to));
  const onWP05 = async (title) => {
    await workbench.run(`Spec Kitty: ${title}`);
    await workbench.pick('WP05');
  };
  const thread = (text) => page.locator('.review-widget:visible', { hasText: text });
  const commit = (files) => {
    writeFiles(files, lane);
    git(lane, 'add', '--all');
    git(lane, 'commit', '--no-gpg-sign', '--message', 'Answer the review');
    return git(lane, 'rev-parse', 'HEAD');
  };

  async function comment(code, text, moreLines = 0) {
    const line = page
      .locator('.multiDiffEntry .editor.modified .view-line', { hasText: code })
      .first();
    await line.hover({ position: { x: 20, y: 5 } });
    // The "+" is drawn around an element that has no size of its own.
    const x = await page
      .locator('.multiDiffEntry .editor.modified .comment-range-glyph.line-hover')
      .last()
      .evaluate((glyph) => glyph.getBoundingClientRect().x + 1);
    const { y, height } = await line.boundingBox();
    await page.mouse.move(x, y + height / 2, { steps: 2 });
    await page.mouse.down();
    await page.mouse.move(x, y + height * (moreLines + 0.5), { steps: 2 });
    await page.mouse.up();
    await page.locator('.review-widget .comment-form .monaco-editor.focused').waitFor();
    await page.keyboard.insertText(text);
    await page
      .locator('.review-widget:visible')
      .getByRole('button', { name: 'Add Comment' })
      .click();
    await thread(text).filter({ hasText: 'Draft' }).waitFor();
  }

  it('claims it, and lists its own files beside the diff', async () => {
    await workbench.press(workbench.row('WP05'), 'Start Review');
    await reaches('in_review');
    await page.locator('.tab.active', { hasText: 'WP05 changes' }).waitFor();
    await view.getByText('0 of 4 files viewed').waitFor();
    await workbench.row(/trip\.ts.*not owned/, view).waitFor();
    for (const name of ['balances.ts', 'home-amount.ts']) {
      await workbench.row(name, view).getByRole('checkbox').click();
    }
    await view.getByText('2 of 4 files viewed').waitFor();
  });

  it('keeps comments through a reload and a refusal, and sends them as a review cycle', async () => {
    for (const name of ['balances.test.ts', 'balances.ts']) {
      await page
        .locator('.multiDiffEntry .header', { hasText: name })
        .locator('.collapse-button')
        .click();
    }
    await comment('export function homeAmount', 'Never mind.');
    await workbench.press(thread('Never mind.').locator('.review-comment'), 'Delete Comment');
    await thread('Never mind.').waitFor({ state: 'hidden' });
    await comment('export function homeAmount', 'Nor this.');
    await workbench.press(workbench.row('Nor this.', view), 'Delete Comment');
    await thread('Nor this.').waitFor({ state: 'hidden' });
    await comment('export function homeAmount', 'Name the');
    await workbench.press(thread('Name the').locator('.review-comment'), 'Edit Comment');
    await thread().locator('.edit-textarea .view-line').click();
    await page.keyboard.press('End');
    await page.keyboard.insertText(' unit.');
    await thread().getByRole('button', { name: 'Save' }).click();
    await workbench.row('Name the unit.', view).waitFor();
    await comment('if (expense.currency', 'Round the result.', 1);
    await workbench.expand(workbench.row('Requirements', view));
    await workbench.row(/FR-003\s*\w/, view).waitFor();
    await workbench.reload();
    await view.getByText('2 of 4 files viewed').waitFor();
    await page.locator('.multiDiffEntry .view-line', { hasText: 'dinner' }).first().waitFor();
    await workbench.press(view, 'Request Changes');
    const summary = workbench.quickInput('your 2 comments').locator('.quick-input-box input');
    await summary.fill('Nearly there.');
    const rows = readFileSync(log);
    appendFileSync(log, '<<<<<<< HEAD\n');
    await summary.press('Enter');
    await workbench.toast('status.events.jsonl').waitFor();
    writeFileSync(log, rows);
    await workbench.press(view, 'Request Changes');
    await summary.press('Enter');
    await reaches('planned');

    const pointer = `${MISSION}/WP05-home-balances/review-cycle-1.md`;
    assert.equal(lastMove().review_ref, `review-cycle://${pointer}`);
    const cycle = readFileSync(join(root, 'kitty-specs', pointer.replace('/', '/tasks/')), 'utf8');
    const [, frontmatter, body] = cycle.split(/^---$/m);
    assert.deepEqual(load(frontmatter).affected_files, [
      { path: FILE, line_range: '6' },
      { path: FILE, line_range: '7-8' },
    ]);
    assert.match(
      body,
      /Nearly there\.[^]*export function homeAmount[^]*Name the unit\.[^]*return convert[^]*Round the result\./,
    );
  });

  it('shows only the fix in the next round, with the earlier comments in place', async () => {
    const source = readFileSync(join(lane, FILE), 'utf8');
    commit({ [FILE]: source.replace(/convert\(.*amount/, 'Math.round($&)') });
    const at = new Date().toISOString().replace('Z', '000+00:00');
    const fields = { at, actor: 'codex', mission_slug: MISSION, force: true, reason: 'Fixed' };
    appendFileSync(log, transition('WP05', 'planned', 'for_review', fields));
    await workbench.row('For Review', workbench.view('Lanes')).waitFor();
    await workbench.showSidebar('Explorer');
    await onWP05('Start Review');
    await view.getByText('1 of 4 files viewed').waitFor();
    await workbench
      .toast('reviewed before')
      .getByRole('button', { name: 'Since My Last Review' })
      .click();
    await view.getByText('0 of 1 file viewed').waitFor();
    await page.locator('.multiDiffEntry .view-line', { hasText: 'Math.round' }).first().waitFor();
    await thread('Name the unit.').filter({ hasText: 'From your last review' }).waitFor();
    await thread('Round the result.').filter({ hasText: 'the code has changed' }).waitFor();
  });

  it('stops an approval of what was not seen, then stamps it and marks later commits', async () => {
    const seen = commit({ 'src/balances/chart.png': { base64: 'iVBORw0KGgoAAAAN' } });
    await workbench.press(page.locator('.editor-actions'), 'Approve');
    await workbench.toast('has moved since you looked').waitFor();
    await page
      .locator('.multiDiffEntry .view-line', { hasText: /Binary\sfile/ })
      .first()
      .waitFor();
    assert.equal(lastMove().to_lane, 'in_review');
    await workbench.press(view, 'Approve');
    await reaches('approved');
    assert.equal(lastMove().policy_metadata.lane_head, seen);

    commit({ 'src/balances/late.ts': '' });
    await workbench.run('Spec Kitty: Open Board');
    await workbench
      .webview()
      .locator('[data-work-package=WP05]', { hasText: 'Moved since approval' })
      .waitFor();
  });

  it("warns in a lane worktree about another work package's file", async () => {
    await workbench.openFile(join(lane, 'src/convert/convert.ts'));
    await workbench.statusBarItem('Belongs to WP03').waitFor();
    await workbench.openFile(join(lane, FILE));
    await workbench.statusBarItem('WP05 · codex').waitFor();
    await onWP05('Open Worktree in Terminal');
    await page.locator('.xterm-rows:visible').click({ force: true });
    await page.keyboard.type('git branch --show-current\n');
    await workbench.terminal().getByText(`kitty/mission-${MISSION}-lane-e`).first().waitFor();
  });
});
