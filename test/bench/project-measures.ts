// What depends on the size of a project.

import { setTimeout } from 'node:timers/promises';
import { scratchFolder } from '../../scripts/support/exit.ts';
import { shuttle } from './appends.ts';
import type { BenchWindow } from './bench-window.ts';
import { amount, median, sample, timing, type Measure } from './figures.ts';
import { LIVE } from './generate.ts';
import { activateLate } from './late-activation.ts';
import { inView, LANES_ROW, noted, shows, textChanges, until } from './page-clock.ts';

export const REFRESH = 'Reading all missions again';
export const MEMORY = 'Memory retained';

/** For the editor's own start-up work to end. */
export const SETTLE_MS = 3000;
const IDLE_MS = 10_000;
const PICKED = '.quick-input-widget:not([style*="display: none"]) .monaco-list-row';

/** `isUsual` is for a project no larger than the 300 missions that some targets are set for. */
export function projectMeasures(isUsual: boolean): Measure[] {
  return [
    {
      name: 'activation',
      needs: 'any',
      async run(window) {
        const loads: number[] = [];
        const samples = await sample(3, async (turn) => {
          if (turn > 0) await window.open(window.root);
          const startedAt = await window.host.markedAt('willLoadExtensionCode');
          loads.push((await window.host.markedAt('didActivateExtension')) - startedAt);
          return (await noted(window.page, 'firstMissionAt')) - startedAt;
        });
        const unfinished = await window.host.countUnfinished();
        return [
          ...(await activateLate(window.root, unfinished)),
          timing('Activation until the sidebar lists missions, as the window starts', samples, 300),
          timing('Of that, loading the code and activate()', loads),
        ];
      },
    },
    {
      name: 'memory',
      needs: 'any',
      async run(window) {
        const { root } = window;
        await window.open(scratchFolder());
        const empty = await steadyBytes(window);
        await window.open(root);
        const megabytes = ((await steadyBytes(window)) - empty) / 1e6;
        return [amount(MEMORY, megabytes, 'MB', isUsual ? 40 : undefined)];
      },
    },
    {
      name: 'refresh',
      needs: 'any',
      async run({ host, root }) {
        const floors: number[] = [];
        const samples = await sample(7, async () => {
          floors.push(await host.timeFloor(root));
          return host.time('kittyBoard.refresh');
        });
        const ratio = median(samples) / median(floors);
        // Under a few dozen missions, starting git costs more than the whole floor.
        const limit = median(floors) > 10 ? 4 : undefined;
        return [
          timing('Floor: a bare loop over the same files', floors),
          timing(REFRESH, samples),
          amount(`${REFRESH}, against the floor`, ratio, '×', limit),
        ];
      },
    },
    {
      name: 'idle',
      needs: 'any',
      async run({ host }) {
        await host.startSpying();
        await host.time('kittyBoard.refresh');
        await setTimeout(2000);
        if ((await host.stopSpying()).length === 0) throw new Error('A refresh went unnoticed.');
        // The spy slows that refresh down, so its blocks are not ours.
        await host.longestBlock();
        await host.startSpying();
        await setTimeout(IDLE_MS);
        const calls = await host.stopSpying();
        const what = `Files, programs and timers used in ${IDLE_MS / 1000} idle seconds`;
        const figure = amount(what, calls.length, 'calls', 0);
        const names = [...new Set(calls.map(({ name }) => name))].join(', ');
        return [{ ...figure, text: names ? `${figure.text} (${names})` : figure.text }];
      },
    },
    {
      name: 'needs',
      needs: 'live',
      async run({ page, root }) {
        const move = shuttle(root, LIVE.slug, 'WP02', ['claimed', 'blocked']);
        const list = inView('Needs You', '.monaco-list-rows');
        const take = async (turn: number): Promise<number> =>
          until(page, await textChanges(page, list), move(turn).append);
        return [timing('An append until Needs You shows it', await sample(6, take, 1000))];
      },
    },
    {
      name: 'tree',
      needs: 'any',
      async run({ page, host }) {
        const child = inView('Lanes', '[aria-level="2"]');
        const fold = async (): Promise<void> => {
          await host.time('workbench.actions.treeView.kittyBoard.lanes.collapseAll');
          await page.locator(child).first().waitFor({ state: 'detached' });
        };
        await fold();
        // The first mission starts unfolded, so the editor has its children already.
        const folded = (await page.locator(LANES_ROW).count()) - 1;
        const samples = await sample(Math.min(folded, 5), async (turn) => {
          const twistie = inView('Lanes', `[data-index="${turn + 1}"] .monaco-tl-twistie`);
          const took = await until(page, shows(child), () => page.click(twistie));
          await fold();
          return took;
        });
        return folded > 0 ? [timing('Unfolding a row of the tree', samples)] : [];
      },
    },
    {
      name: 'goto',
      needs: 'any',
      async run({ page, host, workbench }) {
        const { keyboard } = workbench.page;
        const searches: number[] = [];
        const openings = await sample(5, async () => {
          const open = (): Promise<number> => host.start('kittyBoard.openWorkPackage');
          const took = await until(page, shows(PICKED), open);
          // A letter that nothing holds makes it look at every work package.
          searches.push(await until(page, `!${shows(PICKED)}`, () => keyboard.press('^')));
          await keyboard.press('Escape');
          return took;
        });
        return [
          timing('Opening Go to Work Package', openings),
          timing('A keystroke that searches every work package', searches),
        ];
      },
    },
    {
      name: 'append',
      needs: 'live',
      async run(window) {
        const { host, root } = window;
        const { board } = await window.openBoard(LIVE.slug);
        const move = shuttle(root, LIVE.slug, 'WP01', ['claimed', 'planned']);
        const take = (turn: number): Promise<number> =>
          until(board, cardIn(move(turn).to, 'WP01'), move(turn).append);
        const samples = await sample(20, take);
        await host.startSpying();
        await sample(2, take);
        await host.ready();
        const touched = (await host.stopSpying()).flatMap(
          ({ subject }) => /kitty-specs\/([^/]+)/.exec(subject)?.[1] ?? [],
        );
        if (touched.length === 0) throw new Error('Reading the mission went unnoticed.');
        return [
          timing("Another program's append until the card has moved", samples, 50),
          amount('Missions read for that append', new Set(touched).size, 'mission', 1),
        ];
      },
    },
    {
      name: 'action',
      needs: 'live',
      async run(window) {
        const { host, root } = window;
        const { board } = await window.openBoard(LIVE.slug);
        const ref = { project: root, mission: LIVE.slug, workPackage: 'WP03' };
        const samples = await sample(10, async () => {
          const released = await host.act({ ...ref, action: 'release', text: 'Benchmark' });
          if (!released.ok) throw new Error(released.reason);
          await setTimeout(300);
          return until(board, cardIn('claimed', 'WP03'), () => host.start('kittyBoard.claim', ref));
        });
        return [timing('An action until the card has moved', samples, 100)];
      },
    },
    {
      name: 'changes',
      needs: 'live',
      async run(window) {
        const ref = { project: window.root, mission: LIVE.slug, workPackage: LIVE.reviewed };
        const samples = await sample(5, async () => {
          await window.closeEditors();
          return until(window.page, shows('.multiDiffEntry .view-line'), () =>
            window.host.start('kittyBoard.openChanges', ref),
          );
        });
        await window.closeEditors();
        return [timing('Opening the changes in 20 files', samples)];
      },
    },
    {
      name: 'profiles',
      needs: 'any',
      run: async ({ host, root }) => [
        timing('Suggesting profiles', await sample(9, () => host.timeSuggestions(root), 50)),
      ],
    },
    {
      name: 'next',
      needs: 'any',
      async run({ host, root }) {
        const ask = (): Promise<number> => host.timeNextSteps(root);
        const afresh = async (): Promise<number> =>
          (await host.time('kittyBoard.refresh')) + (await ask());
        return [
          timing('The next step for all missions', await sample(3, ask)),
          timing('The same, with reading everything again', await sample(3, afresh)),
        ];
      },
    },
  ];
}

/** The editor goes on loading its own extensions for a while, so one reading would count those. */
async function steadyBytes({ host }: BenchWindow): Promise<number> {
  const readings: number[] = [];
  while (readings.length < 20) {
    readings.push(await host.retainedBytes());
    const last = readings.slice(-3);
    if (last.length === 3 && Math.max(...last) - Math.min(...last) < 500_000) return median(last);
    await setTimeout(SETTLE_MS);
  }
  throw new Error("The extension host's memory never came to rest.");
}

export function cardIn(lane: string, workPackage: string): string {
  return shows(`[data-lane="${lane}"] [data-work-package="${workPackage}"]`);
}
