import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { createDemoProject } from '../../src/workspace/demo/demo-project.ts';
import { launchWorkbench, openWorkbench } from '../support/editor/ui.ts';
import { THEMES } from '../support/editor/workbench.ts';
import { eventually } from '../support/eventually.ts';
import { temporaryFolder } from '../support/folders.ts';
import { FOLDER, makeProject, transition, workPackageFile } from '../support/projects.ts';

let workbench, board;

const lane = (name) => board.locator(`[data-lane=${name}]`);
const card = (id, within = board) => within.locator(`[data-work-package=${id}]`);
const button = (name) => board.getByRole('button', { name, exact: true });
const view = (name) => board.locator(`[data-view=${name}]`).click();
const press = async (...keys) => {
  for (const key of keys) await workbench.page.keyboard.press(key);
};
const shows = (selector, text) => board.locator(selector, { hasText: text }).first().waitFor();
const expectCards = (ids) =>
  eventually(async () => {
    const shown = await board.locator('.card-id').allTextContents();
    assert.equal(shown.sort().join(' '), ids);
  });

async function openBoard(opening) {
  workbench = await opening;
  board = workbench.webview();
  await workbench.showSidebar('Spec Kitty');
  await workbench.rows(undefined, workbench.view('Lanes')).first().waitFor();
  await workbench.press(workbench.view('Lanes'), 'Open Board');
  await card('WP01').waitFor();
}

async function moveMouseTo(target) {
  const { x, y, width } = await target.boundingBox();
  await workbench.page.mouse.move(x + width / 2, y + 14, { steps: 5 });
}

async function pickUp(id) {
  await moveMouseTo(card(id));
  await workbench.page.mouse.down();
  await moveMouseTo(lane('done'));
  await board.locator('[data-drop]').first().waitFor();
}

/** The editor cuts a webview off from its parent window, so axe is given that one frame as its page. */
async function runAxe() {
  const frame = await (await board.locator('body').elementHandle()).ownerFrame();
  const page = { evaluate: frame.evaluate.bind(frame), frames: () => [frame] };
  return new AxeBuilder({ page }).setLegacyMode().analyze();
}

describe('the board of the demo project', () => {
  before(async () => {
    const root = join(temporaryFolder(), 'demo');
    await createDemoProject(root);
    await openBoard(openWorkbench(root));
  });

  it('fits nine lanes in 1,100 px, and says where each work package stands', async () => {
    const page = () =>
      board.locator('.lanes-scroller').evaluate((it) => [it.clientWidth, it.scrollWidth]);
    await workbench.resize(1440 + 1100 - (await page())[0], 900);
    await eventually(async () => assert.deepEqual(await page(), [1100, 1100]));
    assert.equal(await board.locator('[data-lane]:not([data-strip])').count(), 9);
    assert.match(
      await card('WP08').textContent(),
      /WP08 \d+h.*Rates endpoint.*codex.*2\/3.*Stalled/,
    );
    await card('WP08').getByLabel('1 rework round').waitFor();
    assert.match(await card('WP10').textContent(), /Ready/);
    assert.match(await card('WP11').textContent(), /Waits for WP04, WP05/);
    await shows('[aria-current=step]', 'Implement');
    await card('WP06').locator('.agent').hover();
    await shows('[role=tooltip]', /held by claude.*claude-sonnet.*Frontend Freddy/);
  });

  it('filters and groups', async () => {
    await board.getByLabel('Filter', { exact: true }).fill('rates gemini');
    await expectCards('WP07 WP13');
    await board.getByRole('tooltip').waitFor({ state: 'hidden' });
    await button('Clear filters').click();
    await button('Ready').click();
    await expectCards('WP10');
    await button('Ready').click();
    await board.getByLabel('Profile', { exact: true }).selectOption('frontend-freddy');
    await expectCards('WP06 WP12');
    await board.getByLabel('Group').selectOption('agent');
    await card('WP06', board.getByRole('list', { name: 'claude' })).waitFor();
    await board.getByLabel('Group').selectOption('none');
    await button('Clear filters').click();
  });

  it('draws the graph and the timeline, and replays the past', async () => {
    await view('graph');
    await shows('.graph-summary', 'WP04 → WP11 → WP13');
    await board.locator('[data-node=WP04]').click();
    await shows('.graph-summary', 'After WP04, WP11 would still wait for WP05.');
    await press('Escape');
    await view('timeline');
    await shows('.rates li', /codex\s*0%/);
    await board
      .locator('[data-row=WP07]')
      .getByLabel(/In Progress .*, Blocked/)
      .waitFor();
    await board.getByLabel('Moment').fill('0');
    await view('board');
    await card('WP01', lane('planned')).waitFor();
    await button('Back to Now').click();
    await card('WP01', lane('done')).waitFor();
  });

  it('has no accessibility violation in any view or theme', async () => {
    await card('WP08').click();
    await shows('.review-round', 'Two answers differ');
    await board.locator('summary', { hasText: 'History' }).click();
    const found = [];
    for (const theme of Object.keys(THEMES)) {
      await workbench.setTheme(theme);
      for (const name of ['graph', 'timeline', 'board']) {
        await view(name);
        const { violations, passes } = await runAxe();
        for (const { id, nodes } of violations) {
          found.push(
            ...nodes.map(
              ({ html, failureSummary }) => `${theme} ${name} ${id}: ${html} ${failureSummary}`,
            ),
          );
        }
        assert.ok(passes.some(({ nodes }) => nodes.some(({ html }) => html.includes('switcher'))));
      }
    }
    await button('Close details').click();
    assert.deepEqual(found, []);
  });

  it('switches missions, and comes back as it was after a reload', async () => {
    await board.getByTitle('Switch mission').click();
    await workbench.pick('All unfinished missions');
    await board.getByLabel('Filter', { exact: true }).fill('csv');
    await expectCards('WP01 WP02 WP03 WP04');
    assert.match(await card('WP04').textContent(), /Not finalized/);
    await card('WP02').click();
    await button('Spec').click();
    await workbench.page.locator('.tab.active', { hasText: 'spec.md' }).waitFor();
    await workbench.page.locator('.tab', { hasText: 'Board' }).click();
    await board.getByLabel('Details of WP02').getByRole('checkbox').first().waitFor();
    await workbench.reload();
    await board.getByLabel('Details of WP02').getByRole('checkbox').first().waitFor();
    await expectCards('WP01 WP02 WP03 WP04');
  });
});

