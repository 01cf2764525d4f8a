import * as vscode from 'vscode';
import type { ActionId } from '../../core/actions/action-table.ts';
import type { Mark } from '../../core/missions/marks.ts';
import { hasBegun } from '../../core/review/rounds.ts';
import { Drafts } from '../../workspace/review/drafts.ts';
import { MovedApprovals } from '../../workspace/review/moved-approvals.ts';
import type { Needs } from '../services.ts';
import { registerCommands } from '../support/commands.ts';
import { openFile } from '../support/documents.ts';
import { plain } from '../support/plain-text.ts';
import { resolveWorkPackage } from '../support/references.ts';
import { Comments, type ShownComment } from './comments.ts';
import { ReviewDocuments } from './documents.ts';
import { registerLanding } from './landing.ts';
import { openAndOfferNews } from './offers.ts';
import type { Row } from './review-items.ts';
import { showReviewView } from './review-view.ts';
import { Reviews } from './reviews.ts';
import { Verdicts } from './verdicts.ts';

const MOVED: Mark = {
  icon: 'git-commit',
  label: 'Moved since approval',
  detail: 'Its lane has changes that came after the approval.',
  tone: 'warning',
  command: 'kittyBoard.openNewChanges',
};

export function registerReview(
  services: Needs<'store' | 'context' | 'log' | 'actions' | 'marks'>,
): vscode.Disposable {
  const { store, context, log, actions, marks } = services;
  const drafts = new Drafts(vscode.Uri.joinPath(context.globalStorageUri, 'reviews').fsPath);
  const documents = new ReviewDocuments();
  const reviews = new Reviews(services, drafts, documents);
  const comments = new Comments(drafts);
  const moved = new MovedApprovals(store, (error) => log.warn(String(error)));

  const openChanges = async (argument: unknown): Promise<void> => {
    const workPackage = await resolveWorkPackage(
      store,
      argument,
      'Open Changes',
      (one, { isFinished }) => !isFinished && hasBegun(one),
    );
    if (workPackage) await openAndOfferNews(services, reviews, workPackage.ref);
  };

  const openNewChanges = async (argument: unknown): Promise<void> => {
    const workPackage = await resolveWorkPackage(
      store,
      argument,
      'Open Changes Since My Last Review',
      ({ ref }, { laneTips }) => laneTips.size > 0 && reviews.sinceLastReview(ref) !== undefined,
    );
    if (!workPackage) return;
    const news = reviews.sinceLastReview(workPackage.ref);
    if (news) await reviews.open(news);
    else {
      void vscode.window.showInformationMessage(
        plain(`${workPackage.id} has not been reviewed before.`),
      );
    }
  };

  const openReviewRow = async ({ ref, file, stored, source }: Row): Promise<void> => {
    if (!ref) return;
    if (source) await openFile(ref.project, source.path, source.line);
    const shown =
      file ??
      reviews.current?.changes.files.findLast(
        (one) => stored && one[stored.side]?.path === stored.path,
      );
    if (shown) await documents.showOne(ref, shown, stored?.startLine);
  };

  /** A title button passes no reference, so these stand for a command on the open review. */
  const onOpenReview = (name: ActionId | 'openNewChanges') => (): unknown =>
    vscode.commands.executeCommand(`kittyBoard.${name}`, reviews.current?.ref);

  return vscode.Disposable.from(
    documents,
    reviews,
    comments,
    moved,
    showReviewView(services, reviews, drafts),
    registerLanding(services),
    actions.join(new Verdicts(services, reviews, drafts)),
    marks.register({
      marksOf: (workPackage) => (moved.has(workPackage) ? [MOVED] : []),
      onDidChange: moved.onDidChange,
    }),
    drafts.onDidFail((message) => void vscode.window.showWarningMessage(plain(message))),
    registerCommands(log, {
      openChanges,
      openNewChanges,
      openReviewRow,
      approveOpenReview: onOpenReview('approve'),
      rejectOpenReview: onOpenReview('requestChanges'),
      narrowOpenReview: onOpenReview('openNewChanges'),
      widenOpenReview: () => reviews.current && reviews.open({ ref: reviews.current.ref }),
      closeOpenReview: () => reviews.close(),
      addComment: (reply: vscode.CommentReply) => comments.add(reply),
      editComment: (comment: ShownComment) => comments.edit(comment),
      saveComment: (comment: ShownComment) => comments.save(comment),
      cancelCommentEdit: (comment: ShownComment) => comments.cancelEdit(comment),
      deleteComment: (comment: ShownComment) => comments.delete(comment),
    }),
  );
}
