import * as vscode from 'vscode';
import { legalActions } from '../../core/actions/offers.ts';
import type { FileChange } from '../../core/review/changes.ts';
import { EMPTY_DRAFT, viewedKey } from '../../core/review/draft.ts';
import { counted } from '../../core/text/wording.ts';
import type { Drafts } from '../../workspace/review/drafts.ts';
import type { Needs } from '../services.ts';
import { setContext } from '../support/commands.ts';
import { LiveTree } from '../support/live-tree.ts';
import { plain } from '../support/plain-text.ts';
import { workPackageLabel } from '../support/references.ts';
import { REVIEW_VIEW } from './manifest.ts';
import { reviewRows, type Row } from './review-items.ts';
import type { Reviews } from './reviews.ts';

const { Checked, Unchecked } = vscode.TreeItemCheckboxState;

/** Draws the open review, and tells menus what can be done with it. */
export function showReviewView(
  { store }: Needs<'store'>,
  reviews: Reviews,
  drafts: Drafts,
): vscode.Disposable {
  let rows: Row[] = [];
  let viewed = new Set<string>();
  const isViewed = (file: FileChange): boolean => viewed.has(viewedKey(file));
  // The editor drops a tick made while its group is redrawn, so a group shows nothing that ticks change.
  const tree = new LiveTree<Row>({
    getChildren: (row) => (row ? (row.children ?? []) : rows),
    getTreeItem: ({ children: _, ...row }) =>
      row.file ? { ...row, checkboxState: isViewed(row.file) ? Checked : Unchecked } : row,
  });
  const view = vscode.window.createTreeView(REVIEW_VIEW, {
    treeDataProvider: tree,
    manageCheckboxStateManually: true,
  });

  const update = (): void => {
    const review = reviews.current;
    const workPackage = review && store.workPackage(review.ref);
    const draft = review ? drafts.get(review.ref) : EMPTY_DRAFT;
    viewed = new Set(draft.viewed);
    rows = review && workPackage ? reviewRows(review, workPackage, draft.comments) : [];
    tree.update();
    if (!review || !workPackage) return setContext('review', '');
    const { ref, caption, changes } = review;
    const round = !caption && reviews.sinceLastReview(ref) && 'repeated';
    setContext('review', ['open', round, ...legalActions(workPackage)].filter(Boolean).join(' '));
    view.description = plain(workPackageLabel(workPackage));
    const { files, unknown, note } = changes;
    const progress = `${files.filter(isViewed).length} of ${counted(files.length, 'file')} viewed.`;
    const sentences = [caption && `Changes ${caption}.`, files.length > 0 && progress, note];
    view.message = plain(unknown ?? sentences.filter(Boolean).join(' '));
  };

  const markViewed = ({ items }: vscode.TreeCheckboxChangeEvent<Row>): void => {
    for (const [{ ref, file }, state] of items) {
      if (!ref || !file) continue;
      const key = viewedKey(file);
      drafts.update(ref, (draft) => ({
        viewed: [
          ...draft.viewed.filter((other) => other !== key),
          ...(state === Checked ? [key] : []),
        ],
      }));
    }
  };

  return vscode.Disposable.from(
    view,
    tree,
    view.onDidChangeCheckboxState(markViewed),
    reviews.onDidChange(update),
    drafts.onDidChange(update),
  );
}
