import * as vscode from 'vscode';
import { legalActions } from '../../core/actions/offers.ts';
import { viewedKey } from '../../core/review/draft.ts';
import type { Drafts } from '../../workspace/review/drafts.ts';
import type { Needs } from '../services.ts';
import { setContext } from '../support/commands.ts';
import { plain } from '../support/plain-text.ts';
import { workPackageLabel } from '../support/references.ts';
import { throttle, TREE_REFRESH_MS } from '../support/throttle.ts';
import { REVIEW_VIEW } from './manifest.ts';
import { reviewRows, type Row } from './review-items.ts';
import type { Reviews } from './reviews.ts';

/** Draws the open review, and tells menus what can be done with it. */
export function showReviewView(
  { store }: Needs<'store'>,
  reviews: Reviews,
  drafts: Drafts,
): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  let rows: Row[] = [];
  const view = vscode.window.createTreeView<Row>(REVIEW_VIEW, {
    manageCheckboxStateManually: true,
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getChildren: (row) => (row ? row.children : rows),
      getTreeItem: (row) => row,
    },
  });

  const redraw = throttle(TREE_REFRESH_MS, () => changed.fire());
  const update = (): void => {
    const review = reviews.current;
    const workPackage = review && store.workPackage(review.ref);
    rows = review && workPackage ? reviewRows(review, workPackage, drafts.get(review.ref)) : [];
    redraw.request();
    if (!review || !workPackage) return setContext('review', '');
    const { ref, caption, changes } = review;
    const scope = caption ? 'narrowed' : reviews.sinceLastReview(ref) && 'repeated';
    setContext('review', ['open', scope, ...legalActions(workPackage)].filter(Boolean).join(' '));
    view.description = plain(workPackageLabel(workPackage));
    view.message = plain(
      changes.unknown ?? [caption && `Changes ${caption}.`, changes.note].filter(Boolean).join(' '),
    );
  };

  const markViewed = ({ items }: vscode.TreeCheckboxChangeEvent<Row>): void => {
    for (const [{ ref, file }, state] of items) {
      if (!ref || !file) continue;
      const key = viewedKey(file);
      drafts.update(ref, ({ viewed }) => ({
        viewed: [
          ...viewed.filter((other) => other !== key),
          ...(state === vscode.TreeItemCheckboxState.Checked ? [key] : []),
        ],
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
