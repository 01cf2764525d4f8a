import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openWorkbench } from '../support/editor/ui.ts';
import { eventually } from '../support/eventually.ts';
import { FOLDER, makeProject } from '../support/projects.ts';

describe('the Agents view', () => {
  let project, workbench, agents;

  before(async () => {
    project = makeProject({
      lanes: { WP01: 'planned', WP02: 'planned', WP03: 'planned', WP04: 'in_progress' },
      frontmatter: {
        WP01: 'owned_files: [src/**]\n',
        WP03: 'agent_profile: nobody\n',
        WP04: 'agent_profile: python-pedro\n',
      },
      files: { 'src/count.py': '' },
    });
    workbench = await openWorkbench(project.root, { 'files.autoSave': 'off' });
    await workbench.showSidebar('Spec Kitty');
    await workbench.row('Next:', workbench.view('Lanes')).waitFor();
    await workbench.view('Needs You').locator('.pane-header .title').click();
    agents = workbench.view('Agents');
    await agents.locator('.pane-header[aria-expanded=false] .title').click();
  });

  const profileRow = (id) => workbench.row(new RegExp(`^${id}`), agents);
  const laneRow = (id) => workbench.row(`${id} Survey`, workbench.view('Lanes'));
  /** A tree that is redrawn drops its hover or menu, so each attempt starts afresh and gives up soon. */
  const persist = (attempt) => {
    workbench.page.setDefaultTimeout(4000);
    return eventually(async () => {
      await workbench.page.keyboard.press('Escape');
      return attempt();
    }).finally(() => workbench.page.setDefaultTimeout(30_000));
  };
  const hoverText = async () => {
    const hover = await workbench.hover(laneRow('WP04'));
    await hover.getByText('Python Pedro').waitFor();
    return hover.innerText();
  };
  const recorded = () =>
    project.rows().flatMap(({ wp_id, delta }) => (delta ? `${wp_id} ${delta.agent_profile}` : []));

  it('offers profiles with reasons once for a batch, records the choice and shows the load', async () => {
    await persist(async () => {
      await laneRow('WP01').click();
      await workbench.page.locator('.codelens-decoration', { hasText: 'Planned' }).waitFor();
      await laneRow('WP02').click({ modifiers: ['ControlOrMeta'] });
      await workbench.chooseFromMenu(laneRow('WP01'), 'Claim for Agent');
      await workbench.quickInput('2 work packages').waitFor();
    });
    await workbench.pick('claude');
    await workbench.picks('No profile').waitFor();
    assert.match(
      await workbench.picks().first().innerText(),
      /python-pedro[^]*language python \+0\.4/,
    );
    await workbench.pick('python-pedro');
    await eventually(() =>
      assert.deepEqual(recorded(), ['WP01 python-pedro', 'WP02 python-pedro']),
    );
    await profileRow('python-pedro').getByText('3/5 · shipped').waitFor();
    assert.equal(await workbench.row('WP02', agents).getAttribute('aria-level'), '3');
  });

  it("overrides a parent, which changes its child's work package, and deletes the override", async () => {
    const override = join(
      project.root,
      '.kittify/doctrine/agent_profiles/implementer-ivan.agent.yaml',
    );
    await profileRow('implementer-ivan').locator('.label-name').click();
    await workbench.page.locator('.editor-actions [aria-label^="Edit Profile"]').click();
    assert.match(await workbench.answerDialog('Override'), /shipped profile .* is read-only/);
    await workbench.page.locator('.view-line', { hasText: /More\skeys/ }).click();
    await workbench.page.keyboard.press('ControlOrMeta+End');
    await workbench.page.keyboard.insertText(
      'directive-references: [{code: "029", name: a, rationale: b}]',
    );
    // The editor keeps a row's hover once it has been shown.
    assert.doesNotMatch(await persist(hoverText), /Agent Commit Signing Policy/);
    await workbench.page.keyboard.press('ControlOrMeta+S');
    await persist(async () => assert.match(await hoverText(), /Agent Commit Signing Policy/));

    await workbench.chooseFromMenu(profileRow('implementer-ivan'), 'Delete Profile');
    await workbench.dialog('The shipped profile below it applies again').waitFor();
    assert.ok(existsSync(override));
    await workbench.answerDialog('Delete');
    await profileRow('implementer-ivan').getByText('shipped').waitFor();
    assert.ok(!existsSync(override));
    assert.deepEqual(await workbench.menuEntries(profileRow('implementer-ivan')), [
      'Override Profile',
      'Specialize Profile…',
    ]);
  });

  it('creates a profile, specializes it and assigns the child', async () => {
    await workbench.run('Spec Kitty: Create Profile');
    await workbench.answer('birder', 'The id by which');
    await workbench.pick('implementer');
    await workbench.answer('Counts birds.', 'What is this profile for');
    await workbench.page.locator('.tab.active', { hasText: 'birder.agent.yaml' }).waitFor();
    await workbench.run('Spec Kitty: Specialize Profile');
    await workbench.answer('birder', 'Specialize Profile');
    await workbench.answer('wader', 'Specialize birder');
    await workbench.page.locator('.view-line', { hasText: /specializes-from:\sbirder/ }).waitFor();

    assert.match(await laneRow('WP03').innerText(), /Unknown profile/);
    await workbench.chooseFromMenu(laneRow('WP03'), 'Assign Profile');
    await workbench.answer('wader', 'Assign Profile: WP03');
    const file = join(project.root, FOLDER, 'tasks/WP03-survey.md');
    await eventually(() => assert.match(readFileSync(file, 'utf8'), /^agent_profile: wader$/m));
  });
});
