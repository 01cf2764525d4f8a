import { ACTIONS } from '../../core/actions/action-table.ts';
import type { ActionResult } from '../../core/actions/request.ts';
import { keyOf, type WorkPackageRef } from '../../core/missions/refs.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import type { LineComment } from '../../core/review/draft.ts';
import { composeFeedback } from '../../core/review/feedback.ts';
import { counted, excerpt } from '../../core/text/wording.ts';
import type { Drafts } from '../../workspace/review/drafts.ts';
import { readChanges } from '../../workspace/review/read-changes.ts';
import type { Participant, Request } from '../actions/participant.ts';
import { askConfirmation } from '../actions/prompts.ts';
import type { Needs } from '../services.ts';
import { reportFailure } from '../support/commands.ts';
import { plain } from '../support/plain-text.ts';
import { askLine } from '../support/questions.ts';
import { offerWhatFollows, openAndOfferNews } from './offers.ts';
import type { Reviews } from './reviews.ts';

type VerdictNeeds = Needs<'store' | 'log'>;

/** Takes part in starting a review, approving and requesting changes, wherever they were begun. */
export class Verdicts implements Participant {
  readonly #services: VerdictNeeds;
  readonly #reviews: Reviews;
  readonly #drafts: Drafts;
  /** The comments in each request under way. Others may be added before it ends. */
  readonly #sending = new Map<string, readonly LineComment[]>();

  constructor(services: VerdictNeeds, reviews: Reviews, drafts: Drafts) {
    this.#services = services;
    this.#reviews = reviews;
    this.#drafts = drafts;
  }

  async prepare(
    request: Request,
    { ref }: WorkPackage,
    batchSize: number,
  ): Promise<Request | undefined> {
    if (request.action === 'approve') return this.#withSeenCommit(request, ref);
    return request.action === 'requestChanges'
      ? this.#withFeedback(request, ref, batchSize)
      : request;
  }

  finished(request: Request, result: ActionResult, batchSize: number): void {
    this.#follow(request, result, batchSize === 1).catch((error: unknown) =>
      reportFailure(this.#services.log, error),
    );
  }

  async #withSeenCommit(request: Request, ref: WorkPackageRef): Promise<Request | undefined> {
    const { seenCommit, comments } = this.#drafts.get(ref);
    const unsent = `${ref.workPackage} has ${counted(comments.length, 'draft comment')}, which an approval does not send.`;
    if (comments.length > 0 && !(await askConfirmation(ACTIONS.approve, [unsent]))) {
      return undefined;
    }
    if (!seenCommit || request.seenCommit) return request;
    const { head, files, unknown } = await readChanges(this.#services.store, ref, {
      since: { commit: seenCommit },
    });
    // Merges of planning files and neighbours' commits move the lane, but leave what was seen as it is.
    return { ...request, seenCommit: files.length > 0 || unknown ? seenCommit : head };
  }

  async #withFeedback(
    request: Request,
    ref: WorkPackageRef,
    batchSize: number,
  ): Promise<Request | undefined> {
    const { comments, summary: saved } = this.#drafts.get(ref);
    this.#sending.set(keyOf(ref), comments);
    // A batch is asked once for its feedback, which must not replace notes on one of its members.
    if (batchSize > 1 && comments.length === 0 && !saved) return request;
    const summary = request.text ?? (await this.#askSummary(ref, comments.length));
    return summary === undefined
      ? undefined
      : { ...request, ...composeFeedback(summary, comments) };
  }

  /** What was typed is kept even if the person backs out. */
  async #askSummary(ref: WorkPackageRef, commentCount: number): Promise<string | undefined> {
    let typed = this.#drafts.get(ref).summary;
    const answer = await askLine({
      title: plain(`Request Changes: ${excerpt(ref.workPackage)}`),
      prompt:
        commentCount > 0
          ? `Sum up if you like. This is saved as a review cycle, with your ${counted(commentCount, 'comment')}.`
          : 'What must change? This is saved as a review cycle.',
      placeHolder: commentCount > 0 ? 'Summary' : 'Feedback',
      value: typed,
      validateInput(value) {
        typed = value;
        return commentCount === 0 && value.trim() === '' ? 'Enter the feedback first.' : undefined;
      },
    });
    this.#drafts.update(ref, () => ({ summary: answer ?? typed }));
    return answer;
  }

  async #follow(request: Request, result: ActionResult, isAlone: boolean): Promise<void> {
    const { store } = this.#services;
    const { action, project, mission, workPackage } = request;
    const ref = { project, mission, workPackage };
    if (action === 'review' && result.ok && isAlone && !request.actor) {
      return openAndOfferNews(this.#services, this.#reviews, ref);
    }
    if (action !== 'approve' && action !== 'requestChanges') return undefined;

    const sent = this.#sending.get(keyOf(ref)) ?? [];
    this.#sending.delete(keyOf(ref));
    if (result.ok) {
      this.#recordVerdict(ref, action === 'requestChanges' ? sent : undefined);
      if (isAlone) offerWhatFollows(store, ref, action);
      return this.#reviews.close(ref);
    }
    if (action === 'requestChanges' && sent.length === 0 && request.text) {
      this.#drafts.update(ref, () => ({ summary: request.text }));
    }
    return request.seenCommit && isAlone ? this.#showWhatIsNew(ref, request.seenCommit) : undefined;
  }

  #recordVerdict(ref: WorkPackageRef, sent: readonly LineComment[] | undefined): void {
    const stamp = this.#services.store.workPackage(ref)?.moves.at(-1)?.laneHead ?? undefined;
    this.#drafts.update(ref, ({ comments, seenCommit }) => ({
      reviewedCommit: seenCommit ?? stamp,
      sent: [...(sent ?? [])],
      ...(sent && {
        summary: '',
        comments: comments.filter(
          ({ id, text }) => !sent.some((one) => one.id === id && one.text === text),
        ),
      }),
    }));
  }

  async #showWhatIsNew(ref: WorkPackageRef, commit: string): Promise<void> {
    const { store } = this.#services;
    const since = { commit };
    const { head, unknown } = await readChanges(store, ref, { since });
    if (head === undefined || head === commit) return;
    await this.#reviews.open(unknown ? { ref } : { ref, since, caption: 'since I last looked' });
  }
}
