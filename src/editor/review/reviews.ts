import * as vscode from 'vscode';
import { executionLaneOf } from '../../core/missions/execution-lanes.ts';
import { keyOf, type WorkPackageRef } from '../../core/missions/refs.ts';
import type { Changes } from '../../core/review/changes.ts';
import { isApproved, lastVerdict, type Baseline } from '../../core/review/rounds.ts';
import { excerpt } from '../../core/text/wording.ts';
import { readBrief, type Brief } from '../../workspace/review/brief.ts';
import type { Drafts } from '../../workspace/review/drafts.ts';
import { readChanges, type Scope } from '../../workspace/review/read-changes.ts';
import type { Needs } from '../services.ts';
import { reportFailure, setContext } from '../support/commands.ts';
import { plain } from '../support/plain-text.ts';
import { throttle, TREE_REFRESH_MS } from '../support/throttle.ts';
import type { ReviewDocuments } from './documents.ts';
import { REVIEW_VIEW } from './manifest.ts';

const OPEN_REVIEW_KEY = 'review.open';
const WHOLE_LANE = 'Show the Whole Lane';

export interface Subject extends Scope {
  readonly ref: WorkPackageRef;
  /** Which changes these are, when they are not simply all: "since my last review". */
  readonly caption?: string;
}

const LARGE_DIFF = 50;
const HEAD_START_MS = 500;

export interface Review extends Subject {
  readonly changes: Changes;
  readonly brief: Brief;
}

/** The one review that is open, kept up to date with its lane. */
export class Reviews implements vscode.Disposable {
  readonly #services: Needs<'store' | 'context' | 'log'>;
  readonly #drafts: Drafts;
  readonly #documents: ReviewDocuments;
  readonly #changed = new vscode.EventEmitter<void>();
  readonly #subscriptions: vscode.Disposable;
  #subject: Subject | undefined;
  #current: Review | undefined;
  #readings = 0;

  readonly onDidChange = this.#changed.event;

