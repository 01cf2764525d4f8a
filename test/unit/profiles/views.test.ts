import assert from 'node:assert/strict';
import { parse } from 'yaml';
import { describeAssignment } from '../../../src/core/missions/assignment-details.ts';
import { profileChoices } from '../../../src/core/profiles/choices.ts';
import { describeProfile, profileSections } from '../../../src/core/profiles/profile-details.ts';
import { resolvedText } from '../../../src/core/profiles/resolved-text.ts';
import { rosterOf } from '../../../src/core/profiles/roster.ts';
import { workloadOf } from '../../../src/core/profiles/workload.ts';
import { DiskFiles } from '../../../src/workspace/files/disk-files.ts';
import { sampleOwnedFiles } from '../../../src/workspace/profiles/owned-files.ts';
import { writeFiles } from '../../support/folders.ts';
import { annotation, FOLDER, MISSION, projectFiles } from '../../support/projects.ts';
import { openStore } from '../../support/stores.ts';
import { catalogOf, DESIGN, DOCTRINE, readCatalog, reported } from './support.ts';

const PROFILES = {
  [`${DESIGN}/base.agent.yaml`]: `profile-id: base
name: Base
purpose: Counts birds.
max-concurrent-tasks: 2
capabilities: [look]
specialization: {primary-focus: Waders, avoidance-boundary: [gulls, geese]}
directive-references: [{code: "010"}]`,
  [`${DESIGN}/kid.agent.yaml`]: `profile-id: kid
name: Kid
specializes-from: base
capabilities: [listen]
directive-references: [{code: "024"}]`,
};

async function birdProject() {
  const files = projectFiles({
    lanes: {
      WP01: 'in_progress',
      WP02: 'in_review',
      WP03: 'planned',
      WP04: 'claimed',
      WP05: 'claimed',
    },
    frontmatter: {
      WP01: 'agent: claude\nagent_profile: kid\n',
      WP02: 'agent: claude\nmodel: opus\nagent_profile: kid\n',
      WP03: 'agent_profile: kid\nowned_files: [src/a.py]\n',
      WP04: 'agent_profile: python-pedor\n',
      WP05: 'agent: claude:opus:kid:implementer\n',
    },
  });
  files[`${FOLDER}/status.events.jsonl`] +=
    annotation('WP01', { agent: 'claude', agent_profile: 'kid' }) +
    annotation('WP02', { agent: 'codex', agent_profile: 'reviewer', role: 'reviewer' });
  const root = writeFiles({ ...files, ...PROFILES });
  const [project] = (await openStore(root)).projects;
  const workPackages = Object.fromEntries(project.missions.get(MISSION).workPackages);
  return {
    project,
    catalog: await readCatalog(root),
    workload: workloadOf(project),
    ...workPackages,
  };
}

describe('what a hover says', () => {
  it('describes a profile with what it inherits, and its live load', async () => {
    const { catalog, workload } = await birdProject();
    const rows = [
      ['Role', 'implementer'],
      ['Lineage', 'kid (project) ← base'],
      ['Load', '2 of 2 active, at its limit'],
      ['Focus', 'Waders'],
      ['Avoids', 'gulls; geese'],
      ['Directives', 'Specification Fidelity Requirement · Locality of Change'],
    ];
    assert.deepEqual(describeProfile(catalog, 'kid', workload), {
      heading: 'Kid',
      sections: [{ lines: ['Counts birds.'], table: { rows } }],
    });
  });

  it('leads with the profile at work, and names the nearest to an unknown id', async () => {
    const { catalog, workload, WP02, WP04 } = await birdProject();
    assert.deepEqual(
      profileSections(WP02, catalog, workload).map(({ heading }) => heading),
      ['Reviewer Renata', 'Planned: Kid'],
    );
    assert.deepEqual(profileSections(WP04, catalog, workload), [
      {
        heading: 'Unknown profile',
        lines: ['No profile has the id "python-pedor". Did you mean "python-pedro"?'],
      },
    ]);
  });

  it('sets the plan against what ran, and repeats nothing', async () => {
    const { WP01, WP02, WP03 } = await birdProject();
    const rows = (workPackage) => describeAssignment(workPackage, 0).sections[1].table.rows;
    assert.deepEqual(rows(WP01), [['Planned and ran', 'claude', '–', 'kid', '–']]);
    assert.deepEqual(rows(WP03), [['Planned', '–', '–', 'kid', '–']]);
    assert.deepEqual(rows(WP02), [
      ['Planned', 'claude', 'opus', 'kid', '–'],
      ['Ran', 'codex', '–', 'reviewer', 'reviewer'],
      ['Resolved', 'codex', 'opus', 'kid', '–'],
    ]);
  });
});

