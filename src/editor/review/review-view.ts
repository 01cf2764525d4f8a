import * as vscode from 'vscode';
import { legalActions } from '../../core/actions/offers.ts';
import type { FileChange } from '../../core/review/changes.ts';
import { EMPTY_DRAFT, viewedKey } from '../../core/review/draft.ts';
import { counted } from '../../core/text/wording.ts';
import type { Drafts } from '../../workspace/review/drafts.ts';
import type { Needs } from '../services.ts';
import { setContext } from '../support/commands.ts';
import { plain } from '../support/plain-text.ts';
import { workPackageLabel } from '../support/references.ts';
import { throttle, TREE_REFRESH_MS } from '../support/throttle.ts';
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
  const changed = new vscode.EventEmitter<void>();
  let rows: Row[] = [];
  let viewed = new Set<string>();
  const isViewed = (file: FileChange): boolean => viewed.has(viewedKey(file));
  const view = vscode.window.createTreeView<Row>(REVIEW_VIEW, {
    manageCheckboxStateManually: true,
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getChildren: (row) => (row ? row.children : rows),
      getTreeItem: (row) =>
        row.file ? { ...row, checkboxState: isViewed(row.file) ? Checked : Unchecked } : row,
    },
  });

  const redraw = throttle(TREE_REFRESH_MS, () => changed.fire());
  const update = (): void => {
    const review = reviews.current;
    const workPackage = review && store.workPackage(review.ref);
    const draft = review ? drafts.get(review.ref) : EMPTY_DRAFT;
    const drawn = JSON.stringify(rows);
    viewed = new Set(draft.viewed);
    rows = review && workPackage ? reviewRows(review, workPackage, draft.comments) : [];
    // The editor drops a tick that is made during a redraw, so ticks and other agents' moves cause none.
    if (JSON.stringify(rows) !== drawn) redraw.request();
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
        viewed: [...draft.viewed.filter((other) => other !== key), ...(state === Checked ? [key] : [])],
      }));
    }
  };

  return vscode.Disposable.from(
    view,
    changed,
    redraw,
    view.onDidChangeCheckboxState(markViewed),
    reviews.onDidChange(update),
    drafts.onDidChange(update),
  );
}
