// Ten agents move work packages with the board open: npm run soak -- [minutes]
// Fails unless memory, watchers and child processes stay flat and the board ends up right.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Frame } from 'playwright-core';
import { snapshotOf } from '../src/core/projects/snapshot.ts';
import { Store } from '../src/workspace/store/store.ts';
import { logOf } from '../test/bench/appends.ts';
import { BenchWindow } from '../test/bench/bench-window.ts';
import { markdownTable, median } from '../test/bench/figures.ts';
import { workPackageId } from '../test/bench/generate-mission.ts';
import { generateProject, LIVE } from '../test/bench/generate.ts';
import { onExit, scratchFolder } from './support/exit.ts';
import { root as checkout } from './support/paths.ts';
import { npm } from './support/programs.ts';

const AGENTS = 10;
const READINGS = 12;
/** The log itself is kept in memory, so each row may add this much. */
const MEGABYTES_PER_ROW = 0.002;
const MEGABYTES_OF_NOISE = 4;

const minutes = Number(process.argv[2] ?? 5);
if (process.platform !== 'linux' || !(minutes > 0 && minutes <= 25)) {
  console.error(
    'The soak test runs on Linux, for up to 25 minutes. For example: npm run soak -- 2',
  );
  process.exit(1);
}

type Reading = Record<'rows' | 'hostMb' | 'pageMb' | 'watchers' | 'children', number>;

const root = generateProject(scratchFolder(), { missions: 30 });
const loggedRows = (): { wp_id: string; to_lane?: string }[] =>
  readFileSync(logOf(root, LIVE.slug), 'utf8')
    .split('\n')
    // What follows the last line break is nothing, or a row that is being written.
    .slice(0, -1)
    .map((row) => JSON.parse(row));

async function runAgent(index: number, endsAt: number): Promise<unknown> {
  const ref = { project: root, mission: LIVE.slug, workPackage: workPackageId(index) };
  const args = [
    join(checkout, 'test/bench/agent.ts'),
    JSON.stringify({ ref, endsAt, seed: index }),
  ];
  const agent = spawn(process.execPath, args, { stdio: 'inherit' });
  onExit(() => agent.kill());
  return (await once(agent, 'exit'))[0];
}

async function takeReading({ host, workbench: { page } }: BenchWindow): Promise<Reading> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('HeapProfiler.collectGarbage');
  const { usedSize } = await devtools.send('Runtime.getHeapUsage');
  await devtools.detach();
  return {
    rows: loggedRows().length,
    hostMb: (await host.retainedBytes()) / 1e6,
    pageMb: usedSize / 1e6,
    ...(await host.heldResources()),
  };
}

/** Compares the last quarter with the second. The first is for warming up. */
function assertFlat(readings: readonly Reading[]): void {
  const quarter = (at: number, key: keyof Reading): number =>
    median(readings.slice((at * READINGS) / 4, ((at + 1) * READINGS) / 4).map((each) => each[key]));
  const growth = (key: keyof Reading): number => quarter(3, key) - quarter(1, key);
  assert.ok(growth('rows') >= AGENTS, 'The agents hardly moved anything.');
  const megabytes = MEGABYTES_OF_NOISE + growth('rows') * MEGABYTES_PER_ROW;
  // A git process may happen to be running at a reading.
  const allowed = { hostMb: megabytes, pageMb: megabytes, watchers: 0, children: 1 };
  for (const [key, most] of Object.entries(allowed)) {
    const grown = growth(key as keyof Reading);
    assert.ok(
      grown <= most,
      `${key} grew by ${grown.toFixed(1)}, and may grow by ${most.toFixed(1)}.`,
    );
  }
}

async function assertCurrent({ host }: BenchWindow, board: Frame): Promise<void> {
  const shown = await board.evaluate<string[]>(
    `[...document.querySelectorAll('[data-lane] [data-work-package]')]
      .map((card) => card.dataset.workPackage + ' ' + card.closest('[data-lane]').dataset.lane)`,
  );
  const logged = new Map(
    loggedRows().flatMap(({ wp_id, to_lane }) => (to_lane ? [[wp_id, to_lane]] : [])),
  );
  assert.deepEqual(shown.toSorted(), [...logged].map((pair) => pair.join(' ')).toSorted());

  const fresh = new Store();
  fresh.open([root], { isTrusted: true });
  await fresh.ready();
  assert.deepEqual(
    (await host.snapshot()).projects.map(({ missions }) => missions),
    fresh.projects.map((project) => snapshotOf(project).missions),
  );
}

npm(['run', '--silent', 'build']);
await BenchWindow.use(async (window) => {
  await window.open(root);
  const { board } = await window.openBoard(LIVE.slug);
  const endsAt = Date.now() + minutes * 60_000;
  const agents = Array.from({ length: AGENTS }, (_, index) => runAgent(index, endsAt));
  const readings: Reading[] = [];
  while (readings.length < READINGS) {
    await setTimeout(Math.max(endsAt - Date.now(), 0) / (READINGS - readings.length));
    readings.push(await takeReading(window));
  }
  const head = ['Rows', 'Host MB', 'Window MB', 'Watchers', 'Child processes'];
  const rows = readings.map((each) =>
    Object.values(each).map((value) => value.toLocaleString('en', { maximumFractionDigits: 1 })),
  );
  console.log(markdownTable([head, ...rows]));

  assert.deepEqual(await Promise.all(agents), Array(AGENTS).fill(0), 'An agent failed.');
  await setTimeout(2000);
  await assertCurrent(window, board);
  assertFlat(readings);
  console.log('\nEverything stayed flat, and the board equals a fresh read.');
});
process.exit();