describe('the tree of profiles', () => {
  it('nests by parent, puts the busy first, and keeps work under an unknown id', async () => {
    const { catalog, project } = await birdProject();
    const outline = ({ id, workPackages, children }) => [
      id,
      ...workPackages.map((held) => held.id),
      ...children.map(outline),
    ];
    assert.deepEqual(rosterOf(catalog, project).slice(0, 4).map(outline), [
      ['base', ['kid', 'WP01', 'WP05']],
      ['python-pedor', 'WP04'],
      ['reviewer-renata', 'WP02'],
      ['analyst-annie'],
    ]);
  });
});

describe('a resolved profile as text', () => {
  it('says where each value came from', async () => {
    const text = resolvedText(await catalogOf(PROFILES), 'kid');
    assert.match(
      text,
      /^# +base \(project\) +\.kittify\/constitution\/agents\/base\.agent\.yaml$/m,
    );
    assert.match(text, /^name: Kid +# kid \(project\)$/m);
    assert.match(text, /^ {2}primary-focus: Waders +# base \(project\)$/m);
    assert.match(text, /^capabilities: \[look, listen\] +# base \(project\) \+ kid \(project\)$/m);
    assert.match(text, /^routing-priority: 50 +# default$/m);
  });

  it('is YAML that holds the same values, whatever they are', async () => {
    const purpose = ' One\n\ttwo # three: "four" \u0001 and enough words to go past the column\n';
    const catalog = await catalogOf({
      [`${DOCTRINE}/a.agent.yaml`]: JSON.stringify({
        'profile-id': 'node-norris',
        purpose,
        description: 'a\nb',
        'routing-priority': 0,
      }),
    });
    const data = parse(resolvedText(catalog, 'node-norris'));
    assert.deepEqual(
      [data.purpose, data.description, data['routing-priority']],
      [purpose, 'a\nb', 0],
    );
    for (const [id, { profile }] of catalog.entries) {
      assert.partialDeepStrictEqual(profile, parse(resolvedText(catalog, id)));
    }
  });
});

describe('the choice of profiles', () => {
  const ids = (suggestions) => suggestions.map(({ id }) => id);

  it('leads with the planned profile for its implementer, but not for its reviewer', async () => {
    const { catalog, WP03 } = await birdProject();
    const ask = (role) => profileChoices(catalog, { workPackages: [WP03], role });
    assert.deepEqual(ids(ask('implementer').fitting).slice(0, 2), ['kid', 'python-pedro']);
    assert.equal(ask('reviewer').fitting[0].id, 'reviewer-renata');
    assert.ok(!ids(ask('reviewer').fitting).includes('kid'));
  });

  it("offers each profile once, led by a step's own even when it has another role", async () => {
    const catalog = await catalogOf({});
    const { fitting, others } = profileChoices(catalog, {
      role: 'implementer',
      defaultProfile: 'curator-carla',
    });
    assert.equal(fitting[0].id, 'curator-carla');
    assert.deepEqual(
      ids([...fitting, ...others]).toSorted(),
      [...catalog.entries.keys()].toSorted(),
    );
  });

  it('learns the language of an owned folder from the files in it', () => {
    const files = new DiskFiles(
      writeFiles({ 'src/api/v1/a.java': '', 'src/api/.b.py': '', 'src/c.py': '', 'docs/d.md': '' }),
    );
    const globs = ['src/api/**', 'docs/', '../**', '/**', 'docs/new/**', 'src/c.py'];
    assert.deepEqual(sampleOwnedFiles(files, globs), [
      'src/api/v1/a.java',
      'docs/d.md',
      'docs/new/*.md',
    ]);
  });
});

describe('profiles named by mission steps', () => {
  it('are known in each form, and reported on their line when unknown', async () => {
    const catalog = await catalogOf({
      '.kittify/missions/survey/mission.yaml':
        'states:\n  - start\n  - name: count\n    agent-profile: researcher',
      '.kittify/overrides/missions/survey/mission-runtime.yaml':
        'steps:\n  - id: ring\n    agent_profile: reviewer-renate',
      '.kittify/missions/torn/mission.yaml': 'steps:\n\t- id: a',
      '.kittify/overrides/workflows/quick.workflow.yaml':
        'actions:\n  - {action_name: scout, agent_profile: researcher-robbie}',
    });
    const { rows } = describeProfile(catalog, 'researcher-robbie', new Map()).sections[0].table;
    assert.deepEqual(rows.at(-1), ['Steps', 'count, scout']);
    assert.deepEqual(reported(catalog), [
      'mission.yaml:2 The YAML is not valid: tab characters must not be used in indentation.',
      'mission-runtime.yaml:3 The step "ring" names the profile "reviewer-renate", which does not exist. Did you mean "reviewer-renata"?',
    ]);
  });
});
