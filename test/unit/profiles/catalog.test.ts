import assert from 'node:assert/strict';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ProfileCatalog } from '../../../src/core/profiles/catalog.ts';
import { jsonSchemas } from '../../../src/core/profiles/json-schemas.ts';
import { ROLES } from '../../../src/core/profiles/profile.ts';
import { writeFiles } from '../../support/folders.ts';
import { catalogOf, DESIGN, DOCTRINE, readCatalog, reported, whole } from './support.ts';

const child = (id, parent, more = '') => `profile-id: ${id}\nspecializes-from: ${parent}\n${more}`;

function assertReported(catalog, ...patterns) {
  const lines = reported(catalog);
  assert.equal(lines.length, patterns.length, lines.join('\n'));
  patterns.forEach((pattern, index) => assert.match(lines[index], pattern));
}

describe('shipped profiles', () => {
  const catalog = new ProfileCatalog();

  it('resolve, cover every standard role and name only known directives', () => {
    const profiles = Array.from(catalog.entries.values(), ({ profile }) => profile);
    assert.equal(profiles.length, 26);
    assert.ok(new Set(profiles.map(({ roles }) => roles[0])).isSupersetOf(new Set(ROLES)));
    assert.ok(profiles.flatMap((one) => catalog.directivesOf(one)).every((one) => one.directive));
  });

  it('answer to the ids of 3.1, and suggest the nearest id', () => {
    assert.equal(catalog.find('python-implementer').id, 'python-pedro');
    assert.equal(catalog.find('reviewer').id, 'reviewer-renata');
    assert.equal(catalog.find('pyhton-pedro'), undefined);
    assert.equal(catalog.nearestId('pyhton-pedro'), 'python-pedro');
    assert.equal(catalog.nearestId('Renata'), 'reviewer-renata');
    assert.equal(catalog.nearestId('zzzzzz'), undefined);
  });
});

describe('profile inheritance', () => {
  it('merges sections one level deep, and knows where each value came from', async () => {
    const catalog = await catalogOf({
      [`${DESIGN}/parent.agent.yaml`]: `profile-id: implementer
name: Implementer
purpose: Builds.
specialization-context:
  languages: [python, javascript]
  frameworks: [django]
mode-defaults:
  autonomy-level: medium
  communication-style: structured`,
      [`${DESIGN}/child.agent.yaml`]: `${child('python-pedro', 'implementer')}
specialization-context:
  languages: [python]
mode-defaults:
  autonomy-level: high`,
    });
    const { profile, origins, ancestors } = catalog.find('python-pedro');
    const stated = Object.entries(profile['specialization-context']).filter(
      ([, list]) => list.length,
    );
    assert.deepEqual(Object.fromEntries(stated), { languages: ['python'], frameworks: ['django'] });
    assert.deepEqual(profile['mode-defaults'], {
      'autonomy-level': 'high',
      'communication-style': 'structured',
    });
    assert.deepEqual(ancestors, ['implementer']);
    assert.deepEqual(origins.get('specialization-context.frameworks'), [
      { layer: 'project', profile: 'implementer', path: `${DESIGN}/parent.agent.yaml` },
    ]);
    assert.deepEqual(origins.get('name'), [{ layer: 'shipped', profile: 'python-pedro' }]);
    assert.equal(origins.get('model'), undefined);
    assertReported(catalog);
  });

  it('unites lists, keeps both forms of modes, and excludes for one generation', async () => {
    const catalog = await catalogOf({
      [`${DESIGN}/a.agent.yaml`]: whole(
        'a',
        'capabilities: [read, write]\nmode-defaults: [{mode: slow}]',
      ),
      [`${DESIGN}/b.agent.yaml`]: child(
        'b',
        'a',
        'capabilities: [run, read]\nmode-defaults: {autonomy-level: low}\nexcluding: {capabilities: [write]}',
      ),
      [`${DESIGN}/c.agent.yaml`]: child('c', 'b', 'excluding: [mode_defaults]'),
    });
    assert.deepEqual(catalog.profile('b').capabilities, ['read', 'run']);
    assert.deepEqual(catalog.profile('b')['mode-defaults'], {
      'autonomy-level': 'low',
      modes: [{ mode: 'slow' }],
    });
    assert.deepEqual(catalog.profile('c').capabilities, ['read', 'write', 'run']);
    assert.deepEqual(catalog.profile('c')['mode-defaults'], []);
    assert.deepEqual(
      catalog
        .find('c')
        .origins.get('capabilities')
        .map(({ profile }) => profile),
      ['a', 'b'],
    );
  });

  it('takes the key over an edge, and the first parent in the alphabet among edges', async () => {
    const edge = (from, to) =>
      `- {source: "agent_profile:${from}", target: "agent_profile:${to}", relation: specializes_from}\n`;
    const catalog = await catalogOf({
      [`${DESIGN}/a.agent.yaml`]: child('a', 'reviewer'),
      '.kittify/doctrine/team.graph.yaml': `edges:\n${edge('a', 'scribe-sally')}${edge('java-jenny', 'generic-agent')}${edge('java-jenny', 'scribe-sally')}${edge('comms-cleo', 'gone')}`,
    });
    assert.deepEqual(catalog.find('a').ancestors, ['reviewer-renata']);
    assert.deepEqual(catalog.find('java-jenny').ancestors, ['generic-agent']);
    assertReported(catalog, /^team.graph.yaml:5 The parent "gone" does not exist/);
  });

  it('reports cycles, missing parents and duplicates on their line, and keeps the rest', async () => {
    const catalog = await catalogOf({
      [`${DESIGN}/a.agent.yaml`]: child('a', 'b'),
      [`${DESIGN}/b.agent.yaml`]: child('b', 'a'),
      [`${DESIGN}/c.agent.yaml`]: child('c', 'python-pedor'),
      [`${DESIGN}/d1.agent.yaml`]: `# First\n${whole('d', 'model: old')}`,
      [`${DESIGN}/d2.agent.yaml`]: whole('d'),
      [`${DESIGN}/e.agent.yaml`]: 'profile-id: e',
    });
    assertReported(
      catalog,
      /^d1.agent.yaml:2 The id "d" is a duplicate: .*d2/,
      /^a.agent.yaml:2 .*cycle: a → b → a/,
      /^b.agent.yaml:2 .*cycle: b → a → b/,
      /^c.agent.yaml:2 .*Did you mean "python-pedro"/,
      /^e.agent.yaml:1 .*Add "name" and "purpose"/,
    );
    assert.deepEqual(
      ['a', 'b', 'c', 'd', 'e'].filter((id) => catalog.profile(id)),
      ['d'],
    );
    assert.equal(catalog.profile('d').model, null);
  });
});

