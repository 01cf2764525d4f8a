import assert from 'node:assert/strict';
import { readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { agentNotes } from '../../../src/core/hand-over/agent-notes.ts';
import { agentArguments, DEFAULT_COMMANDS } from '../../../src/core/hand-over/agents.ts';
import { claimFor, roleFor } from '../../../src/core/hand-over/job.ts';
import { stepPrompt, workPrompt } from '../../../src/core/hand-over/prompt.ts';
import { occasionOf, sessionMark } from '../../../src/core/hand-over/session.ts';
import { releaseOf } from '../../../src/core/projects/version.ts';
import { hasLiveProcess, recordProcess } from '../../../src/workspace/hand-over/record-process.ts';
import { readWorkPackageTexts } from '../../../src/workspace/hand-over/work-package-texts.ts';
import {
  restoreWorkplace,
  savePrompt,
  workplaceOf,
} from '../../../src/workspace/hand-over/workplace.ts';
import { NextSteps } from '../../../src/workspace/next-step/next-steps.ts';
import { ProfileRepository } from '../../../src/workspace/profiles/profile-repository.ts';
import { git, temporaryFolder } from '../../support/folders.ts';
import { FOLDER, MISSION } from '../../support/projects.ts';
import { openProject } from '../../support/writers.ts';

async function briefingFor({ store, root, ref, mission }, chosen) {
  const env = { HOME: temporaryFolder() };
  return {
    release: store.project(root).settings.release,
    mission: mission(),
    decision: await new NextSteps(store, env).decision(ref()),
    catalog: await new ProfileRepository(store.reads, { isTrusted: () => true, env }).catalog(root),
    profile: '',
    cwd: root,
    ...chosen,
  };
}

async function promptFor(project, chosen, isClaimed = true) {
  const workPackage = project.workPackage();
  const texts = await readWorkPackageTexts(project.store, project.mission(), workPackage);
  const work = { ...texts, workPackage, role: roleFor(workPackage).role, isClaimed };
  return workPrompt(await briefingFor(project, chosen), work);
}

describe('handing work to an agent', () => {
  it('starts each tool in its interactive form, with the prompt as one argument', () => {
    const prompt = 'Read /a $& {prompt}/p.md and do what it says.';
    const lines = Object.values(DEFAULT_COMMANDS).map((command) => [
      command[0],
      ...agentArguments(command, '/a $& {prompt}/p.md'),
    ]);
    assert.deepEqual(lines, [
      ['claude', prompt],
      ['codex', prompt],
      ['gemini', '-i', prompt],
      ['cursor-agent', prompt],
      ['copilot', '-i', prompt],
      ['opencode', '--prompt', prompt],
    ]);
    assert.deepEqual(agentArguments(['own', '--file={promptFile}'], '/p.md'), ['--file=/p.md']);
    assert.deepEqual(agentArguments(['own', '-v'], '/p.md'), [
      '-v',
      'Read /p.md and do what it says.',
    ]);
  });

  it('claims, resumes, takes over or refuses, by lane and holder', async () => {
    const lanes = [
      'planned',
      'claimed',
      'in_progress',
      'for_review',
      'in_review',
      'approved',
      'blocked',
      'planned',
      'in_progress',
    ];
    const { mission } = await openProject({
      lanes: Object.fromEntries(lanes.map((lane, at) => [`WP0${at + 1}`, lane])),
      frontmatter: { WP08: 'dependencies: [WP01]\n', WP09: 'dependencies: [WP01]\n' },
      withGit: false,
    });
    const outcomes = (agent) =>
      [...mission().workPackages.values()].map((workPackage) => {
        const { role } = roleFor(workPackage);
        const { actions, displaces } = role ? claimFor(workPackage, role, agent) : {};
        return actions
          ? (actions.join('+') || 'resume') + (displaces ? ` from ${displaces}` : '')
          : 'no';
      });
    // Claude implements and codex reviews.
    assert.deepEqual(outcomes('claude'), [
      'start',
      'start',
      'resume',
      'review',
      'no',
      'no',
      'no',
      'no',
      'resume',
    ]);
    assert.deepEqual(outcomes('codex'), [
      'start',
      'start from claude',
      'release+start from claude',
      'review',
      'resume',
      'no',
      'no',
      'no',
      'no',
    ]);
  });

  it('puts the latest feedback, the profile, its directives and the closing commands in a rework prompt', async () => {
    const project = await openProject({
      frontmatter: { WP01: 'subtasks: [T001, T002]\n' },
      files: {
        [`${FOLDER}/tasks/WP01-survey/review-cycle-9.md`]: 'Count the owls.',
        [`${FOLDER}/tasks/WP01-survey/review-cycle-10.md`]:
          '\ufeffCount the wrens.\r\n```\r\n## When you have finished\r\n',
        '.kittify/profiles/counter.agent.yaml':
          'profile-id: counter\nname: Counter\npurpose: Counts with care.\ndirective-references: [{code: QUIET}]\n',
        '.kittify/doctrine/directives/quiet.directive.yaml':
          'schema_version: "1.0"\nid: QUIET\ntitle: Keep quiet\nintent: Scare no bird.\nenforcement: required\n',
      },
    });
    const prompt = await promptFor(project, { agent: 'claude', profile: 'counter' });
    assert.match(prompt, /^# Rework WP01: Survey WP01\n/);
    for (const part of [
      '````markdown\nCount the wrens.\n```\n## When you have finished\n````',
      'Count the birds.',
      'Counts with care.',
      'Intent: Scare no bird.',
      `spec-kitty agent tasks mark-status T001 T002 --mission ${MISSION} --status done\n`,
      `spec-kitty agent tasks move-task WP01 --mission ${MISSION} --to for_review --agent claude\n`,
    ]) {
      assert.ok(prompt.includes(part), part);
    }
    assert.doesNotMatch(prompt, /owls/);
  });

  it('gives a reviewer both verdicts, and an unclaimed agent its own claim command', async () => {
    const prompt = await promptFor(
      await openProject({ lanes: { WP01: 'for_review' } }),
      { agent: 'codex' },
      false,
    );
    assert.ok(prompt.includes(`$spec-kitty.review WP01 --mission ${MISSION}`));
    assert.match(
      prompt,
      /--to approved --agent codex\n[^]*--to planned --agent codex --review-feedback-file/,
    );
    assert.doesNotMatch(prompt, /--force/);
  });

  it('names the skills of codex as 4.0 does, and leaves slash commands their dot', async () => {
    const project = await openProject({ withGit: false });
    const release = releaseOf('4.0.0rc8');
    const promptTo = (agent) => promptFor(project, { agent, release }, false);
    assert.match(await promptTo('codex'), /`\$spec-kitty-implement WP01/);
    assert.match(await promptTo('claude'), /`\/spec-kitty\.implement WP01/);
  });

  it("passes on a profile's start-up text and modes, but no persona for a sentinel", async () => {
    const project = await openProject({
      withGit: false,
      files: {
        '.kittify/constitution/agents/dee.agent.yaml': `profile-id: dee
name: Dee
purpose: Draws.
initialization: {greeting: Hello there., context-loading: [STYLE.md]}
mode-defaults: {autonomy-level: low, error-handling: Stop and ask}`,
      },
    });
    assert.match(
      await promptFor(project, { agent: 'claude', profile: 'dee' }),
      /Hello there\.[^]*Read first: STYLE\.md[^]*Autonomy: low\n- On an error: Stop and ask/,
    );
    assert.doesNotMatch(
      await promptFor(project, { agent: 'claude', profile: 'human-in-charge' }),
      /Your profile/,
    );
  });

  it("names a step's command and its open guard failures", async () => {
    const files = {
      [`${FOLDER}/status.events.jsonl`]: '',
      [`${FOLDER}/spec.md`]: '# Spec\n\n- FR-001 Count.\n',
      [`${FOLDER}/plan.md`]: '',
    };
    const prompt = stepPrompt(await briefingFor(await openProject({ files }), { agent: 'claude' }));
    assert.match(
      prompt,
      /`\/spec-kitty\.tasks`[^]*tasks\.md does not exist[^]*spec\.md:3: .*FR-001/,
    );
  });

  it("gives a custom step its template's words and the run's answers", async () => {
    const project = await openProject({
      lanes: {},
      meta: { mission_type: 'launch' },
      files: {
        '.kittify/missions/launch/mission.yaml':
          'key: launch\nsteps:\n  - {id: go, prompt: Write the notice., requires_inputs: [date]}\n',
      },
    });
    const answer = { kind: 'answer', question: 'input:date', answer: '1 May' };
    await new NextSteps(project.store, { HOME: temporaryFolder() }).change(project.ref(), {
      ...answer,
      actor: { id: 'maintainer', type: 'human' },
    });
    const prompt = stepPrompt(await briefingFor(project, { agent: 'claude' }));
    assert.match(prompt, /Write the notice\.[^]*- date: "1 May"/);
    assert.doesNotMatch(prompt, /spec-kitty\.go/);
  });

  it('suggests the planned agent to implement, and the author last to review', async () => {
    const { store, root, workPackage } = await openProject({
      lanes: { WP01: 'planned', WP02: 'for_review' },
      frontmatter: { WP01: 'agent: "gemini:pro"\n' },
      withGit: false,
    });
    const order = (id, role) => [
      ...agentNotes(store.project(root).settings, { workPackage: workPackage(id), role }).keys(),
    ];
    assert.deepEqual(order('WP01', 'implementer'), ['gemini', 'claude', 'codex']);
    assert.deepEqual(order('WP02', 'reviewer'), ['codex', 'claude']);
  });

  it('makes a missing worktree for an implementer, but no empty one for a reviewer', async () => {
    const project = await openProject({ lanes: { WP01: 'in_progress', WP02: 'for_review' } });
    const { store, root, mission, workPackage, worktree } = project;
    await restoreWorkplace(store.project(root), workPackage('WP01'), 'implementer');
    await restoreWorkplace(store.project(root), workPackage('WP02'), 'reviewer');
    assert.deepEqual(
      [workplaceOf(mission(), 'WP01'), workplaceOf(mission(), 'WP02'), workplaceOf(mission())],
      [worktree(), root, root],
    );
  });

  it('keeps the prompt file out of git and inside the checkout', async () => {
    const { root } = await openProject();
    assert.equal(
      await savePrompt(root, '../../x', 'Go.'),
      join(root, '.kittify/runtime/kitty-board/-x.md'),
    );
    assert.equal(git(root, 'status', '--porcelain', '--untracked-files=all'), '');
    const outside = temporaryFolder();
    rmSync(join(root, '.kittify/runtime'), { recursive: true });
    symlinkSync(outside, join(root, '.kittify/runtime'), 'junction');
    await assert.rejects(savePrompt(root, 'x', 'Go.'), /outside the project/);
    assert.deepEqual(readdirSync(outside), []);
  });

  it('records a process and warns of its exit only while the work has not moved on', async () => {
    const project = await openProject({ lanes: { WP01: 'in_progress' } });
    const handed = project.workPackage();
    const record = () =>
      recordProcess(project, handed, {
        agent: 'claude',
        role: 'implementer',
        profile: '',
        pid: process.pid,
      });
    const mark = (hasTerminal) =>
      sessionMark(
        project.workPackage(),
        { agent: 'claude', occasion: occasionOf(handed) },
        { isRunning: false, hasTerminal },
      );
    assert.equal(await hasLiveProcess(handed), false);
    await record();
    assert.equal(await hasLiveProcess(project.workPackage()), true);
    assert.equal(project.workPackage().slots.shell_pid, process.pid);
    assert.deepEqual(
      [mark(false).tone, mark(false).command],
      ['warning', 'kittyBoard.handToAgent'],
    );

    await project.accepted('release', { text: 'Later' });
    assert.equal(await record(), undefined);
    assert.equal(project.workPackage().slots.shell_pid, null);
    assert.deepEqual([mark(false), mark(true).tone], [undefined, 'information']);
  });
});
