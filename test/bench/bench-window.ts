import { once } from 'node:events';
import { createServer, type Server } from 'node:net';
import { join } from 'node:path';
import type { BirpcReturn } from 'birpc';
import type { Frame } from 'playwright-core';
import { scratchFolder } from '../../scripts/support/exit.ts';
import { runInHost } from '../support/editor/run-in-host.ts';
import type { Workbench } from '../support/editor/workbench.ts';
import { connect } from './channel.ts';
import type { Host } from './host.ts';
import { noted, ON_EVERY_PAGE } from './page-clock.ts';

/** A real editor window on one folder, with a line to its extension host. */
export class BenchWindow {
  readonly workbench: Workbench;
  readonly #server: Server;
  host: BirpcReturn<Host, object>;
  root = '';

  /** Starts an editor on an empty folder, for as long as `work` takes. */
  static async use(work: (window: BenchWindow) => Promise<void>): Promise<void> {
    const socket = join(scratchFolder(), 'bench.sock');
    const server = createServer().listen(socket).unref();
    const firstHost = nextHost(server);
    await runInHost({
      entry: 'test/bench/host.ts',
      path: scratchFolder(),
      env: { KITTY_BOARD_BENCH_SOCKET: socket },
      async alongside(workbench) {
        // The editor's git extension shares the host, and its work would count as ours.
        workbench.configure({ 'git.enabled': false });
        await workbench.page.addInitScript(ON_EVERY_PAGE);
        const window = new BenchWindow(workbench, server, await firstHost);
        await work(window);
        await window.host.finish.asEvent();
      },
    });
  }

  private constructor(workbench: Workbench, server: Server, host: BenchWindow['host']) {
    this.workbench = workbench;
    this.#server = server;
    this.host = host;
  }

  get page(): Frame {
    return this.workbench.page.mainFrame();
  }

  /** Opens a folder with a new extension host, and waits until all of it is read. */
  async open(root: string): Promise<void> {
    const address = new URL(this.page.url());
    address.searchParams.set('folder', root);
    const load = async (): Promise<void> => {
      [this.host] = await Promise.all([nextHost(this.#server), this.page.goto(address.href)]);
      await this.host.ready();
    };
    // The editor may give up on a host, or replace it, while a window starts.
    await load().catch(load);
    this.root = root;
  }

  async closeEditors(): Promise<void> {
    await this.host.time('workbench.action.closeAllEditors');
    await this.page.locator('iframe.webview').waitFor({ state: 'detached' });
  }

  /** Opens a new board, and says how many milliseconds its first cards took. */
  async openBoard(mission: string): Promise<{ board: Frame; took: number }> {
    await this.closeEditors();
    const startedAt = await this.host.start('kittyBoard.openBoard', {
      project: this.root,
      mission,
    });
    const card = await this.workbench
      .webview()
      .locator('[data-work-package]')
      .first()
      .elementHandle();
    const board = await card?.ownerFrame();
    const outer = board?.parentFrame();
    if (!board || !outer) throw new Error('The board did not open.');
    return { board, took: (await noted(outer, 'firstCardAt')) - startedAt };
  }
}

async function nextHost(server: Server): Promise<BenchWindow['host']> {
  const [socket] = await once(server, 'connection', { signal: AbortSignal.timeout(90_000) });
  return connect<Host>(socket, {});
}