describe('profile files', () => {
  const design = `profile-id: dee
name: Dee
purpose: Désigne 設計.
role: Designer
context-sources:
  paradigms: [ddd]
  directives: [{code: "004", name: House style}, 010]
specialization:
  avoidance-boundary: [servers, billing]
specialization-context:
  keywords: [colour]
initialization: {greeting: Hello, context-loading: [spec.md]}
`;

  it('reads the early shape, however it was saved', async () => {
    for (const text of [
      design,
      `\uFEFF${design.replaceAll('\n', '\r\n\r\n')}`,
      design.replaceAll('-', '_'),
    ]) {
      const catalog = await catalogOf({ [`${DESIGN}/d.agent.yaml`]: text });
      const profile = catalog.profile('dee');
      assert.deepEqual(profile.roles, ['designer']);
      assert.equal(profile.purpose, 'Désigne 設計.');
      assert.deepEqual(profile.specialization['avoidance-boundary'], ['servers', 'billing']);
      assert.deepEqual(profile['specialization-context']['domain-keywords'], ['colour']);
      assert.deepEqual(profile.initialization, {
        greeting: 'Hello',
        'context-loading': ['spec.md'],
      });
      assert.deepEqual(
        catalog.directivesOf(profile).map(({ title }) => title),
        ['House style', 'Specification Fidelity Requirement'],
      );
      assertReported(catalog);
    }
  });

  it('says which lines make the CLI skip a file in its folder', async () => {
    const catalog = await catalogOf({ [`${DOCTRINE}/d.agent.yaml`]: design });
    assert.deepEqual(new Set(catalog.problems.map(({ line }) => line)), new Set([1, 6, 7, 9, 12]));
    assert.ok(catalog.profile('dee'));
  });

  it('keeps partners whose protocol is more than text', async () => {
    const partners = [{ role: 'reviewer', required: true, protocol: { rounds: 2, on: ['done'] } }];
    const catalog = await catalogOf({
      [`${DESIGN}/a.agent.yaml`]: whole('a', `collaboration: ${JSON.stringify({ partners })}`),
    });
    assert.deepEqual(catalog.profile('a').collaboration.partners, partners);
    assertReported(catalog);
  });

  it('loses only the bad value', async () => {
    const catalog = await catalogOf({
      [`${DESIGN}/a.agent.yaml`]: `profile-id: java-jenny
routing_priority: 101
role: captain
purpos: x
collaboration:
  handoff-to: 3
  works-with: [planner]
__proto__: &loop [*loop]`,
    });
    assertReported(
      catalog,
      /:2 "routing-priority" is ignored.*100/,
      /:4 .*Did you mean "purpose"/,
      /:6 "collaboration.handoff-to"/,
      /:8 .*not a profile key/,
      /:3 "captain" is a custom role/,
    );
    const profile = catalog.profile('java-jenny');
    assert.deepEqual(
      [profile['routing-priority'], profile.roles, profile.collaboration['works-with']],
      [80, ['captain'], ['planner']],
    );
  });

  it('ends a walk that links send round in circles', async () => {
    const root = writeFiles({ [`${DESIGN}/a.agent.yaml`]: whole('a') });
    symlinkSync(join(root, DESIGN), join(root, DESIGN, 'loop'), 'junction');
    const catalog = await readCatalog(root);
    assert.match(reported(catalog)[0], /over the limit/);
    assert.ok(catalog.profile('a'));
  });

  it('are validated by the schemas that `npm run schemas` writes', () => {
    const read = (path) => JSON.parse(readFileSync(path, 'utf8'));
    const urls = new Set(read('package.json').contributes.yamlValidation.map(({ url }) => url));
    assert.deepEqual([...urls].map(read), Object.values(jsonSchemas()));
  });

  it('have a JSON Schema that allows a partial override', () => {
    const { profile, directive } = jsonSchemas();
    assert.deepEqual(profile.required, ['profile-id']);
    assert.equal(profile.properties['routing-priority'].maximum, 100);
    assert.ok(Object.values(profile.properties).every(({ description }) => description));
    assert.deepEqual(directive.required, [
      'schema_version',
      'id',
      'title',
      'intent',
      'enforcement',
    ]);
  });
});

