import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { kindOf } from '../../../src/core/review/changes.ts';
import { readChanges } from '../../../src/workspace/review/read-changes.ts';
import { git, writeFiles } from '../../support/folders.ts';
import { BRANCH, FOLDER, makeProject, transition } from '../../support/projects.ts';
import { openStore } from '../../support/stores.ts';

export const BIRDS = 'auk\nbittern\ncrane\ndove\negret\nfinch\ngull\nheron\nibis\njay\n';
export const kinds = ({ files }) => files.map((file) => `${kindOf(file)} ${file.path}`);
export const branchOf = (lane) => `${BRANCH}-lane-${lane}`;

/**
 * A project in which a test plays the agents. `lanes` maps a lane's letter to its work packages.
 * Rows and commits share one clock, which ticks a minute for each unless `tick` says otherwise.
 */
export function laneStory({ lanes, needs = {}, owns = {}, files, stamps = false, tick = 60_000 }) {
  const ids = Object.values(lanes).flat();
  const plan = Object.entries(lanes).map(([lane, wp_ids]) => ({
    lane_id: `lane-${lane}`,
    wp_ids,
    depends_on_lanes: (needs[lane] ?? []).map((other) => `lane-${other}`),
  }));
  const project = makeProject({
    lanes: Object.fromEntries(ids.map((id) => [id, 'planned'])),
    frontmatter: Object.fromEntries(
      ids.map((id) => [id, `owned_files: ${JSON.stringify(owns[id] ?? [])}\n`]),
    ),
    files: {
      ...files,
      [`${FOLDER}/lanes.json`]: JSON.stringify({ mission_branch: BRANCH, lanes: plan }),
    },
  });
  git(project.root, 'branch', BRANCH);
  let clock = Date.parse('2026-12-01T09:00:00Z');
  let rowCount = 0;
  const current = new Map();
  const laneOf = (id) => Object.keys(lanes).find((lane) => lanes[lane].includes(id));
  const inLane = (lane, ...args) => git(project.worktree(lane), ...args);

  const move = (id, ...road) => {
    for (const to of road) {
      const at = new Date((clock += tick))
        .toISOString()
        .replace('Z', `${String(++rowCount).padStart(3, '0')}+00:00`);
      const stamp = stamps && {
        policy_metadata: { lane_head: git(project.root, 'rev-parse', branchOf(laneOf(id))) },
      };
      appendFileSync(
        project.log,
        transition(id, current.get(id) ?? 'planned', to, { at, ...stamp }),
      );
      current.set(id, to);
    }
  };
  const changes = async (id, scope, root = project.root) =>
    readChanges(await openStore(root), { ...project.ref(id), project: root }, scope);

  return {
    ...project,
    inLane,
    move,
    changes,
    /** Makes the lane if need be, merges these lanes into it, and claims the work package. */
    start(id, ...merged) {
      const lane = laneOf(id);
      if (!existsSync(project.worktree(lane))) {
        git(project.root, 'worktree', 'add', '-b', branchOf(lane), project.worktree(lane), BRANCH);
      }
      for (const other of merged) inLane(lane, 'merge', '--no-edit', branchOf(other));
      move(id, 'claimed', 'in_progress');
    },
    /** Commits files, of which those given as null are deleted. */
    commit(lane, contents, message = 'Work', ...options) {
      for (const [path, content] of Object.entries(contents)) {
        if (content === null) rmSync(join(project.worktree(lane), path));
        else writeFiles({ [path]: content }, project.worktree(lane));
      }
      inLane(lane, 'add', '--all');
      const date = new Date((clock += tick)).toISOString();
      execFileSync('git', ['commit', `--date=${date}`, '-m', message, ...options], {
        cwd: project.worktree(lane),
        env: { ...process.env, GIT_COMMITTER_DATE: date },
      });
      return inLane(lane, 'rev-parse', 'HEAD');
    },
    /** The paths, or else why they are not known. */
    async paths(id, scope, root) {
      const { files: changed, unknown } = await changes(id, scope, root);
      return unknown ?? changed.map(({ path }) => path);
    },
    /** The lines that each listed part adds and removes, according to git. */
    async lines(id, scope) {
      return (await changes(id, scope)).files.map(({ before, after }) =>
        git(project.root, 'diff', '--no-color', before.id, after.id).match(/^[+-]\w.*/gm),
      );
    },
  };
}
