// Writes `contributes` in package.json from each feature's manifest.ts. With --check, only compares.
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isRecord } from '../src/core/text/values.ts';
import type { Contributions } from '../src/editor/contributions.ts';

const root = join(import.meta.dirname, '..');

function merge(left: unknown, right: unknown): unknown {
  if (Array.isArray(left) && Array.isArray(right)) return [...left, ...right];
  if (!isRecord(left) || !isRecord(right)) return right;
  const merged = Object.entries(right).map(([key, value]) => [key, merge(left[key], value)]);
  return { ...left, ...Object.fromEntries(merged) };
}

const features: Contributions[] = await Promise.all(
  globSync('src/editor/*/manifest.ts', { cwd: root })
    .toSorted()
    .map(async (file) => (await import(pathToFileURL(join(root, file)).href)).contributions),
);
const { views = [], settings, ...others } = features.reduce<unknown>(merge, {}) as Contributions;
const contributes = {
  ...others,
  views: {
    kittyBoard: views.toSorted((a, b) => a.order - b.order).map(({ order: _, ...view }) => view),
  },
  configuration: { title: 'Kitty Board', properties: settings },
};

const path = join(root, 'package.json');
const current = readFileSync(path, 'utf8');
const wanted = `${JSON.stringify({ ...JSON.parse(current), contributes }, null, 2)}\n`;
if (!process.argv.includes('--check')) {
  writeFileSync(path, wanted);
} else if (current !== wanted) {
  console.error('package.json is behind the manifest.ts files. Run `npm run manifest`.');
  process.exitCode = 1;
}
