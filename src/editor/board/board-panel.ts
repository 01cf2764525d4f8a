import { createBirpc, type BirpcReturn } from 'birpc';
import * as vscode from 'vscode';
import type { Scope } from '../../core/board/frame.ts';
import {
  messageSchema,
  type HostFunctions,
  type PageFunctions,
} from '../../core/board/protocol.ts';
import { keyOf, type WorkPackageRef } from '../../core/missions/refs.ts';
import type { Needs } from '../services.ts';
import { reportFailure } from '../support/commands.ts';
import { cardCalls } from './card-calls.ts';
import { Feed } from './feed.ts';
import { loadPage } from './page-html.ts';
import { defaultScope, pickScope, titleOf } from './scopes.ts';

export type BoardServices = Needs<
  'context' | 'log' | 'store' | 'marks' | 'nextSteps' | 'actions' | 'assignments'
>;

/** The board's editor tab. The editor discards the page of a hidden tab, and its feed ends too. */
export class BoardPanel {
  readonly #services: BoardServices;
  readonly #panel: vscode.WebviewPanel;
  readonly #page: BirpcReturn<PageFunctions, HostFunctions>;
  #scope: Scope | undefined;
  #feed: Feed | undefined;
  #isShown = true;
  /** The card to select as soon as there is a page. */
  #wantedCard: string | undefined;

  constructor(services: BoardServices, panel: vscode.WebviewPanel, scope: Scope | undefined) {
    this.#services = services;
    this.#panel = panel;
    this.#scope = scope;
    this.#page = this.#connect({
      ...cardCalls(services),
      ready: () => this.#startFeed(),
      inspect: ({ ref }) => this.#feed?.inspect(ref),
      chooseScope: async () => this.show(await pickScope(services.store)),
    });
    panel.iconPath = new vscode.ThemeIcon('project');
    panel.onDidChangeViewState(() => this.#setShown(panel.visible));
    panel.onDidDispose(() => this.#setShown(false));
    loadPage(panel.webview, services.context.extensionUri);
  }

  show(scope: Scope | undefined): void {
    this.#panel.reveal();
    if (!scope) return;
    this.#scope = scope;
    this.#feed?.show(scope);
  }

  select(ref: WorkPackageRef): void {
    this.#wantedCard = keyOf(ref);
    this.#revealWantedCard();
  }

  #revealWantedCard(): void {
    if (!this.#feed || !this.#wantedCard) return;
    void this.#page.reveal(this.#wantedCard);
    this.#wantedCard = undefined;
  }

  #connect(functions: HostFunctions): BirpcReturn<PageFunctions, HostFunctions> {
    const { log } = this.#services;
    const { webview } = this.#panel;
    return createBirpc<PageFunctions, HostFunctions>(functions, {
      eventNames: ['update', 'reveal', 'showDetails', 'showDocuments'],
      post: (message) => webview.postMessage(message),
      on: (receive) =>
        webview.onDidReceiveMessage((message: unknown) => {
          const { data } = messageSchema.safeParse(message);
          if (data) receive(data);
          else log.warn('The board sent a message that is not valid. It was ignored.');
        }),
      onFunctionError: (error) => reportFailure(log, error),
    });
  }

  #setShown(isShown: boolean): void {
    this.#isShown = isShown;
    if (!isShown) this.#stopFeed();
  }

  async #startFeed(): Promise<void> {
    const { store } = this.#services;
    const isKnown = typeof this.#scope === 'object' && store.mission(this.#scope);
    if (!isKnown) await store.ready();
    this.#stopFeed();
    if (!this.#isShown) return;
    this.#scope ??= defaultScope(store);
    this.#feed = new Feed(this.#services, this.#scope, {
      update: (patch) => {
        if (patch.frame) this.#panel.title = titleOf(patch.frame);
        void this.#page.update(patch);
      },
      showDetails: (details) => void this.#page.showDetails(details),
      showDocuments: (documents) => void this.#page.showDocuments(documents),
    });
    this.#revealWantedCard();
  }

  #stopFeed(): void {
    this.#feed?.dispose();
    this.#feed = undefined;
  }
}
