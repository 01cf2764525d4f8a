import assert from 'node:assert/strict';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { openFolder } from '../support/editor/host.ts';
import { eventually } from '../support/eventually.ts';
import { writeFiles } from '../support/folders.ts';
import { FOLDER, makeProject, transition } from '../support/projects.ts';

const PARENT = '.kittify/constitution/agents/birder.agent.yaml';
const CHILD = '.kittify/constitution/agents/wader.agent.yaml';
const DIRECTIVE = '.kittify/doctrine/directive/quiet.directive.yaml';
const TEMPLATE = '.kittify/missions/survey/mission.yaml';
const TASKS = `${FOLDER}/tasks.md`;
const fileOf = (id) => `${FOLDER}/tasks/${id}-survey.md`;
const PROSE = 'WP01 meets FR-001 as wader-watcher, under DIRECTIVE_900.\n';

const FILES = {
  [PARENT]: `profile-id: birder
name: Birder
purpose: Counts birds.
specialization: {primary-focus: Estuaries}
specialization-context:
  languages: [r]
directive-references:
  - code: "900"
`,
  [CHILD]: 'profile-id: wader-watcher\nname: Wader Watcher\nspecializes-from: birder\n',
  [DIRECTIVE]:
    'schema_version: "1.0"\nid: DIRECTIVE_900\ntitle: Keep Quiet\nintent: Scare no bird.\nenforcement: required\n',
  [TEMPLATE]: 'steps:\n  - id: count\n    agent-profile: birdr\n',
  [`${FOLDER}/spec.md`]: '# Spec\n\n- **FR-001**: Every bird is counted once.\n',
  [TASKS]: `## WP01: Survey\n\n${PROSE}\n## WP02: Survey\n`,
  [`${FOLDER}/notes.md`]: PROSE,
  'tools/other.agent.yaml': 'specializes-from: birder\n',
};

