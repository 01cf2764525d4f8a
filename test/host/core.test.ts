import assert from 'node:assert/strict';
import { appendFileSync, readFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { corpusJson, describeWithCorpus, unpackMissions } from '../support/corpus.ts';
import { closeFolder, openFolder } from '../support/editor/host.ts';
import { eventually } from '../support/eventually.ts';
import { git } from '../support/folders.ts';
import { BRANCH, makeProject, MISSION, transition } from '../support/projects.ts';

const laneIn = (api, root) =>
  api.snapshot().projects.find((project) => project.root === root).missions[MISSION].workPackages
    .WP01.lane;

describe('the API', () => {
  it('follows several folders, as they come and go', async () => {
    const [flat, coordinated] = [makeProject(), makeProject({ coordinated: true })];
    await openFolder(flat.root);
    const api = await openFolder(coordinated.checkout);
    assert.deepEqual(
      api.snapshot().projects.map(({ root }) => root),
      [flat.root, coordinated.root],
    );
    const changed = new Promise((resolve) => api.onDidChange(resolve));
    appendFileSync(coordinated.log, transition('WP01', 'planned', 'blocked'));
    await changed;
    await api.ready();
    assert.deepEqual(
      [laneIn(api, flat.root), laneIn(api, coordinated.root)],
      ['planned', 'blocked'],
    );
    await closeFolder(flat.root);
    await api.ready();
    assert.equal(api.snapshot().projects.length, 1);
  });

  it('acts without prompting, as the commands do with a reference', async () => {
    const { root, ref } = makeProject();
    const api = await openFolder(root);
    assert.partialDeepStrictEqual(await api.nextStep(ref()), {
      kind: 'step',
      action: 'implement',
      workPackage: 'WP01',
    });
    assert.deepEqual(await api.act({ ...ref(), action: 'block' }), {
      ok: false,
      reason: 'Block needs a reason.',
    });
    assert.match((await api.act({ ...ref(), action: 'claim', actor: 7 })).reason, /"actor"/);
    assert.deepEqual(await api.act({ ...ref(), action: 'claim', actor: 'claude' }), {
      ok: true,
      lane: 'claimed',
    });
    await vscode.commands.executeCommand('kittyBoard.start', ref());
    assert.equal(laneIn(api, root), 'in_progress');
    assert.equal(git(root, 'status', '--porcelain'), '');
  });
});

describe('a mission that is only on its branch', () => {
  it('opens its files read-only', async () => {
    const { root, ref } = makeProject({ version: '4.0.0', meta: { topology_source: 'default' } });
    git(root, 'branch', BRANCH);
    git(root, 'rm', '-r', '--quiet', 'kitty-specs');
    await openFolder(root);
    await vscode.commands.executeCommand('kittyBoard.openWorkPackage', ref());
    await eventually(() =>
      assert.match(vscode.window.activeTextEditor.document.getText(), /Count the birds/),
    );
  });
});

describe('the Problems panel', () => {
  it('shows a torn line where it is, and its quick fix mends it', async () => {
    const { root, log } = makeProject();
    const sound = readFileSync(log, 'utf8');
    await openFolder(root);
    appendFileSync(log, '{"actor": "cl');
    const uri = vscode.Uri.file(log);
    const { range } = await eventually(
      () => vscode.languages.getDiagnostics(uri)[0] ?? assert.fail(),
    );
    assert.equal(range.start.line, 1);
    await vscode.workspace.openTextDocument(uri);
    const fixes = await vscode.commands.executeCommand(
      'vscode.executeCodeActionProvider',
      uri,
      range,
    );
    const { command } = fixes.find(({ title }) => title === 'Set the torn last line aside');
    await vscode.commands.executeCommand(command.command, ...command.arguments);
    assert.equal(readFileSync(log, 'utf8'), sound);
    assert.deepEqual(vscode.languages.getDiagnostics(uri), []);
  });
});

describeWithCorpus('300 real missions in the editor', () => {
  it('read as in the CLI, also after a refresh', async () => {
    const api = await openFolder(unpackMissions());
    await vscode.commands.executeCommand('kittyBoard.refresh');
    const expected = Object.entries(corpusJson('missions.expected.json.xz').missions).map(
      ([name, { error: _, ...mission }]) => [name, mission],
    );
    assert.deepEqual(api.snapshot().projects[0].missions, Object.fromEntries(expected));
  });
});
