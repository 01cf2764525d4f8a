// What depends on the size of one mission.
import { globSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Frame } from 'playwright-core';
import { shuttle } from './appends.ts';
import { sample, timing, type Measure } from './figures.ts';
import { LONG, WIDE } from './generate.ts';
import { shows, textChanges, until } from './page-clock.ts';
import { cardIn, SETTLE_MS } from './project-measures.ts';

/** The board waits this long before any hover, as the editor does. */
const POINTER_REST_MS = 300;

async function switchingTo(board: Frame, view: 'graph' | 'timeline'): Promise<number[]> {
  return sample(5, async () => {
    const isDrawn = shows(`.${view} [data-key]`);
    const took = await until(board, isDrawn, () => board.click(`[data-view=${view}]`));
    await board.click('[data-view=board]');
    return took;
  });
}

export const MISSION_MEASURES: readonly Measure[] = [
  {
    name: 'board',
    needs: 'large',
    async run(window) {
      const samples = await sample(5, async () => (await window.openBoard(WIDE.slug)).took);
      return [timing('Opening the board on 200 work packages', samples, 500)];
    },
  },
  {
    name: 'hover',
    needs: 'large',
    async run(window) {
      const [file = ''] = globSync(join(window.root, 'kitty-specs', WIDE.slug, 'tasks/WP100-*.md'));
      // The first Markdown file starts the editor's own extension for it, in the same host.
      await window.host.timeHover(file);
      await setTimeout(SETTLE_MS);
      await window.host.longestBlock();

      const { board } = await window.openBoard(WIDE.slug);
      const isShown = shows('[role=tooltip]:not([hidden])');
      await board.evaluate(
        `addEventListener('pointerover', () => (window.enteredAt = Date.now()))`,
      );
      const byPointer = await sample(9, async (turn) => {
        const took = await until(board, isShown, async () => {
          await board.locator('.agent').nth(turn).hover();
          return board.evaluate<number>('enteredAt');
        });
        await window.workbench.page.mouse.move(0, 0);
        await board.getByRole('tooltip').waitFor({ state: 'hidden' });
        return took - POINTER_REST_MS;
      });
      const byKeyboard = await sample(9, async (turn) => {
        const agent = `document.querySelectorAll('.agent')[${turn}]`;
        await board.evaluate(`${agent}.scrollIntoView()`);
        const took = await until(board, isShown, () =>
          board.evaluate<number>(
            `{ const now = Date.now(); ${agent}.focus({ focusVisible: true }); now; }`,
          ),
        );
        await board.evaluate(`${agent}.blur()`);
        return took;
      });
      const inFile = await sample(9, () => window.host.timeHover(file));
      return [
        timing('A hover on a card, once the pointer has rested', byPointer, 20),
        timing('A hover on a card, by keyboard', byKeyboard, 20),
        timing('A hover in a file', inFile, 20),
      ];
    },
  },
  {
    name: 'filter',
    needs: 'large',
    async run(window) {
      const { board } = await window.openBoard(WIDE.slug);
      const { keyboard } = window.workbench.page;
      await board.getByRole('textbox', { name: 'Filter' }).fill('wp');
      // Half of the cards leave, and then come back.
      const samples = await sample(10, async (turn) =>
        until(board, await textChanges(board, 'main'), () =>
          keyboard.press(turn % 2 === 0 ? '1' : 'Backspace'),
        ),
      );
      return [timing('A filter keystroke', samples, 50)];
    },
  },
  {
    name: 'graph',
    needs: 'large',
    async run(window) {
      const { board } = await window.openBoard(WIDE.slug);
      return [timing('Drawing the graph', await switchingTo(board, 'graph'))];
    },
  },
  {
    name: 'timeline',
    needs: 'large',
    async run(window) {
      const { board } = await window.openBoard(WIDE.slug);
      const drawings = await switchingTo(board, 'timeline');
      await board.getByRole('button', { name: 'Replay', exact: true }).click();
      await board.getByRole('slider').focus();
      const steps = await sample(9, async () =>
        until(board, await textChanges(board, 'main'), () =>
          window.workbench.page.keyboard.press('PageDown'),
        ),
      );
      return [timing('Drawing the timeline', drawings), timing('A jump in the replay', steps)];
    },
  },
  {
    name: 'long',
    needs: 'large',
    async run(window) {
      const { board } = await window.openBoard(LONG.slug);
      const move = shuttle(window.root, LONG.slug, 'WP01', ['in_review', 'in_progress']);
      const take = (turn: number): Promise<number> =>
        until(board, cardIn(move(turn).to, 'WP01'), move(turn).append);
      const what = 'An append to 50,000 rows until the card has moved';
      return [timing(what, await sample(10, take, 700))];
    },
  },
];
