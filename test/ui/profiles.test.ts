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
      lanes: { WP01: 'planned', WP02: 'planned', WP03: 'planned' },
      frontmatter: { WP01: 'owned_files: [src/**]\n' },
      files: { 'src/count.py': '' },
    });
    workbench = await openWorkbench(project.root);
    await workbench.showSidebar('Spec Kitty');
    agents = workbench.view('Agents');
    await agents.locator('.pane-header[aria-expanded=false] .title').click();
  });

  const profileRow = (id) => workbench.row(new RegExp(`^${id}`), agents);
  const laneRow = (id) => workbench.row(`${id} Survey`, workbench.view('Lanes'));
  const recorded = () =>
    project.rows().flatMap(({ wp_id, delta }) => (delta ? `${wp_id} ${delta.agent_profile}` : []));

  it('offers profiles with reasons once for a batch, records the choice and shows the load', async () => {
    await laneRow('WP01').click();
    await workbench.page.locator('.codelens-decoration', { hasText: 'Planned' }).waitFor();
    await laneRow('WP02').click({ modifiers: ['ControlOrMeta'] });
    await workbench.chooseFromMenu(laneRow('WP01'), 'Claim for Agent');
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
    await profileRow('python-pedro').getByText('2/5 · shipped').waitFor();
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
    await workbench.page.keyboard.press('ControlOrMeta+S');
    await eventually(async () => {
      const hover = await workbench.hover(laneRow('WP01'));
      assert.match(await hover.innerText(), /Python Pedro[^]*Agent Commit Signing Policy/);
    });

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

    await workbench.chooseFromMenu(laneRow('WP03'), 'Assign Profile');
    await workbench.answer('wader', 'Assign Profile: WP03');
    const file = join(project.root, FOLDER, 'tasks/WP03-survey.md');
    await eventually(() => assert.match(readFileSync(file, 'utf8'), /^agent_profile: wader$/m));
  });
});
