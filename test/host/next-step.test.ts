import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { openFolder } from '../support/editor/host.ts';
import { eventually } from '../support/eventually.ts';
import { writeFiles } from '../support/folders.ts';
import { FOLDER, makeProject, MISSION, workPackageFile } from '../support/projects.ts';

const { executeCommand } = vscode.commands;

/** A mission at its tasks step, whose one work package leaves FR-002 uncovered. */
const draft = (createdAt) =>
  makeProject({
    meta: { created_at: createdAt },
    frontmatter: { WP01: 'dependencies: []\nrequirement_refs: [FR-001]\n' },
    files: {
      [`${FOLDER}/status.events.jsonl`]: '',
      [`${FOLDER}/spec.md`]: '# Spec\n\n- FR-001 Count.\n- FR-002 Report.\n',
      [`${FOLDER}/plan.md`]: '',
      [`${FOLDER}/tasks.md`]: '',
    },
  });

const specOf = ({ root }) => vscode.Uri.file(join(root, FOLDER, 'spec.md'));
const faultLines = (project) =>
  vscode.languages
    .getDiagnostics(specOf(project))
    .filter(({ message }) => message.includes('FR-002'))
    .map(({ range }) => range.start.line + 1);

describe('next steps in the editor', () => {
  it('puts guard failures on their lines, and those of one idle mission among many only while it is open', async () => {
    const [idle, active] = [draft('2020-01-01T00:00:00Z'), draft(new Date().toISOString())];
    const others = [1, 2, 3, 4, 5].map((n) => [
      `kitty-specs/00${n}-old/meta.json`,
      '{"created_at": "2020-01-01"}',
    ]);
    await openFolder(writeFiles(Object.fromEntries(others), idle.root));
    await openFolder(active.root);
    await eventually(() => assert.deepEqual(faultLines(active), [4]));
    assert.deepEqual(faultLines(idle), []);
    await vscode.window.showTextDocument(specOf(idle));
    await eventually(() => assert.deepEqual(faultLines(idle), [4]));

    const covering = workPackageFile(
      'WP01',
      'dependencies: []\nrequirement_refs: [FR-001, FR-002]\n',
    );
    writeFiles({ [`${FOLDER}/tasks/WP01-survey.md`]: covering }, active.root);
    await eventually(() => assert.deepEqual(faultLines(active), []));
  });

  it('advances a run, and reports a damaged index without overwriting it', async () => {
    const { root, ref } = draft(new Date().toISOString());
    const index = join(root, '.kittify/runtime/feature-runs.json');
    await openFolder(root);
    await executeCommand('kittyBoard.advanceRun', ref());
    const { run_dir } = JSON.parse(readFileSync(index, 'utf8'))[MISSION];
    assert.equal(
      JSON.parse(readFileSync(join(run_dir, 'state.json'), 'utf8')).issued_step_id,
      'tasks',
    );

    writeFiles({ '.kittify/runtime/feature-runs.json': '{\n  nope' }, root);
    await eventually(() =>
      assert.equal(vscode.languages.getDiagnostics(vscode.Uri.file(index)).length, 1),
    );
    await executeCommand('kittyBoard.advanceRun', ref());
    assert.equal(readFileSync(index, 'utf8'), '{\n  nope');
  });

  it('answers the chat, and acts for it under its own name', async () => {
    const project = makeProject({ lanes: { WP01: 'planned', WP02: 'in_review' } });
    await openFolder(project.root);
    const call = async (name, input) => {
      const { content } = await vscode.lm.invokeTool(`kittyBoard_${name}`, {
        input: { mission: MISSION, ...input },
      });
      return JSON.parse(content[0].value);
    };
    assert.deepEqual((await call('readBoard')).workPackages, [
      { id: 'WP01', title: 'Survey WP01', lane: 'planned' },
      { id: 'WP02', title: 'Survey WP02', lane: 'in_review', heldBy: 'codex' },
    ]);
    assert.match((await call('readWorkPackage', { workPackage: 'WP01' })).text, /Count the birds/);
    assert.equal((await call('nextStep')).workPackage, 'WP01');

    // Under test, the editor answers its own confirmation dialog with yes.
    const claim = { workPackage: 'WP01', action: 'claim' };
    await assert.rejects(call('runAction', { ...claim, actor: 'maintainer' }), /actor/);
    assert.deepEqual(await call('runAction', claim), { ok: true, lane: 'claimed' });
    assert.equal(project.rows().at(-1).actor, 'editor-chat');
  });
});
