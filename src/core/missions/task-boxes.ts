import { normalizeId } from './work-package-id.ts';

export const TASKS_FILE = 'tasks.md';

/** A `- [x] T001 Title` line of tasks.md. */
export interface TaskBox {
  readonly id: string;
  readonly title: string;
  readonly done: boolean;
}

const HEADING = /^(#{1,6})[ \t]+(?:\**(?:Work Package[ :]+)?(WP\d+[a-z]?)\b)?/i;
const BOX = /^[ \t]*[-*+][ \t]+\[([ x])\][ \t]+\**(T\d+[a-z]?)\b[*:\s—–-]*(.*)/i;

/** The boxes under each work package's heading. */
export function parseTaskBoxes(text: string): Map<string, TaskBox[]> {
  const sections = new Map<string, TaskBox[]>();
  let section: { level: number; boxes: TaskBox[] } | undefined;
  let inCode = false;
  for (const line of text.split(/\r\n?|\n/)) {
    if (/^[ \t]*```/.test(line)) inCode = !inCode;
    if (inCode) continue;
    const [, hashes, heading] = HEADING.exec(line) ?? [];
    if (hashes && heading) {
      const id = normalizeId(heading);
      section = { level: hashes.length, boxes: sections.get(id) ?? [] };
      sections.set(id, section.boxes);
    } else if (hashes && section && hashes.length <= section.level) {
      section = undefined;
    }
    const [, mark, id, title = ''] = BOX.exec(line) ?? [];
    if (id) {
      section?.boxes.push({
        id,
        title: title.replace(/\(WP\d+\)\s*$/, '').trim(),
        done: mark !== ' ',
      });
    }
  }
  return sections;
}
