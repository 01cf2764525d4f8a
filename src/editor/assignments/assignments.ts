import * as vscode from 'vscode';
import {
  describeAssignment,
  type Details,
  type DetailsSection,
} from '../../core/missions/assignment-details.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import type { Needs } from '../services.ts';
import { inMarkdown } from '../support/plain-text.ts';

/** The one source of what a hover says about a work package, in trees, files and on the board. */
export class Assignments {
  readonly #services: Needs<'store' | 'profiles' | 'marks'>;

  constructor(services: Needs<'store' | 'profiles' | 'marks'>) {
    this.#services = services;
  }

  async details(workPackage: WorkPackage): Promise<Details> {
    const { heading, sections } = describeAssignment(workPackage, Date.now());
    const lines = this.#services.marks.of(workPackage).map(({ detail }) => detail);
    return { heading, sections: lines.length > 0 ? sections.toSpliced(1, 0, { lines }) : sections };
  }

  async hover(workPackage: WorkPackage): Promise<vscode.MarkdownString> {
    return detailsMarkdown(await this.details(workPackage));
  }
}

export function detailsMarkdown({ heading, sections }: Details): vscode.MarkdownString {
  return new vscode.MarkdownString(
    [`**${inMarkdown(heading)}**`, ...sections.flatMap(blocksOf)].join('\n\n'),
  );
}

function blocksOf({ heading, lines = [], table }: DetailsSection): string[] {
  const row = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => `${inMarkdown(cell)}&emsp;`).join(' | ')} |`;
  const columns = table?.columns ?? table?.rows[0]?.map(() => '') ?? [];
  return [
    ...(heading ? ['---', `**${inMarkdown(heading)}**`] : []),
    ...lines.map(inMarkdown),
    ...(table
      ? [[row(columns), `${'|:--'.repeat(columns.length)}|`, ...table.rows.map(row)].join('\n')]
      : []),
  ];
}
