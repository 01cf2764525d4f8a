import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { NextSteps } from '../../../src/workspace/next-step/next-steps.ts';
import { temporaryFolder, writeFiles } from '../../support/folders.ts';
import { openStore } from '../../support/stores.ts';

export const MISSION = '001-demo';
export const FOLDER = `kitty-specs/${MISSION}`;
export const INDEX = '.kittify/runtime/feature-runs.json';

/** A project on disk with a live store. "<root>" in a file stands for the project's path. */
export async function openProject(
  files,
  { isTrusted = true, env = {}, root = temporaryFolder() } = {},
) {
  const write = (more) =>
    writeFiles(
      Object.fromEntries(
        Object.entries(more).map(([path, text]) => [path, text.replaceAll('<root>', root)]),
      ),
      root,
    );
  write(files);
  const store = await openStore(root, { isTrusted });
  const nextSteps = new NextSteps(store, { HOME: temporaryFolder(), ...env });
  const ref = { project: root, mission: MISSION };
  const read = (path) => readFileSync(join(root, path), 'utf8');
  const runFolder = () => `.kittify/runtime/runs/${JSON.parse(read(INDEX))[MISSION].run_id}`;
  return {
    root,
    ref,
    store,
    nextSteps,
    write,
    read,
    runFolder,
    ask: () => nextSteps.decision(ref),
    change: (command) =>
      nextSteps.change(ref, { actor: { id: 'claude', type: 'human' }, ...command }),
    state: () =>
      existsSync(join(root, INDEX)) ? JSON.parse(read(`${runFolder()}/state.json`)) : null,
    events: () => rowsOf(read(`${runFolder()}/run.events.jsonl`)),
  };
}

export const rowsOf = (text) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

/** Every file below a folder with its text, to show that nothing was written. */
export function contentsOf(root) {
  return readdirSync(root, { recursive: true, withFileTypes: true })
    .map((entry) => [join(entry.parentPath, entry.name), entry.isFile()])
    .map(([path, isFile]) => [path, isFile && readFileSync(path, 'utf8')]);
}

export const inMission = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${FOLDER}/${path}`, text]));

export const meta = (fields = {}) => inMission({ 'meta.json': JSON.stringify(fields) });

export const workPackage = (id, ...lines) =>
  inMission({
    [`tasks/${id}-part.md`]: ['---', `work_package_id: ${id}`, ...lines, '---', ''].join('\n'),
  });

/** A status log of moves written as "WP01 planned". */
export function log(...moves) {
  const lanes = {};
  const rows = moves.map((move, index) => {
    const [id, lane] = move.split(' ');
    const from = lanes[id] ?? 'genesis';
    lanes[id] = lane;
    return JSON.stringify({
      actor: 'codex',
      at: new Date(Date.UTC(2026, 0, 1, 0, index)).toISOString(),
      event_id: `01J${String(index).padStart(23, '0')}`,
      execution_mode: 'worktree',
      force: true,
      from_lane: from,
      mission_slug: MISSION,
      reason: 'test',
      to_lane: lane,
      wp_id: id,
    });
  });
  return inMission({ 'status.events.jsonl': `${rows.join('\n')}\n` });
}
