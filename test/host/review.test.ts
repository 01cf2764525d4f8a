import assert from 'node:assert/strict';
import { chmodSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import * as vscode from 'vscode';
import { openFolder } from '../support/editor/host.ts';
import { cleanUpLater } from '../support/editor/lifetimes.ts';
import { eventually } from '../support/eventually.ts';
import { git, writeFiles } from '../support/folders.ts';
import { BRANCH, commitAll, makeProject, MISSION } from '../support/projects.ts';

const run = (name, ref) => vscode.commands.executeCommand(`kittyBoard.${name}`, ref);

describe('reviews', () => {
  it('lists and opens files with odd names, and rejects when the branch is gone', async () => {
    const { root, ref, worktree } = makeProject({
      lanes: { WP01: 'for_review', WP02: 'for_review' },
    });
    git(root, 'worktree', 'add', '-b', `${BRANCH}-lane-a`, worktree());
    const files = { 'a #1 %20 [b].txt': 'Odd', 'src/鳥.txt': 'Bird' };
    commitAll(writeFiles(files, worktree()));
    const api = await openFolder(root);
    assert.deepEqual(await api.changedFiles(ref()), Object.keys(files));
    await assert.rejects(api.changedFiles(ref('WP02')), /lane-b, is not in this repository/);

    await run('openChanges', ref());
    await eventually(() => {
      const shown = vscode.workspace.textDocuments.filter(
        ({ uri }) => uri.scheme === 'kitty-board-review',
      );
      assert.deepEqual(
        Object.fromEntries(shown.map((one) => [one.uri.path.slice(1), one.getText()])),
        files,
      );
    });
  });

  it('can be claimed and approved for a work package that has no branch', async () => {
    const { root, ref } = makeProject({ lanes: { WP01: 'for_review' } });
    await openFolder(root);
    assert.deepEqual(await run('review', ref()), [{ ok: true, lane: 'in_review' }]);
    assert.deepEqual(await run('approve', ref()), [{ ok: true, lane: 'approved' }]);
  });

  it("end with the CLI's merge, under the name that the project's version has for it", async function () {
    if (process.platform === 'win32') this.skip();
    const tools = writeFiles({ 'spec-kitty': '#!/bin/sh\necho "$@" >> calls.txt\n' });
    chmodSync(join(tools, 'spec-kitty'), 0o755);
    const { PATH } = process.env;
    process.env.PATH = tools + delimiter + PATH;
    cleanUpLater(() => {
      process.env.PATH = PATH;
      for (const terminal of vscode.window.terminals) terminal.dispose();
    });
    const { root } = makeProject({ lanes: { WP01: 'approved' }, version: '4.0.0' });
    await openFolder(root);
    for (const [name, command] of [
      ['acceptMission', 'accept'],
      ['mergeMission', 'consolidate'],
    ]) {
      await run(name, { project: root, mission: MISSION });
      await eventually(() =>
        assert.match(
          readFileSync(join(root, 'calls.txt'), 'utf8'),
          new RegExp(`^${command} --mission ${MISSION}$`, 'm'),
        ),
      );
    }
  });
});
