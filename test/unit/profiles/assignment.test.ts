import assert from 'node:assert/strict';
import { applyEdit, assignmentEdit } from '../../../src/core/profiles/assignment-edit.ts';

describe('assigning a profile', () => {
  const file = (yaml) => `---\n${yaml}---\n\nagent_profile: in the body\n`;
  const assign = (text, id) => applyEdit(text, assignmentEdit(text, id).edit);

  for (const [before, after, id = 'new'] of [
    [
      'a:   1\nagent_profile: old # why\nb: [x,y]\n',
      'a:   1\nagent_profile: new # why\nb: [x,y]\n',
    ],
    ["agent_profile: ''\n", "agent_profile: 'new'\n"],
    ['"agent_profile" : "old"\n', '"agent_profile" : "new"\n'],
    ['agent_profile:\nb: 1\n', 'agent_profile: new\nb: 1\n'],
    ['agent_profile:  # none\n', 'agent_profile: new  # none\n'],
    ['agent_profile: >-\n  old\nb: 1\n', 'agent_profile: new\nb: 1\n'],
    ['h:\n- agent_profile: x\n# end\n', 'h:\n- agent_profile: x\n# end\nagent_profile: new\n'],
    ['  a: 1\n', '  a: 1\n  agent_profile: new\n'],
    ['{a: 1}\n', '{agent_profile: new, a: 1}\n'],
    ['', 'agent_profile: new\n'],
    ['agent_profile: old\n', 'agent_profile: ""\n', ''],
    ['agent_profile: old\n', 'agent_profile: "123"\n', '123'],
    ["agent_profile: 'old'\n", 'agent_profile: "a\\nlane: done"\n', 'a\nlane: done'],
  ]) {
    it(`changes nothing else in ${JSON.stringify(before)}`, () => {
      const windows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
      assert.equal(assign(file(before), id), file(after));
      assert.equal(assign(windows(file(before)), id), windows(file(after)));
    });
  }

  it('refuses what it cannot edit safely', () => {
    assert.match(assignmentEdit('# Title\n', 'new').reason, /no frontmatter/);
    assert.match(assignmentEdit(file('a: 1\na: 2\n'), 'new').reason, /^Line 3/);
    assert.match(assignmentEdit(file('agent_profile: &p x\nb: *p\n'), 'new').reason, /by hand/);
  });
});
