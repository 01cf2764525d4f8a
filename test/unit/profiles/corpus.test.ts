import assert from 'node:assert/strict';
import { ProfileCatalog } from '../../../src/core/profiles/catalog.ts';
import { SKIPPED } from '../../../src/core/profiles/cli-compatibility.ts';
import { suggestProfiles } from '../../../src/core/profiles/matching.ts';
import { corpusJson, corpusPath, describeWithCorpus } from '../../support/corpus.ts';
import { catalogOf, DOCTRINE } from './support.ts';

/** Where we differ from the CLI on purpose: each function turns its answer into ours. */
const DEPARTURES = {
  'override-child-masks-parent': [
    'an override does not hide what is inherited',
    ({ resolved }) => (resolved['java-jenny'].model = 'big-model'),
  ],
  'override-with-scalar-role': [
    'a stated role replaces roles',
    ({ resolved, layers }, builtIn) => {
      resolved['reviewer-renata'] = { ...builtIn['reviewer-renata'], roles: ['architect'] };
      layers['reviewer-renata'] = 'project';
    },
  ],
  'org-then-project': [
    'an org change survives a project override',
    ({ resolved }) => (resolved['reviewer-renata']['max-concurrent-tasks'] = 1),
  ],
  'partial-override-of-org': [
    'a project can amend an org profile',
    ({ resolved, layers }) => {
      resolved['org-ona']['routing-priority'] = 90;
      layers['org-ona'] = 'project';
    },
  ],
  'ignored-nested-keys': [
    'keywords and partners are kept',
    ({ resolved: { Odd_Id: profile } }) => {
      profile['specialization-context']['domain-keywords'] = ['billing'];
      profile.collaboration.partners = [{ role: 'reviewer' }];
    },
  ],
};

/** Cases in which files that the CLI skips give us profiles too. */
const ALSO_READ = {
  'seed-example': ['seed-child', 'seed-parent'],
  'top-level-list': ['good-gus'],
  'unreadable-files': `both-roles capacity inline-parent inline-refs kebab-languages list-boundary
    no-role no-specialization paradigms priority repeated-key unknown-key version`.split(/\s+/),
};

/** Departure: a globstar may stand for no folder, so these paths earn 0.2 more. */
const GLOBSTAR_GAINS = {
  'src/main.py': `debugger-debbie implementer-ivan paula-patterns python-pedro randy-reducer reviewer-renata`,
  'pom.xml': 'java-jenny',
  'notes.txt,package.json': 'node-norris',
  'src/lib.rs': 'randy-reducer',
};

function assertScores(catalog, { context, ranking }) {
  const suggestions = suggestProfiles(catalog, {
    ...context,
    filePatterns: context.file_paths,
    currentTasks: context.current_workload,
    role: context.required_role,
  });
  const gains = GLOBSTAR_GAINS[context.file_paths?.join()]?.split(' ') ?? [];
  // Departures: sentinels are never suggested, and we ship a manager.
  const expected = ranking
    .filter(([id]) => id !== 'human-in-charge')
    .map(([id, score]) => [id, (score + (gains.includes(id) ? 0.2 : 0)).toFixed(6)]);
  const actual = suggestions
    .filter(({ id }) => id !== 'mission-manager')
    .map(({ id, score }) => [id, score.toFixed(6)]);
  const [ours, theirs] = [Object.fromEntries(actual), Object.fromEntries(expected)];
  assert.deepEqual({ context, scores: ours }, { context, scores: theirs });
  // Departure: holders of a wanted primary role come first.
  if (!context.required_role && gains.length === 0) {
    assert.deepEqual(
      actual.map(([, score]) => score),
      expected.map(([, score]) => score),
    );
  }
}

