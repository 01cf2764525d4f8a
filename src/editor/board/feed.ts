import * as vscode from 'vscode';
import type { Card } from '../../core/board/card.ts';
import { Patcher, type Advice, type Frame, type Scope } from '../../core/board/frame.ts';
import { makeCard } from '../../core/board/make-card.ts';
import type { PageFunctions } from '../../core/board/protocol.ts';
import type { Mission } from '../../core/missions/mission.ts';
import { keyOf, type MissionRef, type WorkPackageRef } from '../../core/missions/refs.ts';
import { excerpt } from '../../core/text/wording.ts';
import { DiskFiles } from '../../workspace/files/disk-files.ts';
import { findReviewCycles } from '../../workspace/store/find-review-cycles.ts';
import { menuContext } from '../actions/action-commands.ts';
import type { Needs } from '../services.ts';
import { reportFailure } from '../support/commands.ts';
import { readDetails, readDocuments } from './read-details.ts';
import { missionsIn } from './scopes.ts';

type Page = Omit<PageFunctions, 'reveal'>;
type FeedServices = Needs<'store' | 'marks' | 'nextSteps' | 'log'>;

/** Keeps one page up to date, sending only what has changed. */
export class Feed implements vscode.Disposable {
  readonly #services: FeedServices;
  readonly #page: Page;
  readonly #patcher = new Patcher();
  readonly #subscriptions: vscode.Disposable;
  #scope: Scope;
  #cards = new WeakMap<Mission, readonly Card[]>();
  #inspected: WorkPackageRef | undefined;
  #sent = { details: '', documents: '' };
  #reading = 0;

  constructor(services: FeedServices, scope: Scope, page: Page) {
    const { store, marks, nextSteps } = services;
    this.#services = services;
    this.#scope = scope;
    this.#page = page;
    this.#subscriptions = vscode.Disposable.from(
      store.onDidChange((changes) => this.#follow(changes.map(({ ref }) => ref))),
      nextSteps.onDidChange((refs) => this.#follow(refs)),
      marks.onDidChange(() => {
        this.#cards = new WeakMap();
        this.#sendPatch();
      }),
    );
    this.show(scope);
  }

  show(scope: Scope): void {
    this.#scope = scope;
    this.#sendPatch();
    this.#sendReadings();
  }

  /** Names the work package whose details are open, if any. */
  inspect(ref: WorkPackageRef | undefined): void {
    this.#inspected = ref;
    this.#sent.details = '';
    this.#sendReadings();
  }

  dispose(): void {
    this.#reading++;
    this.#subscriptions.dispose();
  }

  /** The mission whose documents are on offer. */
  get #subject(): Mission | undefined {
    const ref = this.#scope === 'unfinished' ? this.#inspected : this.#scope;
    return ref && this.#services.store.mission(ref);
  }

  #follow(changed: readonly MissionRef[]): void {
    this.#sendPatch();
    const subject = this.#subject;
    if (subject && changed.some((ref) => keyOf(ref) === keyOf(subject.ref))) this.#sendReadings();
  }

  #sendPatch(): void {
    const missions = missionsIn(this.#services.store, this.#scope);
    const cards = missions.flatMap((mission) => this.#cardsOf(mission));
    const patch = this.#patcher.patchTo(this.#frameOf(missions), cards);
    if (patch) this.#page.update(patch);
  }

  #cardsOf(mission: Mission): readonly Card[] {
    const cards =
      this.#cards.get(mission) ??
      [...mission.workPackages.values()].map((workPackage) =>
        makeCard(workPackage, mission, {
          marks: this.#services.marks.of(workPackage),
          menu: menuContext(workPackage),
        }),
      );
    this.#cards.set(mission, cards);
    return cards;
  }

  #frameOf(missions: readonly Mission[]): Frame {
    return {
      scope: this.#scope,
      isTrusted: this.#services.store.isTrusted,
      missions: missions.map(({ ref, meta, progress, logPlace }) => ({
        key: keyOf(ref),
        ref,
        title: excerpt(meta.title, 120),
        progress,
        mayBeOutOfDate: logPlace.isStandIn,
      })),
      advice: this.#advice(),
    };
  }

  #advice(): Advice | undefined {
    const decision = this.#scope !== 'unfinished' && this.#services.nextSteps.current(this.#scope);
    if (!decision) return undefined;
    const { kind, step, steps, reason, guardFailures } = decision;
    return { kind, step, steps, reason, guardFailures };
  }

  #sendReadings(): void {
    this.#read(++this.#reading).catch((error: unknown) => reportFailure(this.#services.log, error));
  }

  async #read(reading: number): Promise<void> {
    const mission = this.#subject;
    if (!mission) return this.#sendIfNew('documents', [], this.#page.showDocuments);
    const { store } = this.#services;
    const workPackage = mission.workPackages.get(this.#inspected?.workPackage ?? '');
    const [home, cycles] = await Promise.all([
      store.filesOf(mission),
      workPackage ? findReviewCycles(store, mission, workPackage) : [],
    ]);
    if (reading !== this.#reading) return;
    const documents = readDocuments(mission, home, new DiskFiles(mission.ref.project));
    this.#sendIfNew('documents', documents, this.#page.showDocuments);
    if (!workPackage) return;
    const details = readDetails(workPackage, mission, home, cycles);
    this.#sendIfNew('details', details, this.#page.showDetails);
  }

  #sendIfNew<T>(what: 'details' | 'documents', value: T, send: (value: T) => void): void {
    const text = JSON.stringify(value);
    if (text !== this.#sent[what]) send(value);
    this.#sent[what] = text;
  }
}
