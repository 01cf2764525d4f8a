import type { MissionStory } from '../story.ts';
import { AGENTS } from './agents.ts';

const ROW = String.raw`/** One line of CSV. A cell is quoted when it holds a comma, a quote or a line break. */
export function csvRow(cells: string[]): string {
  const quote = (cell: string) => '"' + cell.replaceAll('"', '""') + '"';
  return cells.map((cell) => (/[",\r\n]/.test(cell) ? quote(cell) : cell)).join(',') + '\r\n';
}
`;

const EXPORT = `import { csvRow } from '../csv/row.ts';
import type { Trip } from '../trips/trip.ts';

export function exportTrip({ expenses }: Trip): string {
  const rows = expenses.map(({ day, title, paidBy }) => [day, title, paidBy]);
  return [['Day', 'Title', 'Paid by'], ...rows].map(csvRow).join('');
}
`;

export const CSV_EXPORT: MissionStory = {
  id: '01MBK9D4W2E7G5Y1ZP8S3MTB0C',
  slug: 'csv-export-01MBK9D4',
  title: 'CSV export',
  purpose: 'Take a trip into any spreadsheet',
  coordinated: false,
  plannedMinutesAgo: 190,
  documents: {
    'spec.md': `# CSV export

People who claim a trip back from an employer need its expenses in a spreadsheet.

## Requirements

- **FR-001**: Titles with commas, quotes or line breaks survive the export.
- **FR-002**: The export has one row for each expense, and a column for each member's share.
- **FR-003**: The trip's page has a button that downloads the export.
- **FR-004**: An export can be limited to a range of days.
`,
    'plan.md': `# Plan: CSV export

Write RFC 4180 rows in the browser, so that exporting works offline. The range of days was asked
for after the first three work packages were finalized.
`,
  },
  workPackages: [
    {
      id: 'WP01',
      name: 'csv-rows',
      title: 'Write CSV rows',
      goal: 'Turn a list of cells into one line that any spreadsheet reads back the same.',
      dependencies: [],
      requirements: ['FR-001'],
      owns: 'src/csv',
      subtasks: { T001: 'Quote cells that need it', T002: 'End lines with CRLF' },
      planned: AGENTS.gemini,
      steps: [
        { minutesAgo: 176, kind: 'start' },
        {
          minutesAgo: 151,
          kind: 'commit',
          message: 'feat(WP01): write CSV rows',
          files: { 'src/csv/row.ts': ROW },
        },
        { minutesAgo: 149, kind: 'tick', count: 2 },
        { minutesAgo: 148, kind: 'submit', note: 'Follows RFC 4180.' },
        { minutesAgo: 102, kind: 'review', reviewer: AGENTS.codexReviewer },
        { minutesAgo: 94, kind: 'approve', note: 'Quotes and line breaks round-trip.' },
      ],
    },
    {
      id: 'WP02',
      name: 'export-trip',
      title: "Export a trip's expenses",
      goal: 'Write a heading and a row for each expense, oldest first.',
      dependencies: ['WP01'],
      requirements: ['FR-002'],
      owns: 'src/export',
      subtasks: { T003: 'One row for each expense', T004: "A column for each member's share" },
      planned: AGENTS.claude,
      steps: [
        { minutesAgo: 24, kind: 'start' },
        {
          minutesAgo: 3,
          kind: 'commit',
          message: 'feat(WP02): export expenses',
          files: { 'src/export/export-trip.ts': EXPORT },
        },
        { minutesAgo: 2, kind: 'tick', count: 1 },
      ],
    },
    {
      id: 'WP03',
      name: 'download-button',
      title: 'Download button',
      goal: "Save the export as a file that has the trip's name.",
      dependencies: ['WP02'],
      requirements: ['FR-003'],
      owns: 'src/web/download',
      subtasks: { T005: 'Add the button', T006: 'Name the file after the trip' },
      planned: AGENTS.claudeFrontend,
      steps: [],
    },
    {
      id: 'WP04',
      name: 'day-range',
      title: 'Export a range of days',
      goal: 'Leave out expenses from before the first day or after the last.',
      dependencies: ['WP02'],
      requirements: ['FR-004'],
      owns: 'src/ranges',
      subtasks: { T007: 'Filter by day', T008: 'Refuse a range that ends before it starts' },
      planned: AGENTS.codex,
    },
  ],
};
