import assert from 'node:assert/strict';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import which from 'which';
import { launchWorkbench, openWorkbench } from '../support/editor/ui.ts';
import { eventually } from '../support/eventually.ts';
import { temporaryFolder, writeFiles } from '../support/folders.ts';
import { holdLock } from '../support/processes.ts';
import { FOLDER, makeProject, rowsUpTo, transition } from '../support/projects.ts';

describe('a newcomer', () => {
  it('is told what is missing, until a mission appears', async () => {
    const folder = temporaryFolder();
    const workbench = await openWorkbench(folder);
    await workbench.showSidebar('Spec Kitty');
    const lanes = workbench.view('Lanes');
    await lanes.getByText(/no Spec Kitty project/).waitFor();
    writeFiles({ '.kittify/config.yaml': '' }, folder);
    await lanes.getByText(/no missions yet/).waitFor();
    writeFiles({ 'kitty-specs/001-owls/meta.json': '{"friendly_name": "Owl watch"}' }, folder);
    await workbench.row('Owl watch', lanes).waitFor();
  });
});

describe('an action', () => {
  it('asks before it overrides a reviewer, keeps their name as text, and can stop waiting for the lock', async function () {
    const actor = '[codex](command:workbench.action.quit)';
    const log =
      rowsUpTo('WP01', 'for_review') + transition('WP01', 'for_review', 'in_review', { actor });
    const project = makeProject({ files: { [`${FOLDER}/status.events.jsonl`]: log } });
    const workbench = await openWorkbench(project.root);
    await workbench.showSidebar('Spec Kitty');
    const row = workbench.row('Survey WP01', workbench.view('Lanes'));
    await workbench.alwaysChoose('WP01');
    const hover = await workbench.hoverUntil(row, 'held by [codex]');
    assert.equal(await hover.locator('a').count(), 0);

    await workbench.chooseFromMenu(row, 'Block');
    await workbench.answer('Fog', 'Block');
    assert.match(await workbench.answerDialog('Block Anyway'), /\[codex\].* is reviewing WP01/);
    await workbench.row('Blocked', workbench.view('Lanes')).waitFor();

    if (process.platform !== 'linux') return;
    const release = await holdLock(project.lock);
    const before = readFileSync(project.log, 'utf8');
    await workbench.press(row, 'Unblock');
    await workbench
      .toast('Waiting for another program')
      .getByRole('button', { name: 'Cancel' })
      .click();
    await workbench.toast('Waiting for the lock was canceled').waitFor();
    await release();
    assert.equal(readFileSync(project.log, 'utf8'), before);
  });
});

describe('an untrusted workspace', () => {
  it('is shown, but runs no program and writes nothing until it is trusted', async () => {
    const project = makeProject({ coordinated: true });
    const before = readFileSync(project.log, 'utf8');
    const programs = temporaryFolder();
    const calls = join(programs, 'calls');
    for (const name of ['git', 'flock']) {
      const real = which.sync(name, { nothrow: true });
      writeFiles(
        { [name]: `#!/bin/sh\necho "${name} $*" >> "${calls}"\nexec "${real}" "$@"\n` },
        programs,
      );
      chmodSync(join(programs, name), 0o755);
    }
    const workbench = await launchWorkbench(project.root, {
      workspaceTrust: true,
      env: { PATH: programs + delimiter + process.env.PATH },
      settings: { 'git.enabled': false, 'security.workspace.trust.startupPrompt': 'never' },
    });
    await workbench.showSidebar('Spec Kitty');
    const row = workbench.row('Survey WP01', workbench.view('Lanes'));
    await workbench.hoverUntil(row, 'Planned since');
    assert.equal(await row.getByRole('button', { name: 'Claim' }).count(), 0);
    await workbench.run('Spec Kitty: Open Board');
    await workbench.webview().locator('[data-lane=planned] [data-work-package=WP01]').waitFor();
    assert.deepEqual([existsSync(calls), existsSync(project.lock)], [false, false]);
    assert.equal(readFileSync(project.log, 'utf8'), before);

    await workbench.run('Manage Workspace Trust');
    await workbench.page
      .getByRole('button', { name: /^Trust(,|$)/ })
      .first()
      .click();
    await eventually(() => assert.match(readFileSync(calls, 'utf8'), /git for-each-ref/));
  });
});