describe('profiles in the editor', () => {
  const run = vscode.commands.executeCommand;
  let project, api;

  before(async () => {
    project = makeProject({
      lanes: { WP01: 'in_progress', WP02: 'planned', WP03: 'planned' },
      frontmatter: {
        WP01: 'agent: claude\nagent_profile: wader-watcher\nrequirement_refs: [FR-001, FR-009]\n',
        WP02: 'dependencies: [WP01]\nagent_profile: "python-pedor" # a guess\n',
      },
      files: FILES,
    });
    api = await openFolder(project.root);
  });

  const uriOf = (path) => vscode.Uri.file(join(project.root, path));
  const open = (path) => vscode.workspace.openTextDocument(uriOf(path));

  /** Asks a provider about the last place where a word is written. */
  async function ask(provider, path, word) {
    const document = await open(path);
    const offset = document.getText().lastIndexOf(word);
    assert.notEqual(offset, -1);
    return run(`vscode.execute${provider}Provider`, document.uri, document.positionAt(offset + 1));
  }
  const hover = async (path, word) =>
    (await ask('Hover', path, word))
      .flatMap(({ contents }) => contents.map(({ value }) => value.replaceAll('\\', '')))
      .join('\n');
  const definitions = async (path, word) =>
    (await ask('Definition', path, word)).map(
      ({ targetUri, targetRange, uri = targetUri, range = targetRange }) =>
        `${uri.path.split('/').at(-1)}:${range.start.line + 1}`,
    );
  const completions = async (path, word) =>
    (await ask('CompletionItem', path, word)).items
      .filter(({ label }) => label.description)
      .map(({ insertText }) => insertText);
  const lenses = async (path) =>
    (await run('vscode.executeCodeLensProvider', (await open(path)).uri)).map(
      ({ range, command }) =>
        `${range.start.line + 1} ${command.title.replace(/^\$\(.*?\)\s/, '')}`,
    );

  it('resolves and suggests through the API', async () => {
    const profile = await api.profile(project.root, 'wader-watcher');
    assert.deepEqual([profile.purpose, profile['specializes-from']], ['Counts birds.', 'birder']);
    assert.equal(await api.profile(project.root, 'nobody'), undefined);
    const context = { language: 'R', role: 'implementer', complexity: 'high' };
    // (0.4 + 0.1 + 0.5) × 1.1 for a specialist
    assert.deepEqual((await api.suggestProfiles(project.root, context))[0], {
      id: 'wader-watcher',
      score: 1.1,
    });
  });

  it('explains each kind of id', async () => {
    assert.match(
      await hover(fileOf('WP01'), 'claude'),
      /held by claude[^]*Wader Watcher[^]*1 of 5[^]*Keep Quiet/,
    );
    assert.match(await hover(fileOf('WP02'), 'python-pedor'), /Did you mean "python-pedro"/);
    assert.match(await hover(fileOf('WP02'), 'WP01'), /In Progress/);
    assert.match(await hover(fileOf('WP01'), 'FR-009'), /does not declare FR-009/);
    assert.match(await hover(TASKS, 'FR-001'), /counted once[^]*WP01 \(In Progress\)/);
    assert.match(await hover(TASKS, 'DIRECTIVE_900'), /Keep Quiet[^]*Scare no bird/);
    assert.match(await hover(PARENT, '900'), /Keep Quiet/);
    assert.match(await hover(CHILD, 'birder'), /Counts birds/);
    assert.match(await hover(TEMPLATE, 'birdr'), /Did you mean "birder"/);
  });

  it('goes to their definitions', async () => {
    assert.deepEqual(await definitions(TASKS, 'wader-watcher'), ['wader.agent.yaml:1']);
    assert.deepEqual(await definitions(TASKS, 'FR-001'), ['spec.md:3']);
    assert.deepEqual(await definitions(TASKS, 'WP01'), ['WP01-survey.md:1']);
    assert.deepEqual(await definitions(PARENT, '900'), ['quiet.directive.yaml:1']);
    assert.deepEqual(await definitions(CHILD, 'wader-watcher'), ['wader-watcher.resolved.yaml:1']);
  });

  it('completes what a key expects', async () => {
    assert.deepEqual(await completions(fileOf('WP02'), 'WP01'), ['WP01', 'WP03']);
    assert.deepEqual(await completions(fileOf('WP01'), 'FR-009'), ['FR-001']);
    assert.ok((await completions(TEMPLATE, 'birdr')).includes('birder'));
    assert.ok((await completions(PARENT, '900')).includes('010'));
    assert.ok((await completions(TASKS, 'DIRECTIVE_900')).includes('DIRECTIVE_010'));
    assert.deepEqual(await completions(PARENT, 'Counts'), []);
  });

  it('explains and completes the keys of a profile', async () => {
    assert.match(await hover(CHILD, 'specializes-from'), /to inherit from/);
    const keys = async (path, word) =>
      (await ask('CompletionItem', path, word)).items
        .filter(({ kind }) => kind === vscode.CompletionItemKind.Property)
        .map(({ label }) => label);
    assert.ok((await keys(CHILD, 'name')).includes('routing-priority'));
    assert.ok((await keys(PARENT, 'languages')).includes('frameworks'));
    assert.deepEqual(await keys(PARENT, 'Counts'), []);
  });

  it('stays out of other files', async () => {
    for (const [path, word] of [
      [`${FOLDER}/notes.md`, 'WP01'],
      ['tools/other.agent.yaml', 'birder'],
    ]) {
      assert.equal(await hover(path, word), '');
      assert.deepEqual(await definitions(path, word), []);
      assert.deepEqual(await completions(path, word), []);
      assert.deepEqual(await lenses(path), []);
    }
  });

  it('puts the lane, holder and legal actions above a work package, live', async () => {
    assert.deepEqual((await lenses(fileOf('WP01'))).slice(0, 2), [
      '1 In Progress, held by claude',
      '1 Submit for Review',
    ]);
    assert.deepEqual(
      (await lenses(TASKS)).filter((lens) => lens.startsWith('5')),
      ['5 Planned, waits for WP01', '5 Block…', '5 Cancel…', '5 Force to Lane…'],
    );
    appendFileSync(project.log, transition('WP01', 'in_progress', 'for_review'));
    await eventually(async () => assert.equal((await lenses(TASKS))[1], '1 Start Review'));
  });

  it("changes a work package's hover and the resolved text when a parent profile is saved", async () => {
    await run('kittyBoard.openProfile', { project: project.root, profile: 'wader-watcher' });
    const resolved = await eventually(() => {
      const { document } = vscode.window.activeTextEditor;
      assert.match(document.getText(), /primary-focus: Estuaries +# birder \(project\)/);
      return document;
    });
    assert.match(await hover(fileOf('WP01'), 'agent_profile'), /Estuaries/);
    const parent = await open(PARENT);
    const edit = new vscode.WorkspaceEdit();
    edit.replace(parent.uri, parent.lineAt(3).range, 'specialization: {primary-focus: Marshes}');
    await vscode.workspace.applyEdit(edit);
    await parent.save();
    await eventually(async () => {
      assert.match(await hover(fileOf('WP01'), 'agent_profile'), /Marshes/);
      assert.match(resolved.getText(), /Marshes/);
    });
  });

  it('reports problems on their line until they are mended', async () => {
    const problems = () =>
      vscode.languages.getDiagnostics(uriOf(TEMPLATE)).map(({ range }) => range.start.line + 1);
    assert.deepEqual(problems(), [3]);
    writeFiles({ [TEMPLATE]: FILES[TEMPLATE].replace('birdr', 'birder') }, project.root);
    await eventually(() => assert.deepEqual(problems(), []));
  });

  it('assigns a profile and changes nothing else, on disk or among unsaved changes', async () => {
    const read = (id) => readFileSync(uriOf(fileOf(id)).fsPath, 'utf8');
    const before = { WP02: read('WP02'), WP03: read('WP03') };
    await run('kittyBoard.assignProfile', { ...project.ref('WP02'), profile: 'birder' });
    assert.equal(read('WP02'), before.WP02.replace('python-pedor', 'birder'));

    const editor = await vscode.window.showTextDocument(uriOf(fileOf('WP03')));
    await editor.edit((edit) => edit.insert(new vscode.Position(99, 0), 'Unsaved.'));
    await run('kittyBoard.assignProfile', { ...project.ref('WP03'), profile: 'birder' });
    assert.equal(read('WP03'), before.WP03);
    await editor.document.save();
    assert.equal(
      read('WP03'),
      `${before.WP03.replace('\n---', '\nagent_profile: birder\n---')}Unsaved.`,
    );
  });
});
