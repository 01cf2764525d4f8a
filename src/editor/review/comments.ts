import { ulid } from 'ulid';
import * as vscode from 'vscode';
import { keyOf, type WorkPackageRef } from '../../core/missions/refs.ts';
import type { LineComment } from '../../core/review/draft.ts';
import { codeBlock, relocate } from '../../core/review/feedback.ts';
import type { Drafts } from '../../workspace/review/drafts.ts';
import { addressOf, type Address } from './documents.ts';
import { COMMENTS } from './manifest.ts';

/** What the editor hands back to a comment's commands. */
export interface ShownComment extends vscode.Comment {
  readonly ref: WorkPackageRef;
  readonly stored: LineComment;
}

interface Shown {
  readonly thread: vscode.CommentThread;
  readonly comment: ShownComment;
}

/** Shows a draft's comments in every open version of their files, and saves what is typed there. */
export class Comments implements vscode.Disposable {
  readonly #drafts: Drafts;
  readonly #controller = vscode.comments.createCommentController(COMMENTS, 'Spec Kitty Review');
  /** By document, then by what a thread shows. */
  readonly #shown = new Map<vscode.TextDocument, Map<string, Shown>>();
  readonly #subscriptions: vscode.Disposable;

  constructor(drafts: Drafts) {
    this.#drafts = drafts;
    this.#controller.options = { placeHolder: 'What must change here?', prompt: 'Add a comment' };
    this.#controller.commentingRangeProvider = {
      provideCommentingRanges: ({ uri, lineCount }) =>
        addressOf(uri) ? [new vscode.Range(0, 0, lineCount - 1, 0)] : [],
    };
    this.#subscriptions = vscode.Disposable.from(
      this.#controller,
      drafts.onDidChange((ref) => this.#showIn(vscode.workspace.textDocuments, ref)),
      vscode.workspace.onDidOpenTextDocument(({ uri }) => {
        if (addressOf(uri)) {
          this.#showIn(
            vscode.workspace.textDocuments.filter((other) => other.uri.path === uri.path),
          );
        }
      }),
      vscode.workspace.onDidCloseTextDocument((document) => {
        for (const { thread } of this.#shown.get(document)?.values() ?? []) thread.dispose();
        this.#shown.delete(document);
      }),
    );
    this.#showIn(vscode.workspace.textDocuments);
  }

  async add({ thread, text }: vscode.CommentReply): Promise<void> {
    const address = addressOf(thread.uri);
    if (!address || !thread.range || text.trim() === '') return;
    const document = await vscode.workspace.openTextDocument(thread.uri);
    const { start, end } = thread.range;
    const lines = document.validateRange(new vscode.Range(start.line, 0, end.line, Infinity));
    const comment: LineComment = {
      id: ulid(),
      path: address.version.path,
      side: address.side,
      blob: address.version.id,
      startLine: start.line + 1,
      endLine: end.line + 1,
      quote: document.getText(lines).replaceAll('\r\n', '\n'),
      text,
    };
    thread.dispose();
    this.#drafts.update(address.ref, ({ comments }) => ({ comments: [...comments, comment] }));
  }

  edit(comment: ShownComment): void {
    this.#setMode(comment, vscode.CommentMode.Editing);
  }

  cancelEdit(comment: ShownComment): void {
    comment.body = comment.stored.text;
    this.#setMode(comment, vscode.CommentMode.Preview);
  }

  save(comment: ShownComment): void {
    const { ref, stored, body } = comment;
    const text = typeof body === 'string' ? body : body.value;
    if (text.trim() === '' || text === stored.text) return this.cancelEdit(comment);
    this.#drafts.update(ref, ({ comments }) => ({
      comments: comments.map((other) => (other.id === stored.id ? { ...other, text } : other)),
    }));
  }

  delete({ ref, stored }: Pick<ShownComment, 'ref' | 'stored'>): void {
    this.#drafts.update(ref, ({ comments }) => ({
      comments: comments.filter(({ id }) => id !== stored.id),
    }));
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }

  #setMode(comment: ShownComment, mode: vscode.CommentMode): void {
    comment.mode = mode;
    comment.contextValue = mode === vscode.CommentMode.Editing ? 'editing' : 'draft';
    for (const shown of this.#shown.values().flatMap((threads) => threads.values())) {
      if (shown.comment === comment) shown.thread.comments = [comment];
    }
  }

  #showIn(documents: readonly vscode.TextDocument[], only?: WorkPackageRef): void {
    const changed = only && this.#drafts.get(only);
    const covered = new Set<string>();
    // The editor holds on to closed versions, whose threads would repeat in its Comments panel.
    for (const document of documents.toReversed()) {
      const address = addressOf(document.uri);
      if (!address || (only && keyOf(only) !== keyOf(address.ref))) continue;
      const { comments, sent } = changed ?? this.#drafts.get(address.ref);
      const stale = this.#shown.get(document) ?? new Map<string, Shown>();
      const shown = new Map<string, Shown>();
      const place = keyOf(address.ref) + address.version.path;
      const isNewest = address.side === 'after' && address.isLatest;
      const isSuperseded = isNewest && covered.has(place);
      if (isNewest) covered.add(place);
      const wanted = isSuperseded
        ? comments.filter(({ blob }) => blob === address.version.id)
        : [...sent, ...comments];
      for (const stored of wanted.filter((one) => belongsIn(address, one))) {
        const isDraft = comments.includes(stored);
        const key = JSON.stringify([stored.id, stored.text, isDraft]);
        shown.set(key, stale.get(key) ?? this.#thread(document, address, stored, isDraft));
        stale.delete(key);
      }
      for (const { thread } of stale.values()) thread.dispose();
      this.#shown.set(document, shown);
    }
  }

  #thread(
    document: vscode.TextDocument,
    { ref, version }: Address,
    stored: LineComment,
    isDraft: boolean,
  ): Shown {
    const found =
      stored.blob === version.id ? stored.startLine : relocate(stored, document.getText());
    const start = (found ?? stored.startLine) - 1;
    const range = new vscode.Range(start, 0, start + stored.endLine - stored.startLine, 0);
    const quotesOldCode = found === undefined && !isDraft;
    const comment: ShownComment = {
      ref,
      stored,
      author: { name: 'You' },
      body: quotesOldCode
        ? new vscode.MarkdownString()
            .appendText(stored.text)
            .appendMarkdown(`\n\n${codeBlock(stored)}`)
        : stored.text,
      label: found === undefined ? 'the code has changed since' : undefined,
      mode: vscode.CommentMode.Preview,
      contextValue: isDraft ? 'draft' : 'sent',
    };
    const thread = this.#controller.createCommentThread(
      document.uri,
      document.validateRange(range),
      [comment],
    );
    thread.label = isDraft ? 'Draft until you request changes' : 'From your last review';
    thread.canReply = false;
    thread.collapsibleState = vscode.CommentThreadCollapsibleState.Expanded;
    return { thread, comment };
  }
}

/** A comment on new code follows its file into later versions. One on old code stays where it was made. */
function belongsIn({ side, version, isLatest }: Address, comment: LineComment): boolean {
  if (comment.path !== version.path || comment.side !== side) return false;
  return comment.blob === version.id || (side === 'after' && isLatest);
}