  constructor(
    services: Needs<'store' | 'context' | 'log'>,
    drafts: Drafts,
    documents: ReviewDocuments,
  ) {
    const { store, context, log } = services;
    this.#services = services;
    this.#drafts = drafts;
    this.#documents = documents;
    this.#subject = context.workspaceState.get<Subject>(OPEN_REVIEW_KEY);
    const update = throttle(TREE_REFRESH_MS, () => {
      this.#read().catch((error: unknown) => reportFailure(log, error));
    });
    this.#subscriptions = vscode.Disposable.from(
      this.#changed,
      update,
      store.onDidChange((changes) => {
        const { project, mission } = this.#subject?.ref ?? {};
        if (changes.some(({ ref }) => ref.project === project && ref.mission === mission)) {
          update.request();
        }
      }),
      vscode.window.tabGroups.onDidChangeTabs(() => setContext('showsReview', this.#isInFront())),
      vscode.workspace.onDidSaveTextDocument(({ uri }) => {
        const worktree = this.#worktree();
        if (worktree && uri.path.includes(worktree)) update.request();
      }),
    );
    this.#restoreTab().catch((error: unknown) => reportFailure(log, error));
  }

  get current(): Review | undefined {
    return this.#current;
  }

  /** The work package's changes since the verdict that this person, or else anybody, last gave. */
  sinceLastReview(ref: WorkPackageRef): (Subject & { since: Baseline }) | undefined {
    const workPackage = this.#services.store.workPackage(ref);
    if (!workPackage) return undefined;
    const logged = lastVerdict(workPackage);
    if (isApproved(workPackage)) {
      return logged && { ref, since: logged, caption: 'since its approval' };
    }
    const commit = this.#drafts.get(ref).reviewedCommit;
    if (commit) return { ref, since: { commit }, caption: 'since my last review' };
    return logged && { ref, since: logged, caption: 'since the last review' };
  }

  /** Shows changes in the diff editor and the Review view, and notes the commit that was shown. */
  async open(subject: Subject): Promise<void> {
    const { ref, caption } = subject;
    const closing = this.#closeTab();
    this.#remember(subject);
    const review = await this.#read();
    if (!review) return;
    const { head, files, unknown, note, isEntangled } = review.changes;
    await closing;

    await vscode.commands.executeCommand(`${REVIEW_VIEW}.focus`, { preserveFocus: true });
    // A large diff keeps the window busy for seconds, so the list of files is drawn first.
    if (files.length > LARGE_DIFF) {
      await new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
    }
    if (subject !== this.#subject) return;
    if (!unknown && head) this.#drafts.update(ref, () => ({ seenCommit: head }));
    if (files.length > 0) {
      await this.#documents.showAll(tabTitle(subject), ref, files);
    } else if (unknown) {
      void vscode.window
        .showWarningMessage(plain(unknown), ...(isEntangled ? [WHOLE_LANE] : []))
        .then((chosen) =>
          chosen
            ? this.open({ ref, isWholeLane: true, caption: 'with its whole lane' })
            : undefined,
        )
        .then(undefined, (error: unknown) => reportFailure(this.#services.log, error));
    } else {
      const message = note ?? `${ref.workPackage} has no changes ${caption}.`;
      void vscode.window.showInformationMessage(plain(message));
    }
  }

  /** Closes the open review, or only that of this work package. Its draft stays. */
  async close(ref = this.#subject?.ref): Promise<void> {
    if (!ref || !this.#subject || keyOf(ref) !== keyOf(this.#subject.ref)) return;
    const closing = this.#closeTab();
    this.#remember(undefined);
    await Promise.all([this.#read(), closing]);
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }

  /**
   * After a reload, the editor brings the diff's tab back empty. What was seen stays as it was,
   * because nobody asked to look again.
   */
  async #restoreTab(): Promise<void> {
    const subject = this.#subject;
    if (!subject) return;
    const wasInFront = this.#isInFront();
    await this.#closeTab();
    await this.#services.store.ready();
    const files = subject === this.#subject ? (await this.#read())?.changes.files : undefined;
    if (wasInFront && files?.length) {
      await this.#documents.showAll(tabTitle(subject), subject.ref, files);
    }
  }

  #isInFront(): boolean {
    return vscode.window.tabGroups.all.some(({ activeTab }) => this.#isOwnTab(activeTab));
  }

  #remember(subject: Subject | undefined): void {
    this.#subject = subject;
    void this.#services.context.workspaceState.update(OPEN_REVIEW_KEY, subject);
  }

  /** Undefined when there is nothing to show, or when another subject was chosen meanwhile. */
  async #read(): Promise<Review | undefined> {
    const { store } = this.#services;
    const subject = this.#subject;
    const reading = ++this.#readings;
    const mission = subject && store.mission(subject.ref);
    const workPackage = subject && store.workPackage(subject.ref);
    let review: Review | undefined;
    if (subject && mission && workPackage) {
      const [changes, brief] = await Promise.all([
        readChanges(store, subject.ref, subject),
        readBrief(store, mission, workPackage),
      ]);
      review = { ...subject, changes, brief };
    }
    if (subject !== this.#subject) return undefined;
    // A later reading of the same subject has the last word, but must not keep the view empty.
    if (reading === this.#readings || this.#current?.ref !== subject?.ref) {
      this.#current = review;
      this.#changed.fire();
    }
    return review;
  }

  #worktree(): string | undefined {
    const ref = this.#subject?.ref;
    const plan = ref && this.#services.store.mission(ref)?.lanePlan;
    return executionLaneOf(plan, ref?.workPackage ?? '')?.code?.worktree;
  }

  /** The API gives a multi-file diff's tab nothing to know it by but its label. */
  #isOwnTab(tab: vscode.Tab | undefined): boolean {
    return !!this.#subject && tab?.label.replace(/ \([^(]*\)$/, '') === tabTitle(this.#subject);
  }

  async #closeTab(): Promise<void> {
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    await vscode.window.tabGroups.close(
      tabs.filter((tab) => this.#isOwnTab(tab)),
      true,
    );
  }
}

function tabTitle({ ref, caption }: Subject): string {
  return `${excerpt(ref.workPackage)} changes${caption ? ` ${caption}` : ''}`;
}
