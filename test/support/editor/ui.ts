// What a file in test/ui imports. Whatever these functions open is closed for the test.
import { join } from 'node:path';
import type { Settings } from '../../../scripts/editor/profile.ts';
import { resultsFolder } from '../../../scripts/support/paths.ts';
import { Editor, type EditorOptions } from './editor.ts';
import { afterFailure, cleanUpLater } from './lifetimes.ts';
import type { Workbench } from './workbench.ts';

let shared: Promise<Editor> | undefined;

/** A new window of the editor that all tests share, on a folder, a workspace file or nothing. */
export async function openWorkbench(path?: string, settings?: Settings): Promise<Workbench> {
  shared ??= Editor.launch();
  return closedLater(await (await shared).open(path, settings));
}

/** A window of a separate editor, for a test that needs its own environment or workspace trust. */
export async function launchWorkbench(path: string, options: EditorOptions): Promise<Workbench> {
  const editor = await Editor.launch(options);
  cleanUpLater(() => editor.close());
  return closedLater(await editor.open(path));
}

function closedLater(workbench: Workbench): Workbench {
  const stopWatching = afterFailure(async (title) => {
    const name = title.replaceAll(/\W+/g, '-').slice(0, 150);
    if (!workbench.page.isClosed()) await workbench.screenshot(join(resultsFolder, `${name}.png`));
  });
  cleanUpLater(() => {
    stopWatching();
    return workbench.close();
  });
  return workbench;
}
