// The entry that runs beside the extension, and does there what the benchmark asks.
import { createConnection } from 'node:net';
import * as vscode from 'vscode';
import { laneState } from '../../src/core/lanes/lane-states.ts';
import type { KittyBoardApi } from '../../src/editor/api.ts';
import { connect } from './channel.ts';
import {
  BlockMeter,
  heldResources,
  readBare,
  retainedBytes,
  spyOnExtension,
  type Call,
} from './probes.ts';

const EXTENSION = 'kitty-board.kitty-board';

export type Host = ReturnType<typeof offer>;

async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

function offer(api: KittyBoardApi, finish: () => void) {
  const blocks = new BlockMeter();
  let stopSpying = (): Call[] => [];
  return {
    finish,
    ready: () => api.ready(),
    snapshot: () => blocks.excusing(() => api.snapshot()),
    countUnfinished: () =>
      blocks
        .excusing(() => Object.values(api.snapshot().projects[0]?.missions ?? {}))
        .map(({ workPackages }) => Object.values(workPackages))
        .filter((all) => all.length === 0 || all.some(({ lane }) => !laneState(lane).isTerminal))
        .length,
    act: (request: Parameters<KittyBoardApi['act']>[0]) => api.act(request),

    /** The time of one of the editor's own performance marks for the extension. */
    markedAt(moment: 'willLoadExtensionCode' | 'didActivateExtension'): number {
      const marks: { name: string; startTime: number }[] = Reflect.get(
        globalThis,
        'MonacoPerformanceMarks',
      ).getMarks();
      const mark = marks.find(({ name }) => name.endsWith(`${moment}/${EXTENSION}`));
      if (!mark) throw new Error('This editor does not say when it loads an extension.');
      return mark.startTime;
    },

    /** Starts a command without waiting for it, and returns the time at which it did. */
    start(command: string, ...args: unknown[]): number {
      const now = Date.now();
      void vscode.commands.executeCommand(command, ...args);
      return now;
    },
    time: (command: string, ...args: unknown[]) =>
      timed(() => vscode.commands.executeCommand(command, ...args)),
    timeFloor: (root: string) => timed(() => blocks.excusing(() => readBare(root))),
    timeSuggestions: (root: string) =>
      timed(async () => {
        const context = { language: 'python', keywords: ['test'], filePatterns: ['src/**/*.py'] };
        if ((await api.suggestProfiles(root, context)).length === 0) {
          throw new Error('No profile was suggested.');
        }
      }),
    timeNextSteps(project: string): Promise<number> {
      const names = blocks.excusing(() => Object.keys(api.snapshot().projects[0]?.missions ?? {}));
      return timed(() => Promise.all(names.map((mission) => api.nextStep({ project, mission }))));
    },
    /** A hover on the `agent` key of a work package's file. */
    async timeHover(path: string): Promise<number> {
      const document = await vscode.workspace.openTextDocument(path);
      const position = document.positionAt(document.getText().indexOf('\nagent:') + 2);
      return timed(async () => {
        const hovers = await vscode.commands.executeCommand<unknown[]>(
          'vscode.executeHoverProvider',
          document.uri,
          position,
        );
        if (hovers.length === 0) throw new Error('There was no hover.');
      });
    },

    longestBlock: () => blocks.take(),
    retainedBytes: () => blocks.excusing(retainedBytes),
    heldResources,
    startSpying: () => void (stopSpying = blocks.excusing(spyOnExtension)),
    stopSpying: () => blocks.excusing(stopSpying),
  };
}

export async function run(): Promise<void> {
  const api = await vscode.extensions.getExtension<KittyBoardApi>(EXTENSION)?.activate();
  if (!api) throw new Error('The extension is not loaded.');
  const { promise: finished, resolve } = Promise.withResolvers<void>();
  connect(createConnection(process.env.KITTY_BOARD_BENCH_SOCKET ?? ''), offer(api, resolve));
  await finished;
}
