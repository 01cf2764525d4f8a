import assert from 'node:assert/strict';
import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Editor } from '../support/editor/editor.ts';
import { cleanUpLater } from '../support/editor/lifetimes.ts';
import { eventually } from '../support/eventually.ts';
import { git, temporaryFolder, writeFiles } from '../support/folders.ts';
import {
  commitAll,
  FOLDER,
  makeProject,
  MISSION,
  projectFiles,
  rowsIn,
  transition,
  workPackageFile,
} from '../support/projects.ts';
import { standIns } from '../support/stand-ins.ts';

describe('next steps and hand-over', () => {
  let programs;
  let editor;
  let workbench;

  before(async () => {
    programs = standIns({ agents: ['claude', 'codex'], programs: ['spec-kitty'] });
    editor = await Editor.launch({ env: programs.env });
    cleanUpLater(() => editor.close());
  });

  async function open(root, settings) {
    workbench = await editor.open(root, settings);
    cleanUpLater(() => workbench.close());
  }

  /** The palette does not follow changes while it is open, so it is opened until it has the command. */
  const run = (title) => workbench.run(title);

  /** Asks until "What Next?" gives this advice, and opens it. */
  async function advice(text) {
    await eventually(async () => {
      await run('Spec Kitty: What Next?');
      await workbench.picks(text).first().waitFor({ timeout: 2000 });
    });
    await workbench.pick(text);
    await workbench.quickInput('What Next?').waitFor({ state: 'hidden' });
    await workbench.quickInput().waitFor();
  }

  async function call(program, count) {
    await eventually(() => assert.equal(programs.calls(program).length, count));
    return programs.calls(program).at(-1);
  }

  const terminalSays = (text) => workbench.terminal().filter({ hasText: text }).waitFor();

  it('leads from an empty folder to accept, and starts the agent once', async () => {
    // The editor would expand this in a terminal's arguments, and a shell would too.
    const root = writeFiles({ '.keep': '' }, join(temporaryFolder(), 'birds ${env:HOME} $PATH'));
    const files = projectFiles();
    const write = (...paths) =>
      writeFiles(Object.fromEntries(paths.map((path) => [path, files[path]])), root);
    const writeInMission = (path, text) => writeFiles({ [`${FOLDER}/${path}`]: text }, root);
    const log = join(root, FOLDER, 'status.events.jsonl');
    await open(root, { 'kittyBoard.agentCommands': { gemini: ['no-such-gemini'] } });

    await advice('Set Up Spec Kitty Here');
    await workbench.pick('claude');
    await workbench.quickInput().getByRole('button', { name: 'OK' }).click();
    const init = await call('spec-kitty', 1);
    assert.deepEqual([init.args, init.cwd], [['init', '.', '--ai', 'claude'], root]);
    await terminalSays('spec-kitty exited with code 0');
    // A workspace has no say in what runs.
    writeFiles(
      { '.vscode/settings.json': '{"kittyBoard.agentCommands": {"claude": ["codex"]}}' },
      root,
    );
    write('.gitignore', '.kittify/config.yaml', '.kittify/metadata.yaml');

    await advice('New Mission');
    await workbench.answer('Bird count', 'A few words');
    await workbench.pick('software-dev');
    assert.deepEqual((await call('spec-kitty', 2)).args.slice(2, 4), ['create', 'bird-count']);
    write(`${FOLDER}/meta.json`);
    await advice('find out what the mission needs');
    await workbench.picks('Hand to Agent').first().waitFor();
    writeInMission('spec.md', '## Requirements\n\n- FR-001 Count.\n- FR-002 Report.\n');
    await advice('plan how to build it');
    await workbench.picks('plan.md does not exist yet').first().waitFor();
    await workbench.pick('Hand to Agent');
    await workbench.pick('Copy Prompt');
    await workbench.pick('architect-alphonso');
    await workbench.toast('The prompt for Plan is copied').waitFor();
    assert.match(
      await workbench.page.evaluate('navigator.clipboard.readText()'),
      /\/spec-kitty\.plan[^]*architect-alphonso/,
    );
    writeInMission('plan.md', '# Plan\n');
    await advice('split the plan into work packages');

    const survey = (refs) =>
      workPackageFile('WP01', `dependencies: []\nrequirement_refs: [${refs}]\n`);
    writeInMission('tasks.md', '# Tasks\n');
    writeInMission('tasks/WP01-survey.md', survey('FR-001'));
    await advice('1 point to settle');
    await workbench.pick('FR-002');
    await workbench.statusBarItem('Ln 4, Col 1').waitFor();
    writeInMission('tasks/WP01-survey.md', survey('FR-001, FR-002'));
    await advice('so finalize them');
    await workbench.pick('Finalize Tasks');
    assert.deepEqual((await call('spec-kitty', 3)).args.slice(2), [
      'finalize-tasks',
      '--mission',
      MISSION,
    ]);
    write(`${FOLDER}/lanes.json`);
    writeInMission(
      'status.events.jsonl',
      transition('WP01', 'genesis', 'planned', { at: new Date().toISOString() }),
    );
    git(root, 'init', '--quiet', '--initial-branch=birds');
    git(root, 'config', 'user.name', 'maintainer');
    git(root, 'config', 'user.email', 'maintainer@example.com');
    commitAll(root);

    await advice('WP01 can start');
    await workbench.pick('Hand to Agent');
    await workbench.pick('gemini');
    await workbench.toast('"no-such-gemini" was not found').waitFor();
    assert.equal(rowsIn(log).length, 1);

    await run('Spec Kitty: Hand to Agent');
    await workbench.pick('Survey WP01');
    await workbench.pick(/^\s*claude/);
    await workbench.pick('implementer-ivan');
    const agent = await call('claude', 1);
    const worktree = join(root, `.worktrees/${MISSION}-lane-a`);
    const promptFile = join(worktree, `.kittify/runtime/kitty-board/${MISSION}-WP01.md`);
    assert.deepEqual(
      [agent.args, agent.cwd],
      [[`Read ${promptFile} and do what it says.`], worktree],
    );
    assert.match(
      readFileSync(promptFile, 'utf8'),
      /Count the birds[^]*implementer-ivan[^]*--to for_review/,
    );
    await eventually(() => assert.equal(rowsIn(log).at(-1).delta?.shell_pid, agent.pid));
    const moves = rowsIn(log)
      .filter((row) => row.to_lane)
      .slice(1);
    assert.deepEqual(
      moves.map((row) => `${row.to_lane} ${row.actor}`),
      ['claimed claude', 'in_progress claude'],
    );
    await eventually(() => assert.equal(git(root, 'status', '--porcelain'), ''));
    assert.equal(git(worktree, 'status', '--porcelain'), '');
    await workbench.showSidebar('Spec Kitty');
    await workbench.row(/Survey WP01.*Running/).waitFor();

    await workbench.reload();
    await workbench.row(/Survey WP01.*Running/).waitFor();
    await run("Spec Kitty: Show Agent's Terminal");
    await terminalSays('The stand-in for claude is here');
    await workbench.page.locator('.xterm.focus').waitFor();
    await workbench.page.keyboard.type('3\n');
    await terminalSays('claude exited with code 3');
    await workbench.row(/Survey WP01.*Agent exited/).waitFor();
    assert.equal(programs.calls('claude').length, 1);

    // The terminal now holds a shell, which must not pass for the agent.
    await run('Terminal: Relaunch Active Terminal');
    await workbench.terminal().filter({ hasNotText: 'claude exited' }).waitFor();
    await advice('claude is implementing WP01');
    await workbench.pick('Hand to Agent');
    await workbench.pick(/^\s*codex/);
    await workbench.pick('No profile');
    assert.match(await workbench.answerDialog('Hand Over'), /Take WP01 from claude/);
    const successor = await call('codex', 1);
    assert.equal(successor.cwd, worktree);
    await eventually(() => assert.equal(rowsIn(log).at(-1).delta?.shell_pid, successor.pid));
    assert.equal(rowsIn(log).findLast((row) => row.to_lane).actor, 'codex');

    const move = (from, to) =>
      appendFileSync(log, transition('WP01', from, to, { at: new Date().toISOString() }));
    move('in_progress', 'for_review');
    await advice('WP01 waits for a reviewer');
    await workbench.picks('Open Changes').first().waitFor();
    move('for_review', 'approved');
    await advice('so accept the mission');
    await workbench.pick('Accept the Mission');
    assert.deepEqual((await call('spec-kitty', 4)).args, ['accept', '--mission', MISSION]);
  });

  it('leaves the actions of an older project to its CLI, and keeps feedback without one', async () => {
    const project = makeProject({ version: '3.1.0', lanes: { WP01: 'for_review' } });
    const before = readFileSync(project.log);
    const earlier = programs.calls('spec-kitty').length;
    await open(project.root);
    const requestChanges = async (feedback) => {
      await run('Spec Kitty: Request Changes…');
      await workbench.pick('Survey WP01');
      await workbench.answer(feedback, 'What must change');
    };
    await requestChanges('Count the $(wrens) too.');
    const { args, cwd } = await call('spec-kitty', earlier + 1);
    const feedbackFile = args.at(-1);
    assert.equal(
      args.slice(0, -1).join(' '),
      `agent tasks move-task WP01 --mission ${MISSION} --to planned --review-feedback-file`,
    );
    assert.equal(cwd, project.root);
    assert.equal(readFileSync(feedbackFile, 'utf8'), 'Count the $(wrens) too.\n');
    await terminalSays('spec-kitty exited with code 0');
    assert.ok(readFileSync(project.log).equals(before));

    // This starts the terminal's program again, as reviving it after a restart does.
    await run('Terminal: Relaunch Active Terminal');
    await terminalSays('was not started again');
    assert.equal(programs.calls('spec-kitty').length, earlier + 1);

    rmSync(programs.path('spec-kitty'));
    await requestChanges('Count the owls.');
    await workbench.toast('"spec-kitty" is not on').waitFor();
    await workbench.page.locator('.view-line', { hasText: /Count.the.owls/ }).waitFor();
  });
});
