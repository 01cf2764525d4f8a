import assert from 'node:assert/strict';
import {
  parseRequirementRefs,
  parseRequirements,
} from '../../../src/core/missions/requirements.ts';

describe('requirements', () => {
  const shapes = {
    '| FR-001 | Greet | High |': 'Greet · High',
    '| **FR-001** | Greet |': 'Greet',
    '| ~~fr-001~~ | Greet |': 'Greet',
    '### FR-001: Greet': 'Greet',
    '- **FR-001**: Greet **all**': 'Greet **all**',
    '  * FR-001 — Greet': 'Greet',
    '12. **FR-001:** Greet': 'Greet',
    '**FR-001 Greeting.** Say hello': 'Greeting. Say hello',
  };
  for (const [shape, text] of Object.entries(shapes)) {
    it(`finds the declaration in ${shape}`, () => {
      const { declared } = parseRequirements(`# Spec\r\n\r\n${shape}\r\n`);
      assert.deepEqual([...declared.values()], [{ id: 'FR-001', line: 3, text }]);
    });
  }

  it('reports ids that only the prose of a requirements section names', () => {
    const spec = [
      'FR-007 is mentioned before any section.',
      '## Functional Requirements',
      '- FR-001: unlike FR-008, this line declares.',
      'See NFR-002, C-003 and SC-004.',
      '### Notes',
      'FR-009 is outside.',
      '- C-003: declared later.',
    ];
    assert.deepEqual(parseRequirements(spec.join('\n')).undeclared, [{ id: 'NFR-002', line: 4 }]);
  });

  it('reads the references of each work package from tasks.md', () => {
    const tasks = [
      'Requirements: FR-009',
      '## Work Package WP01: Part',
      '**Requirement Refs**: FR-001, nfr-002',
      'Goal: FR-008',
      '### WP02',
      '#### Requirement Refs',
      '- FR-003',
      '#### Risks',
      '- FR-007',
    ];
    assert.deepEqual(Object.fromEntries(parseRequirementRefs(tasks.join('\n'))), {
      WP01: [
        { id: 'FR-001', line: 3 },
        { id: 'NFR-002', line: 3 },
      ],
      WP02: [{ id: 'FR-003', line: 7 }],
    });
  });
});
