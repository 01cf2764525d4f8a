// Takes the manual's pictures in a real editor, on the demo project: npm run screenshots
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { createDemoProject } from '../src/workspace/demo/demo-project.ts';
import { Editor } from '../test/support/editor/editor.ts';
import { scratchFolder } from './support/exit.ts';
import { root } from './support/paths.ts';
import { npm } from './support/programs.ts';

npm(['run', '--silent', 'package']);
const demo = join(scratchFolder(), 'tally');
await createDemoProject(demo);
const editor = await Editor.launch();
const workbench = await editor.open(demo, {
  'diffEditor.renderSideBySide': false,
  'workbench.hover.delay': 60_000,
});
const { page } = workbench;
const board = workbench.webview();

async function shoot(name: string, area = page.locator('.monaco-workbench')): Promise<void> {
  await page.mouse.move(0, 0);
  // Scroll bars and progress bars take a moment to fade.
  await setTimeout(1500);
  await area.screenshot({ path: join(root, 'docs/images', `${name}.png`) });
}

await workbench.resize(1600, 860);
await workbench.showSidebar('Spec Kitty');
await workbench.row('WP08', workbench.view('Needs You')).waitFor();
await workbench.run('Spec Kitty: Open Board');
await board.locator('[data-work-package=WP13]').waitFor();
await shoot('board');
await shoot('sidebar', page.locator('.part.sidebar'));

for (const view of ['graph', 'timeline']) {
  await board.locator(`[data-view=${view}]`).click();
  await board.locator(`.${view} [data-key]`).first().waitFor();
  await shoot(view);
}

await board.locator('[data-view=board]').click();
await board.locator('[data-work-package=WP08] .card-title').click();
await board.getByRole('region', { name: 'Details of WP08' }).waitFor();
await shoot('details');

await workbench.run('Spec Kitty: Open Changes');
await workbench.pick('WP05');
await page.locator('.multiDiffEntry .view-line').first().waitFor();
await shoot('review');

await editor.close();
