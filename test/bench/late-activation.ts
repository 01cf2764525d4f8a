// Activation in a window that has finished starting, so that little but our own work is timed.
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Editor } from '../support/editor/editor.ts';
import { timing, type Figure } from './figures.ts';
import { LANES_ROW, noted, shows, SIDEBAR_TAB, when } from './page-clock.ts';

const WINDOW_START_MS = 8000;

export async function activateLate(root: string, unfinished: number): Promise<Figure[]> {
  const editor = await Editor.launch({ settings: { 'git.enabled': false } });
  // Only opening its sidebar now activates the extension.
  for (const path of globSync(join(editor.extensionsFolder, '*/package.json'))) {
    const manifest = JSON.parse(readFileSync(path, 'utf8'));
    writeFileSync(path, JSON.stringify({ ...manifest, activationEvents: [] }));
  }
  const [first, all]: [number[], number[]] = [[], []];
  while (first.length < 5) {
    const workbench = await editor.open(root);
    const page = workbench.page.mainFrame();
    await setTimeout(WINDOW_START_MS);
    const listsAll = `${shows(LANES_ROW)}?.ariaSetSize >= ${unfinished}`;
    await page.evaluate(`{
      window.firstMissionAt = ${when(shows(LANES_ROW))};
      window.allMissionsAt = ${when(listsAll)};
      undefined;
    }`);
    const clickedAt = await page.evaluate<number>(
      `{ const now = Date.now(); ${shows(SIDEBAR_TAB)}.querySelector('a').click(); now; }`,
    );
    first.push((await noted(page, 'firstMissionAt')) - clickedAt);
    all.push((await noted(page, 'allMissionsAt')) - clickedAt);
    await workbench.close();
  }
  await editor.close();
  return [
    timing('Activation by a click until the sidebar lists missions, in a quiet window', first, 300),
    timing(`Until it lists all ${unfinished} unfinished ones`, all),
  ];
}