describe('acting on the board', () => {
  const HOSTILE = [
    '<script>document.body.dataset.ran = 1</script><img src=x onerror="document.body.dataset.ran = 1">',
    '![pixel](https://example.invalid/pixel.png) [run](command:workbench.action.closeAllEditors)',
    '[the spec](../spec.md)',
  ].join('\n\n');
  let project;

  const appendRow = (id, from, to) =>
    appendFileSync(
      project.log,
      transition(id, from, to, { at: new Date().toISOString().replace('Z', '000+00:00') }),
    );
  const lanesIn = (id) => project.rows().flatMap((row) => (row.wp_id === id && row.to_lane) || []);

  before(async () => {
    const ids = ['WP01', 'WP02', 'WP03', 'WP04', 'WP05', 'WP06', 'WP07'];
    project = makeProject({
      lanes: { ...Object.fromEntries(ids.map((id) => [id, 'planned'])), WP08: 'in_progress' },
      frontmatter: { WP07: 'dependencies: [WP08]\nagent_profile: nobody-nora\n' },
      files: {
        'kitty-specs/owls/meta.json': '{ "friendly_name": "Owl watch" }',
        'kitty-specs/owls/spec.md': '# Owls\n\n- **FR-001**: Count owls.\n',
        'kitty-specs/owls/plan.md': '# Plan\n',
        'kitty-specs/owls/tasks.md': '# Tasks\n',
        'kitty-specs/owls/tasks/WP01-listen.md': workPackageFile('WP01'),
        [`${FOLDER}/spec.md`]: '# Birds\n',
        [`${FOLDER}/tasks.md`]: '## WP08\n- [ ] T001 Count the gulls\n',
        [`${FOLDER}/tasks/WP08-survey.md`]: workPackageFile('WP08', 'subtasks: [T001]\n') + HOSTILE,
      },
    });
    await openBoard(openWorkbench(project.root));
  });

  it('runs the action of a drop, also on a strip, and explains a refusal', async () => {
    await card('WP01').dragTo(board.locator('[data-lane=claimed][data-strip]'));
    await card('WP01', lane('claimed')).waitFor();
    await shows('[aria-live]', 'WP01 moved to Claimed.');
    await card('WP07').dragTo(lane('claimed'));
    await shows('[role=alert]', 'WP07 waits for WP08');
    await button('Dismiss').click();
    assert.deepEqual([lanesIn('WP01'), lanesIn('WP07')], [['planned', 'claimed'], ['planned']]);
  });

  it('keeps a drag through live updates, and refuses it if the card itself moved', async () => {
    const places = () =>
      board.locator('[data-lane]').evaluateAll((all) => all.map((it) => it.offsetLeft));
    const before = await places();
    await pickUp('WP02');
    await shows('[data-lane=claimed][data-drop=legal]', 'Claim');
    await shows('[data-lane=done][data-drop=illegal]', 'No move from Planned to Done.');
    appendRow('WP02', 'planned', 'blocked');
    await card('WP02', lane('blocked')).waitFor({ state: 'attached' });
    assert.deepEqual(await places(), before);
    await moveMouseTo(lane('claimed'));
    await workbench.page.mouse.up();
    await workbench.toast('claude moved WP02 to Blocked in the meantime').waitFor();
    assert.deepEqual(lanesIn('WP02'), ['planned', 'blocked']);
  });

  it('moves a card by keyboard, and keeps the focus on it', async () => {
    await card('WP03').click();
    await press('Escape', 'Space', 'ArrowRight');
    await shows('[aria-live]', 'Claimed. Claim');
    await press('Space');
    await card('WP03', lane('claimed')).locator(':focus').waitFor();
    appendRow('WP03', 'claimed', 'in_progress');
    await card('WP03', lane('in_progress')).locator(':focus').waitFor();
    await press('Tab');
    await shows('[role=tooltip]', 'held by claude');
  });

  it('acts on several cards, with one report', async () => {
    const select = async (...ids) => {
      for (const id of ids) await card(id).click({ modifiers: ['ControlOrMeta'] });
    };
    await select('WP04', 'WP07');
    await card('WP04').dragTo(lane('claimed'));
    await workbench.toast(/Claim failed for 1 of 2\. WP07 waits for WP08/).waitFor();
    await card('WP04', lane('claimed')).waitFor();
    await button('Clear selection').click();

    await select('WP05', 'WP06');
    await workbench.chooseFromMenu(card('WP05'), 'Block');
    await workbench.answer('Fog', '2 work packages');
    await card('WP06', lane('blocked')).waitFor();
    assert.match(await card('WP05', lane('blocked')).textContent(), /Fog/);
  });

  it('runs the command of a mark', async () => {
    await card('WP07').locator('button.chip').click();
    await workbench.quickInput(/profile/i).waitFor();
    await press('Escape');
  });

  it('ticks subtasks in the details, and shows hostile Markdown as text', async () => {
    await card('WP08').click();
    await board.getByLabel('T001 Count the gulls').check();
    await button('Submit for Review').waitFor();
    assert.deepEqual(project.rows().at(-1).delta, { subtasks: { T001: 'done' } });
    await shows('.related', 'WP07');

    await shows('.prose', '<script>');
    await board.locator('.prose').getByText('run', { exact: true }).click();
    assert.equal(await board.locator('[data-ran], .prose :is(script, img)').count(), 0);
    assert.deepEqual(await board.locator('.prose [href]').allTextContents(), ['the spec']);
    await board.getByRole('link', { name: 'the spec' }).click();
    await workbench.page.locator('.tab.active', { hasText: 'spec.md' }).waitFor();
  });

  it('opens from a mission’s row, and leads from a guard failure to its file', async () => {
    await workbench.press(workbench.view('Lanes'), 'Collapse All');
    await workbench.press(workbench.row('Owl watch', workbench.view('Lanes')), 'Open Board');
    await board.getByRole('button', { name: /to resolve/ }).click();
    await board.getByRole('button', { name: /dependencies.*WP01-listen\.md/ }).click();
    await workbench.page.locator('.tab.active', { hasText: 'WP01-listen.md' }).waitFor();
  });
});

describe('the board in an untrusted workspace', () => {
  it('is read-only, and says when a mission may be out of date', async () => {
    const { root } = makeProject({
      meta: { topology: 'coord', coordination_branch: 'kitty/mission-gone' },
      frontmatter: { WP01: 'subtasks: [T001]\n' },
    });
    const settings = { 'security.workspace.trust.startupPrompt': 'never' };
    await openBoard(launchWorkbench(root, { workspaceTrust: true, settings }));
    await shows('.caution', 'read-only until you trust');
    await shows('.caution', 'may be out of date');
    await card('WP01').click();
    assert.ok(await board.getByRole('checkbox').isDisabled());
    await press('Space');
    assert.equal(await board.locator('[data-drop], .details-actions').count(), 0);
  });
});
