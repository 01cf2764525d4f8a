// Small projects in the CLI's formats, built without the code under test.
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ulid } from 'ulid';
import { git, writeFiles } from './folders.ts';

export const MISSION = 'bird-count-01KZ4B7D';
export const FOLDER = `kitty-specs/${MISSION}`;
export const BRANCH = `kitty/mission-${MISSION}`;
export const COORDINATION = `.worktrees/${MISSION}-coord`;

let clock = Date.parse('2026-10-01T09:00:00Z');

const nextTime = () => new Date((clock += 1000)).toISOString().replace('Z', '000+00:00');

export function transition(id, from, to, fields = {}) {
  const row = {
    actor: 'claude',
    at: nextTime(),
    event_id: ulid(),
    execution_mode: 'worktree',
    force: false,
  };
  return `${JSON.stringify({ ...row, mission_slug: MISSION, wp_id: id, from_lane: from, to_lane: to, ...fields })}\n`;
}

export function annotation(id, delta, fields = {}) {
  return `${JSON.stringify({ actor: 'claude', at: nextTime(), event_id: ulid(), kind: 'annotation', wp_id: id, delta, ...fields })}\n`;
}

const MAIN_ROAD = [
  'genesis',
  'planned',
  'claimed',
  'in_progress',
  'for_review',
  'in_review',
  'approved',
  'done',
];

/** The rows that take a work package from nothing to a lane. Codex does the reviewing. */
export function rowsUpTo(id, lane) {
  const aside = MAIN_ROAD.includes(lane) ? [] : [lane];
  const road = [
    ...MAIN_ROAD.slice(0, MAIN_ROAD.indexOf(aside.length > 0 ? 'in_progress' : lane) + 1),
    ...aside,
  ];
  const actorFor = (to) =>
    ({ planned: 'finalize-tasks', in_review: 'codex', approved: 'codex' })[to] ?? 'claude';
  return road
    .slice(1)
    .map((to, at) => transition(id, road[at], to, { actor: actorFor(to) }))
    .join('');
}

export function workPackageFile(id, frontmatter = '') {
  return `---\nwork_package_id: ${id}\ntitle: Survey ${id}\n${frontmatter}---\n\nCount the birds.\n`;
}

/** The files of a project with one mission. `lanes` maps ids to lanes, `frontmatter` to extra YAML. */
export function projectFiles({
  lanes = { WP01: 'planned' },
  frontmatter = {},
  version = '3.2.6',
  meta = {},
} = {}) {
  const ids = Object.keys(lanes);
  const identity = {
    mission_id: '01KZ4B7D9Q2R3S4T5V6W7X8Y9Z',
    mission_slug: MISSION,
    friendly_name: 'Bird count',
  };
  const plan = ids
    .slice(0, 26)
    .map((id, at) => ({ lane_id: `lane-${(at + 10).toString(36)}`, wp_ids: [id] }));
  return {
    '.gitignore': '.worktrees/\n.kittify/workspaces/\n',
    '.kittify/config.yaml': 'agents:\n  available: [claude, codex]\n',
    ...(version && {
      '.kittify/metadata.yaml': `spec_kitty:\n  version: ${version}\n  schema_version: 3\n`,
    }),
    [`${FOLDER}/meta.json`]: JSON.stringify(
      {
        ...identity,
        mission_type: 'software-dev',
        target_branch: 'birds',
        topology: 'lanes',
        ...meta,
      },
      null,
      2,
    ),
    [`${FOLDER}/lanes.json`]: JSON.stringify({ version: 1, mission_branch: BRANCH, lanes: plan }),
    [`${FOLDER}/status.events.jsonl`]: ids.map((id) => rowsUpTo(id, lanes[id])).join(''),
    ...Object.fromEntries(
      ids.map((id) => [`${FOLDER}/tasks/${id}-survey.md`, workPackageFile(id, frontmatter[id])]),
    ),
  };
}

export function commitAll(checkout, message = 'Work') {
  git(checkout, 'add', '--all');
  git(checkout, 'commit', '--quiet', '--allow-empty', '--message', message);
  return git(checkout, 'rev-parse', 'HEAD');
}

/** A project in a git repository on the branch "birds", whose user is "maintainer". */
export function makeProject({
  coordinated = false,
  files = {},
  withGit = true,
  root,
  ...options
} = {}) {
  const meta = {
    ...(coordinated && { topology: 'coord', coordination_branch: BRANCH }),
    ...options.meta,
  };
  const { [`${FOLDER}/status.events.jsonl`]: rows, ...others } = {
    ...projectFiles({ ...options, meta }),
    ...files,
  };
  root = writeFiles({ 'README.md': 'Birds\n' }, root);
  const checkout = coordinated ? join(root, COORDINATION) : root;
  if (withGit) {
    git(root, 'init', '--quiet', '--initial-branch=birds');
    const settings =
      '[user]\nname = maintainer\nemail = maintainer@example.com\n[commit]\ngpgSign = false\n[core]\nautocrlf = false\n';
    appendFileSync(join(root, '.git/config'), settings);
    commitAll(root, 'Begin');
    if (coordinated) git(root, 'worktree', 'add', '--quiet', '-b', BRANCH, checkout);
  }
  writeFiles(others, root);
  if (rows !== undefined) writeFiles({ [`${FOLDER}/status.events.jsonl`]: rows }, checkout);
  if (withGit) for (const each of new Set([root, checkout])) commitAll(each, 'Plan');
  const log = join(checkout, FOLDER, 'status.events.jsonl');
  return {
    root,
    checkout,
    log,
    ref: (workPackage = 'WP01') => ({ project: root, mission: MISSION, workPackage }),
    worktree: (lane = 'a') => join(root, `.worktrees/${MISSION}-lane-${lane}`),
    lock: join(root, `.git/spec-kitty-locks/${MISSION}.status.lock`),
    rows: () => rowsIn(log),
  };
}

export function rowsIn(log) {
  return readFileSync(log, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}