describe('profile layers', () => {
  it('replace a section from the constitution folder and merge it from the others', async () => {
    const text = 'profile-id: reviewer-renata\nspecialization-context: {languages: [go]}';
    const frameworks = async (folder) =>
      (await catalogOf({ [`${folder}/r.agent.yaml`]: text })).profile('reviewer')[
        'specialization-context'
      ].frameworks;
    assert.equal((await frameworks(DESIGN)).length, 0);
    assert.equal((await frameworks(DOCTRINE)).length, 5);
  });

  it('stack in order, the installed pack replacing ours whole', async () => {
    const site = '.venv/lib/python3.12/site-packages';
    const folders = [
      'org/agent_profiles',
      DESIGN,
      '.kittify/charter/agents',
      '.kittify/agent_profiles',
      '.kittify/profiles',
      DOCTRINE,
      '.kittify/charter-packs/agent_profiles',
    ];
    const root = writeFiles({
      '.kittify/config.yaml': 'organisation_packs: [{path: org}]',
      [`${site}/spec_kitty_cli-3.1.0.dist-info/RECORD`]: '',
      [`${site}/doctrine/agent_profiles/shipped/p.agent.yaml`]: whole('python-pedro'),
      ...Object.fromEntries(
        folders.map((folder) => [
          `${folder}/p.agent.yaml`,
          `profile-id: python-pedro\nmodel: ${folder}`,
        ]),
      ),
    });
    const { sources, profile, ancestors } = (await readCatalog(root)).find('python-pedro');
    assert.deepEqual(
      sources.map(({ path }) => path),
      [`${site}/doctrine/agent_profiles/shipped`, ...folders].map(
        (folder) => `${folder}/p.agent.yaml`,
      ),
    );
    assert.deepEqual(
      [profile.model, profile['routing-priority'], ancestors],
      [folders.at(-1), 50, []],
    );
    const untrusted = await readCatalog(root, { trusted: false });
    assert.equal(untrusted.find('python-pedro').sources[0].layer, 'shipped');
  });

  it('take the pack from the setting before the environment, and say when it is wrong', async () => {
    const pack = (id) => writeFiles({ 'built-in/agent_profiles/a.agent.yaml': whole(id) });
    const catalog = await catalogOf(
      {},
      { packsRoot: pack('set'), env: { SPEC_KITTY_PACKS_ROOT: pack('env') } },
    );
    assert.deepEqual([catalog.find('set').layer, catalog.find('env')], ['installed', undefined]);
    assertReported(await catalogOf({}, { packsRoot: 'nowhere' }), /nowhere has no built-in/);
  });

  it('hide inactive profiles, which can still be parents', async () => {
    const offered = async (files) => {
      const catalog = await catalogOf(files);
      return [...catalog.entries.keys()].filter((id) => catalog.profile(id));
    };
    const config = {
      '.kittify/config.yaml': 'activated_agent_profiles: [java-jenny, node-norris]',
    };
    assert.deepEqual(await offered(config), ['java-jenny', 'node-norris']);
    assert.deepEqual(
      await offered({
        '.kittify/config.yaml': 'charter: c.yaml',
        'c.yaml': 'activated_agent_profiles: []',
      }),
      [],
    );
    assert.deepEqual(
      await offered({ ...config, '.kittify/charter/charter.yaml': 'catalog: {languages: [Java]}' }),
      ['java-jenny'],
    );
    const activation =
      'activated_agent_profiles: [scribe-sally, comms-cleo]\ndeactivated_agent_profiles: [comms-cleo]';
    assert.deepEqual(await offered({ ...config, '.kittify/charter/activation.yaml': activation }), [
      'scribe-sally',
    ]);
  });

  it('hold directives too', async () => {
    const catalog = await catalogOf({
      '.kittify/doctrine/directive/a.directive.yaml':
        'schema_version: "1.0"\nid: DIRECTIVE_004\ntitle: House style\nintent: One voice.\nenforcement: always\ntactic_refs: [x]',
    });
    assert.equal(catalog.directive('004').intent, 'One voice.');
    assert.equal(catalog.directive('DIRECTIVE_024').enforcement, 'lenient-adherence');
    assertReported(catalog, /^a.directive.yaml:5 "enforcement" is ignored/);
  });
});
