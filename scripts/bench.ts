// Measures the extension in a real editor, and prints a Markdown table:
// npm run bench -- [folder] [--only refresh,append] [--missions 3,300,3000] [--seed 1]
import { cpSync, existsSync, readdirSync, statSync } from 'node:fs';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { BenchWindow } from '../test/bench/bench-window.ts';
import { amount, markdownTable, type Figure, type Measure } from '../test/bench/figures.ts';
import { generateProject } from '../test/bench/generate.ts';
import { MISSION_MEASURES } from '../test/bench/mission-measures.ts';
import { MEMORY, projectMeasures, REFRESH, SETTLE_MS } from '../test/bench/project-measures.ts';
import { scratchFolder } from './support/exit.ts';
import { vsixPath } from './support/paths.ts';
import { run } from './support/programs.ts';

interface Subject {
  readonly name: string;
  readonly size: number;
  readonly offers: readonly Measure['needs'][];
  readonly make: () => string;
}

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string' },
    missions: { type: 'string', default: '3,300,3000' },
    seed: { type: 'string', default: '1' },
  },
});
const seed = Number(options.seed);
const sizes = options.missions.split(',').map(Number);
// npm runs scripts in the checkout, and keeps the folder that it was called from in INIT_CWD.
const folder = positionals[0] && resolve(process.env.INIT_CWD ?? '', positionals[0]);
const names = [...projectMeasures(true), ...MISSION_MEASURES].map(({ name }) => name);
const only = options.only?.split(',') ?? names;

function refuse(message: string): never {
  console.error(message);
  process.exit(1);
}
if (only.some((name) => !names.includes(name))) refuse(`--only takes any of ${names.join(',')}`);
if (![seed, ...sizes].every(Number.isInteger)) refuse('--missions and --seed take whole numbers.');
if (folder && !existsSync(join(folder, 'kitty-specs'))) refuse(`${folder} has no kitty-specs.`);

function generated(): Subject[] {
  const large = { missions: 3, wide: true, long: true, seed };
  return [
    ...sizes.map((size): Subject => ({
      name: `${size.toLocaleString('en')} missions`,
      size,
      offers: ['any', 'live'],
      make: () => generateProject(scratchFolder(), { missions: size, seed }),
    })),
    {
      name: 'Large missions',
      size: 3,
      offers: ['large'],
      make: () => generateProject(scratchFolder(), large),
    },
  ];
}

/** The folder itself is only read. Whatever writes gets a copy with one mission added. */
function given(root: string): Subject[] {
  const size = readdirSync(join(root, 'kitty-specs')).length;
  const copy = (): string => {
    const to = scratchFolder();
    cpSync(join(root, 'kitty-specs'), join(to, 'kitty-specs'), {
      recursive: true,
      dereference: true,
    });
    return generateProject(to, { missions: 1, seed });
  };
  return [
    { name: basename(root), size, offers: ['any'], make: () => root },
    { name: `${basename(root)} (a copy)`, size, offers: ['live'], make: copy },
  ];
}

const results: { subject: string; figure: Figure }[] = [];
function record(subject: string, figure: Figure): void {
  console.error(`${subject}: ${figure.what}: ${figure.text}`);
  results.push({ subject, figure });
}

async function measure(window: BenchWindow, subject: Subject): Promise<void> {
  const measures = [...projectMeasures(subject.size <= 300), ...MISSION_MEASURES].filter(
    ({ name, needs }) => only.includes(name) && subject.offers.includes(needs),
  );
  if (measures.length === 0) return;
  await window.open(subject.make());
  await setTimeout(SETTLE_MS);
  const blocks: { name: string; longest: number }[] = [];
  for (const { name, run: take } of measures) {
    const { host } = window;
    await host.longestBlock();
    try {
      for (const figure of await take(window)) record(subject.name, figure);
    } catch (error) {
      console.error(error);
      process.exitCode = 1;
      record(subject.name, { what: name, value: NaN, text: 'could not be measured' });
    }
    // While a window starts, every other extension loads in the same host.
    if (window.host !== host) await setTimeout(SETTLE_MS);
    else blocks.push({ name, longest: await window.host.longestBlock() });
  }
  const worst = blocks.toSorted((a, b) => b.longest - a.longest).slice(0, 3);
  if (!worst[0]) return;
  const figure = amount('Longest block of the extension host', worst[0].longest, 'ms', 50);
  const where = worst.map(({ name, longest }) => `${name} ${Math.round(longest)}`).join(', ');
  record(subject.name, { ...figure, text: `${figure.text} (${where})` });
}

function recordGrowth(what: string): void {
  const [usual, huge] = ['300 missions', '3,000 missions'].map(
    (name) =>
      results.find(({ subject, figure }) => subject === name && figure.what === what)?.figure,
  );
  if (usual && huge) record('3,000 against 300', amount(what, huge.value / usual.value, '×', 12));
}

const load = loadavg()[0]?.toFixed(1);
run(process.execPath, ['scripts/package.ts'], { stdio: 'pipe' });
await BenchWindow.use(async (window) => {
  await setTimeout(SETTLE_MS);
  for (const subject of folder ? given(folder) : generated()) await measure(window, subject);
});
recordGrowth(REFRESH);
recordGrowth(MEMORY);
record('Any', amount('Size of the .vsix', statSync(vsixPath).size / 1000, 'kB', 1000));

const rows = results.map(({ subject, figure: { what, text, target } }) => [
  subject,
  what,
  text,
  ...(target ? [target.text, target.isMet ? 'met' : '**missed**'] : []),
]);
console.log(`
Times are medians, on ${availableParallelism()} cores of ${cpus()[0]?.model}, with a load of ${load} beforehand.

${markdownTable([['Project', 'What', 'Measured', 'At most', 'Target'], ...rows])}`);
process.exit();
