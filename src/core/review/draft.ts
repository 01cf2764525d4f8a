import * as z from 'zod';
import type { FileChange } from './changes.ts';

// This form is kept on disk between releases and described in docs/reviewing.md.
// Objects are loose, so that keys which a later release adds are written back.

export const DRAFT_VERSION = 1;

const line = z.int().min(1);

const commentSchema = z.looseObject({
  id: z.string(),
  path: z.string(),
  side: z.enum(['before', 'after']),
  /** The `id` of the version that the lines are counted in. */
  blob: z.string(),
  startLine: line,
  endLine: line,
  quote: z.string(),
  text: z.string(),
});

export const draftSchema = z.looseObject({
  version: z.literal(DRAFT_VERSION),
  summary: z.string().default(''),
  comments: z.array(commentSchema).default([]),
  /** The comments of the last request for changes. */
  sent: z.array(commentSchema).default([]),
  viewed: z.array(z.string()).default([]),
  /** The lane's tip when the changes were last opened. */
  seenCommit: z.string().optional(),
  /** What `seenCommit` was at the last verdict. */
  reviewedCommit: z.string().optional(),
});

export type LineComment = z.output<typeof commentSchema>;

/** A person's notes on one work package. */
export type Draft = z.output<typeof draftSchema>;

export const EMPTY_DRAFT: Draft = draftSchema.parse({ version: DRAFT_VERSION });

/** Names a file's content, so that a viewed mark lapses when the file changes. */
export function viewedKey({ path, after }: FileChange): string {
  return `${after?.id ?? 'deleted'} ${path}`;
}