describeWithCorpus('profiles against the CLI', () => {
  const expected = corpusJson('profiles/expected.json');
  const withPack = (files) =>
    catalogOf(files, { env: { SPEC_KITTY_PACKS_ROOT: corpusPath('profiles') } });

  it('resolves the installed pack exactly, and finds nothing wrong with it', async () => {
    const catalog = await withPack({});
    for (const [id, profile] of Object.entries(expected.resolved)) {
      assert.deepEqual(catalog.profile(id), profile);
      assert.deepEqual(catalog.find(id).ancestors, expected.ancestors[id]);
    }
    assert.match(catalog.directive('024').path, /024-locality-of-change/);
    assert.deepEqual(catalog.problems, []);
  });

  it('ships the same facts in other words', () => {
    const catalog = new ProfileCatalog();
    const facts = (profile) => [
      [
        'name',
        'roles',
        'routing-priority',
        'max-concurrent-tasks',
        'sentinel',
        'applies_to_languages',
      ].map((key) => profile[key]),
      ['languages', 'frameworks', 'file-patterns', 'domain-keywords'].map(
        (key) => profile['specialization-context']?.[key],
      ),
      profile['directive-references'].map(({ code }) => code),
    ];
    for (const [id, profile] of Object.entries(expected.resolved)) {
      assert.deepEqual(facts(catalog.profile(id)), facts(profile));
      assert.deepEqual(catalog.find(id).ancestors, expected.ancestors[id]);
      assert.notEqual(catalog.profile(id).purpose, profile.purpose);
    }
  });

  it('scores alike, but for sentinels, the manager and globstars that stand for no folder', async () => {
    for (const catalog of [await withPack({}), new ProfileCatalog()]) {
      for (const match of expected.matches) assertScores(catalog, match);
    }
  });

  for (const { name, files, lineage = {}, active_languages } of corpusJson('profiles/cases.json')) {
    const [departure, amend] = DEPARTURES[name] ?? [];
    const note = departure ?? (name in ALSO_READ && 'we read what the CLI cannot');
    it(note ? `${name} (departure: ${note})` : name, async () => {
      const edges = Object.entries(lineage).map(([child, parent]) => ({
        source: `agent_profile:${child}`,
        target: `agent_profile:${String(parent)}`,
        relation: 'specializes_from',
      }));
      const catalog = await withPack({
        ...files,
        '.kittify/doctrine/graph.yaml': JSON.stringify({ edges }),
        '.kittify/charter/charter.yaml': JSON.stringify({
          catalog: { languages: active_languages },
        }),
      });
      const answer = expected.cases[name];
      amend?.(answer, expected.resolved);
      // The CLI gives no answer at all for a file that holds a list.
      const {
        resolved = {},
        layers,
        skipped = [`${DOCTRINE}/listy.agent.yaml`],
        matches = [],
      } = answer;

      for (const [id, profile] of Object.entries(resolved)) {
        assert.deepEqual(catalog.profile(id), profile.raises ? undefined : profile);
        assert.equal(catalog.find(id).layer, layers[id].replace('builtin', 'installed'));
        assert.equal(
          catalog.problems.some(({ message }) => message === catalog.find(id).broken),
          'raises' in profile,
        );
      }
      const offered = [...catalog.entries.keys()].filter((id) => catalog.profile(id));
      const shipped = new Set([...Object.keys(expected.resolved), 'mission-manager']);
      const usable = Object.keys(resolved).filter((id) => !resolved[id].raises);
      assert.deepEqual(
        new Set(offered),
        shipped
          .difference(new Set(answer.hidden_built_ins))
          .union(new Set([...usable, ...(ALSO_READ[name] ?? [])])),
      );
      const warned = catalog.problems.filter(({ message }) => message.includes(SKIPPED));
      assert.deepEqual(new Set(warned.map(({ path }) => path)), new Set(skipped));
      for (const match of matches) {
        // Departure: a broken hierarchy costs only its own profiles, where the CLI throws.
        const sound = expected.matches.find(
          ({ context }) => context.language === match.context.language,
        );
        assertScores(catalog, match.raises ? sound : match);
      }
    });
  }
});
