import assert from 'node:assert/strict';
import { mentionAt, spotAt, workPackageHeadings } from '../../../src/core/profiles/mentions.ts';

/** "‸" is the cursor. */
function look(kind, marked) {
  const offset = marked.indexOf('‸');
  const spot = spotAt(marked.replace('‸', ''), offset, kind);
  const mention = spot && mentionAt(spot, offset);
  const found = mention && `${mention.subject} ${mention.id}${mention.isCertain ? '' : '?'}`;
  return { found, expects: spot?.expects, topKey: spot?.topKey };
}

const front = (yaml) => `---\n${yaml}\n---\n`;

describe('ids in a file', () => {
  const cases = [
    ['workPackage', front('agent_profile: "no‸body"'), 'profile nobody'],
    ['workPackage', front('agent_pro‸file: nobody'), undefined],
    ['workPackage', front('agent_profile: nu‸ll'), undefined],
    ['workPackage', front('agent_profile: x # wh‸y'), undefined],
    ['workPackage', front('agent: claude:opus-4.5:rev‸iewer:reviewer'), 'profile reviewer'],
    ['workPackage', front('agent: claude:opus:reviewer:rev‸iewer'), undefined],
    ['workPackage', front('agent: {tool: a, profile_id: ‸b}'), 'profile b'],
    ['workPackage', front('agent:\n  tool: a\n  profile_id: 審査‸'), 'profile 審査'],
    ['workPackage', front('dependencies:\n- WP01\n\n# Later\n- wp‸02'), 'workPackage WP02'],
    ['workPackage', front('dependencies: [WP01,\n  WP0‸2]'), 'workPackage WP02'],
    ['workPackage', front('requirement_refs:\n  - nfr-‸003'), 'requirement NFR-003'],
    ['workPackage', `${front('a: 1')}agent_profile: no‸body`, undefined],
    ['workPackage', `${front('a: 1')}Load \`python-‸pedro\`.`, 'profile python-pedro?'],
    ['tasks', 'After WP01-WP0‸3.', 'workPackage WP03?'],
    ['tasks', 'Covers (C-0‸01).', 'requirement C-001?'],
    ['tasks', 'See DIRECTIVE_‸010.', 'directive DIRECTIVE_010?'],
    ['tasks', 'See directive 0‸10.', 'directive 010?'],
    ['tasks', 'It takes 0‸10 minutes.', undefined],
    ['tasks', 'Ask a rev‸iewer.', undefined],
    ['profile', 'specializes_from: imple‸menter', 'profile implementer'],
    ['profile', 'directive-references:\n  - code: "0‸10"', 'directive 010'],
    ['profile', 'directive-references:\n- code: "010"\n  rationale: >\n    Al‸ways', undefined],
    ['profile', 'context-sources:\n  directives:\n  - 1‸0', 'directive 010'],
    ['profile', 'constructor: wo‸rd', undefined],
    ['template', 'steps:\n  - id: plan\n    agent-profile: ‸planner', 'profile planner'],
    ['template', 'steps:\n  - id: pl‸an\n    agent-profile: planner', undefined],
  ];
  for (const [kind, text, expected] of cases) {
    it(`finds ${expected ?? 'nothing'} in ${JSON.stringify(text)}`, () => {
      assert.equal(look(kind, text).found, expected);
      assert.equal(look(kind, text.replaceAll('\n', '\r\n')).found, expected);
    });
  }

  it('knows what belongs where nothing is typed yet', () => {
    const expects = (yaml) => look('workPackage', front(yaml)).expects;
    assert.equal(expects('agent_profile: ‸'), 'profile');
    assert.equal(expects('agent: claude:opus:‸'), 'profile');
    assert.equal(expects('dependencies:\n  - WP01\n  - ‸'), 'workPackage');
    assert.equal(expects('dependencies: [WP01, ‸]'), 'workPackage');
    assert.equal(expects('dependencies: []\n‸'), undefined);
    assert.equal(expects('title: ‸'), undefined);
  });

  it('knows the top-level key', () => {
    assert.equal(look('workPackage', front('agent:\n  to‸ol: a')).topKey, 'agent');
    assert.equal(look('workPackage', front('history:\n- at: 1\n  ag‸ent: a')).topKey, 'history');
  });

  it('gives up on a line over the limit', () => {
    assert.equal(look('tasks', `WP‸01 ${'a '.repeat(5000)}`).found, undefined);
  });

  it('finds headings outside code', () => {
    const tasks =
      '# Tasks\n## Work Package WP01: A\n```\n## WP02\n```\n### **wp03** B\n## After WP01';
    assert.deepEqual(workPackageHeadings(tasks), [
      { id: 'WP01', line: 1 },
      { id: 'WP03', line: 5 },
    ]);
  });
});
