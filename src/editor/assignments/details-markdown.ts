import * as vscode from 'vscode';
import type { Details, DetailsSection } from '../../core/missions/assignment-details.ts';
import { inMarkdown } from '../support/plain-text.ts';

export function detailsMarkdown({ heading, sections }: Details): vscode.MarkdownString {
  return new vscode.MarkdownString(
    [`**${inMarkdown(heading)}**`, ...sections.flatMap(blocksOf)].join('\n\n'),
  );
}

function blocksOf({ heading, lines = [], table }: DetailsSection): string[] {
  return [
    ...(heading ? ['---', `**${inMarkdown(heading)}**`] : []),
    ...lines.map(inMarkdown),
    ...(table ? [table.columns ? grid(table.columns, table.rows) : labelled(table.rows)] : []),
  ];
}

type Rows = NonNullable<DetailsSection['table']>['rows'];

function grid(columns: readonly string[], rows: Rows): string {
  const row = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => `${inMarkdown(cell)}&emsp;`).join(' | ')} |`;
  return [row(columns), `${'|:--'.repeat(columns.length)}|`, ...rows.map(row)].join('\n');
}

/** A Markdown table would need a heading row, and would centre each label beside text that wraps. */
function labelled(rows: Rows): string {
  return rows
    .map(
      ([label = '', ...values]) => `**${inMarkdown(label)}**&ensp;${inMarkdown(values.join(' '))}`,
    )
    .join('  \n');
}
