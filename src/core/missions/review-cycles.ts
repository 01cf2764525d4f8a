import { dump } from 'js-yaml';
import { TASKS_FOLDER } from './work-package-file.ts';
import type { WorkPackage } from './work-package.ts';

/** The names of one round of review feedback. */
export interface ReviewCycle {
  readonly number: number;
  readonly stem: string;
  /** Both relative to the mission's folder. */
  readonly folder: string;
  readonly path: string;
  /** How the log refers to it. */
  readonly pointer: string;
}

export function reviewCycleOf({ ref, file }: WorkPackage, number: number): ReviewCycle {
  const stem = file?.stem ?? ref.workPackage;
  const name = `review-cycle-${number}.md`;
  const folder = `${TASKS_FOLDER}/${stem}`;
  return {
    number,
    stem,
    folder,
    path: `${folder}/${name}`,
    pointer: `review-cycle://${ref.mission}/${stem}/${name}`,
  };
}

/** The numbers of the review cycles among a folder's entries, lowest first. */
export function cycleNumbers(entries: readonly { readonly name: string }[] = []): number[] {
  return entries
    .flatMap(({ name }) => /^review-cycle-(\d{1,9})\.md$/.exec(name)?.slice(1).map(Number) ?? [])
    .sort((a, b) => a - b);
}

export interface Feedback {
  readonly reviewer: string;
  readonly now: number;
  readonly text: string;
  readonly affectedFiles: readonly { readonly path: string; readonly lineRange?: string }[];
}

export function renderReviewCycle(
  { ref }: WorkPackage,
  number: number,
  feedback: Feedback,
): string {
  const frontmatter = {
    affected_files: feedback.affectedFiles.map(({ path, lineRange }) => ({
      ...(lineRange && { line_range: lineRange }),
      path,
    })),
    cycle_number: number,
    mission_slug: ref.mission,
    reproduction_command: null,
    reviewed_at: new Date(feedback.now).toISOString().replace(/\.\d+/, ''),
    reviewer_agent: feedback.reviewer,
    wp_id: ref.workPackage,
  };
  return `---\n${dump(frontmatter, { lineWidth: -1 })}---\n\n${feedback.text}\n`;
}
