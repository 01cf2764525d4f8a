import * as vscode from 'vscode';
import { ACTIONS, type Action, type ActionId } from '../../core/actions/action-table.ts';
import { whyNot } from '../../core/actions/offers.ts';
import { refusal, type ActionResult, type Refusal } from '../../core/actions/request.ts';
import { UNTRUSTED } from '../../core/actions/write-refusals.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import { counted, excerpt } from '../../core/text/wording.ts';
import type { Store } from '../../workspace/store/store.ts';
import type { Writer } from '../../workspace/writing/writer.ts';
import { plain } from '../support/plain-text.ts';
import { Interview } from './interview.ts';
import { withLockProgress } from './lock-progress.ts';
import type { Participant, Preset, Request } from './participant.ts';
import { askConfirmation } from './prompts.ts';
import { showRefusal, showRefusals } from './refusals.ts';

/** The name that the person has chosen for status logs, if any. */
export function chosenName(): string | undefined {
  return vscode.workspace.getConfiguration('kittyBoard').get<string>('actor')?.trim() || undefined;
}

/** Runs actions for a person: asks for what they need, and says why when they are refused. */
export class ActionRunner {
  readonly #store: Store;
  readonly #writer: Writer;
  readonly #useCli: (request: Request) => Promise<void>;
  readonly #participants = new Set<Participant>();
  readonly #interview: Interview;

  constructor(store: Store, writer: Writer, useCli: (request: Request) => Promise<void>) {
    this.#store = store;
    this.#writer = writer;
    this.#useCli = useCli;
    this.#interview = new Interview(store, this.#participants);
  }

  join(participant: Participant): vscode.Disposable {
    this.#participants.add(participant);
    return new vscode.Disposable(() => this.#participants.delete(participant));
  }

  /**
   * Takes the work packages as the person saw them, so one that has moved since is refused.
   * Resolves to a result for each, or to undefined when the person backs out.
   */
  async run(
    id: ActionId,
    workPackages: readonly WorkPackage[],
    preset: Preset = {},
  ): Promise<ActionResult[] | undefined> {
    const action = ACTIONS[id];
    const [first] = workPackages;
    if (!first) return undefined;
    const title = plain(
      `${action.title}: ${workPackages.length > 1 ? counted(workPackages.length, 'work package') : excerpt(first.id)}`,
    );
    const objections = workPackages.map((workPackage) => this.#objection(id, workPackage));
    const isHopeless = objections.every((objection) => objection !== undefined);
    const requests = isHopeless
      ? workPackages.map(({ ref }) => ({ ...ref, action: id }))
      : await this.#interview.ask(id, title, workPackages, preset);
    if (!requests) return undefined;
    const results = isHopeless ? objections : await this.#send(action, title, requests);
    if (results) this.#conclude(action, requests, results);
    return results;
  }

  #objection(id: ActionId, workPackage: WorkPackage): Refusal | undefined {
    const reason = whyNot(id, workPackage);
    // Without a log, nothing is finalized as far as we can tell, and the writer says so better.
    const hasLog = this.#store.mission(workPackage.ref)?.log !== undefined;
    if (!this.#store.isTrusted) return UNTRUSTED;
    return reason && hasLog ? refusal(reason) : undefined;
  }

  async #send(
    action: Action,
    title: string,
    requests: readonly Request[],
  ): Promise<ActionResult[] | undefined> {
    const results = await withLockProgress((options) =>
      this.#writer.actAll(requests, { ...options, person: chosenName() }),
    );
    const questions = results.flatMap((result, at) => {
      const request = requests[at];
      return request && !result.ok && result.needs ? [{ ...result, request, at }] : [];
    });
    if (questions.length === 0) return results;

    const doubts = questions
      .filter(({ needs }) => needs === 'confirmation')
      .map(({ reason }) => reason);
    const asked = questions.map(({ request }) => request);
    const confirmed = async (): Promise<Request[] | undefined> =>
      (await askConfirmation(action, doubts))
        ? asked.map((request) => ({ ...request, confirmed: true }))
        : undefined;
    const again = await (doubts.length > 0
      ? confirmed()
      : this.#interview.withText(
          action,
          title,
          asked.map((request) => ({ ...request, text: undefined })),
        ));
    const answers = again && (await this.#send(action, title, again));
    if (!answers && questions.length === requests.length) {
      this.#interview.keepDrafts(requests, results);
      return undefined;
    }
    return results.map(
      (result, at) => answers?.[questions.findIndex((question) => question.at === at)] ?? result,
    );
  }

  #conclude(action: Action, requests: readonly Request[], results: readonly ActionResult[]): void {
    this.#interview.keepDrafts(requests, results);
    const refused = requests.flatMap((request, at) => {
      const result = results[at];
      if (result) {
        for (const participant of this.#participants) {
          participant.finished?.(request, result, requests.length);
        }
      }
      return result && !result.ok ? [{ ...result, request, id: request.workPackage }] : [];
    });
    const [only] = refused;
    if (!only) return;
    if (requests.length > 1) return showRefusals(action.title, requests.length, refused);
    if (only.isForOlderCli) void this.#useCli(only.request);
    else void showRefusal(only.request.project, only, () => this.#useCli(only.request));
  }
}
