// Projects of any size, for benchmarks and for looking at views. One seed gives one project, dated
// back from the moment at which it is made.
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Lane } from '../../src/core/lanes/lane.ts';
import {
  missionFiles,
  ROAD,
  TARGET_BRANCH,
  VERSION,
  type MissionPlan,
} from './generate-mission.ts';
import { Random } from './random.ts';

/** The latest mission of every project. WP01 to WP10 are claimed, and WP11 has changes to review. */
export const LIVE = { slug: 'live-01KB0000', title: 'Live mission', reviewed: 'WP11' };
/** 200 work packages, in every lane. */
export const WIDE = { slug: 'wide-01KB0001', title: 'Wide mission' };
/** A log of 50,000 rows. */
export const LONG = { slug: 'long-01KB0002', title: 'Long mission' };

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

export interface ProjectPlan {
  /** How many in all. */
  readonly missions: number;
  readonly seed?: number;
  readonly wide?: boolean;
  readonly long?: boolean;
}

/** Writes missions into a folder, beside any that it has, and commits it all to a new repository. */
export function generateProject(root: string, plan: ProjectPlan): string {
  const random = new Random(plan.seed ?? 1);
  const now = Date.now();
  const repeat = (count: number, lane: Lane): Lane[] => Array<Lane>(count).fill(lane);
  const underWay = (count: number): Lane[] =>
    Array.from({ length: count }, (_, index) => {
      if (index < count * 0.3) return 'done';
      return index < count * 0.7 ? random.oneOf([...ROAD, 'blocked'] as const) : 'planned';
    });

  const missions: MissionPlan[] = [
    { ...LIVE, lanes: [...repeat(10, 'claimed'), 'for_review', 'planned'], endsAt: now - MINUTE },
  ];
  if (plan.wide) missions.push({ ...WIDE, lanes: underWay(200), endsAt: now - 2 * MINUTE });
  if (plan.long) {
    const lanes = repeat(20, 'in_review');
    missions.push({ ...LONG, lanes, endsAt: now - 3 * MINUTE, rows: 50_000 });
  }
  while (missions.length < plan.missions) {
    const title = random.title(3);
    const size = random.between(2, 10);
    // As in real projects, a quarter are unfinished, and most of those were abandoned.
    const chance = random.next();
    const age = chance < 0.03 ? random.between(1, 10) : random.between(15, 300);
    missions.push({
      slug: `${title.toLowerCase().replaceAll(' ', '-')}-01KA${String(missions.length).padStart(4, '0')}`,
      title,
      lanes: chance < 0.27 ? underWay(size) : repeat(size, 'done'),
      endsAt: now - age * DAY,
    });
  }

  write(root, {
    '.gitignore': '.worktrees/\n',
    '.kittify/metadata.yaml': `spec_kitty:\n  version: ${VERSION}\n  schema_version: 3\n`,
    '.kittify/config.yaml': 'agents:\n  available: [claude, codex, gemini, copilot]\n',
  });
  for (const mission of missions) {
    write(join(root, 'kitty-specs', mission.slug), missionFiles(mission, random));
  }
  commitWithLane(root, random);
  return root;
}

function commitWithLane(root: string, random: Random): void {
  const git = (cwd: string, ...args: string[]): unknown =>
    execFileSync('git', args, { cwd, stdio: 'pipe' });
  git(root, 'init', '--quiet', '--template=', `--initial-branch=${TARGET_BRANCH}`);
  appendFileSync(
    join(root, '.git/config'),
    '[user]\nname = user\nemail = user@example.com\n[commit]\ngpgSign = false\n' +
      '[core]\nautocrlf = false\ncompression = 0\n[gc]\nauto = 0\n[maintenance]\nauto = false\n',
  );
  git(root, 'add', '--all');
  git(root, 'commit', '--quiet', '--message', 'Plan');

  const lane = join(root, '.worktrees', `${LIVE.slug}-lane-k`);
  const source = `src/${LIVE.slug}/${LIVE.reviewed}`;
  git(root, 'branch', `kitty/mission-${LIVE.slug}`);
  git(root, 'worktree', 'add', '--no-checkout', '-b', `kitty/mission-${LIVE.slug}-lane-k`, lane);
  // Lane worktrees are sparse, which also spares a second copy of every mission.
  git(lane, 'sparse-checkout', 'set', 'src');
  git(lane, 'checkout', '--quiet');
  const files = Array.from({ length: 20 }, (_, at) => [`${source}/${at}.txt`, random.prose(4000)]);
  write(lane, Object.fromEntries(files));
  git(lane, 'add', 'src');
  git(lane, 'commit', '--quiet', '--message', `feat(${LIVE.reviewed}): add the parts`);
}

function write(folder: string, files: Record<string, string>): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}
