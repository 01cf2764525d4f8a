// One invented mission. Its files are about as many and as large as those of real projects.
import { dump } from 'js-yaml';
import type { Lane } from '../../src/core/lanes/lane.ts';
import { releaseOf } from '../../src/core/projects/version.ts';
import { LogParser } from '../../src/core/status-log/log-parser.ts';
import { reduce } from '../../src/core/status-log/reducer.ts';
import { LOG_FILE, SNAPSHOT_FILE } from '../../src/core/status-log/rows.ts';
import { renderSnapshot } from '../../src/core/status-log/status-json.ts';
import { jsonDocument } from '../../src/core/text/sorted-json.ts';
import { timestamp } from '../../src/core/text/time.ts';
import type { Random } from './random.ts';

export const VERSION = '3.2.6';
export const TARGET_BRANCH = 'work';
export const ROAD: readonly Lane[] = [
  'planned',
  'claimed',
  'in_progress',
  'for_review',
  'in_review',
  'approved',
  'done',
];

const AGENTS = ['claude', 'codex', 'gemini', 'copilot'];
const PROFILES = ['python-pedro', 'node-norris', 'implementer-ivan'];
const REWORK: readonly Lane[] = ['in_progress', 'for_review', 'in_review'];
const ROW_GAP_MS = 30_000;

export interface MissionPlan {
  readonly slug: string;
  readonly title: string;
  /** Where each work package ends up. */
  readonly lanes: readonly Lane[];
  /** The time of its last row, in milliseconds since the epoch. */
  readonly endsAt: number;
  /** Rounds of rework are added until the log has this many rows. */
  readonly rows?: number;
}

export const workPackageId = (index: number): string => `WP${String(index + 1).padStart(2, '0')}`;

/** The mission's files, by their paths in its folder. */
export function missionFiles(plan: MissionPlan, random: Random): Record<string, string> {
  const { slug, title, lanes, endsAt } = plan;
  const missionId = random.ulid(endsAt);
  const workPackages = lanes.map((lane, index) => ({
    id: workPackageId(index),
    title: random.title(random.between(3, 6)),
    lane,
    agent: random.oneOf(AGENTS),
    profile: random.oneOf(PROFILES),
    subtasks: Array.from(
      { length: 5 },
      (_, at) => `T${String(index * 5 + at + 1).padStart(3, '0')}`,
    ),
    // Work that has begun depends only on work that is approved.
    dependencies: [...new Set([index - random.between(1, 12), index - random.between(1, 3)])]
      .filter((other) => other >= 0 && (lane === 'planned' || lanes[other] === 'done'))
      .map(workPackageId),
  }));

  const rows = workPackages.flatMap((workPackage) => {
    const rounds = plan.rows
      ? Math.ceil(plan.rows / lanes.length / 4)
      : Number(random.next() < 0.2);
    return history(workPackage, rounds, random).map((row) => ({ ...row, wp_id: workPackage.id }));
  });
  const kept = rows.slice(0, plan.rows);
  const startsAt = endsAt - kept.length * ROW_GAP_MS;
  const log = kept
    .map((row, index) => {
      const time = startsAt + (index + 1) * ROW_GAP_MS;
      const identity = 'delta' in row ? {} : { mission_id: missionId, mission_slug: slug };
      return `${JSON.stringify({ at: timestamp(time), event_id: random.ulid(time), ...identity, ...row })}\n`;
    })
    .join('');

  const files: Record<string, string> = {
    'meta.json': jsonDocument({
      mission_id: missionId,
      mission_slug: slug,
      friendly_name: title,
      mission_type: 'software-dev',
      created_at: timestamp(startsAt),
      purpose_tldr: random.title(12),
      purpose_context: random.prose(800),
      target_branch: TARGET_BRANCH,
      topology: 'lanes',
    }),
    'spec.md': `# ${title}\n\n${random.prose(21_000)}\n\n## Requirements\n\n- FR-001 ${random.title(9)}\n`,
    'plan.md': `# Plan\n\n${random.prose(2000)}\n`,
    'tasks.md': workPackages
      .map(({ id, title: name, subtasks }) => {
        const boxes = subtasks.map((task) => `- [ ] ${task} ${random.title(6)}\n`).join('');
        return `## ${id}: ${name}\n\n${boxes}\n${random.prose(1700)}\n`;
      })
      .join('\n'),
    'lanes.json': jsonDocument({
      version: 1,
      mission_branch: `kitty/mission-${slug}`,
      lanes: workPackages.map(({ id }, index) => ({
        lane_id: `lane-${index.toString(26).replace(/./g, (digit) => (parseInt(digit, 26) + 10).toString(36))}`,
        wp_ids: [id],
        write_scope: [`src/${slug}/${id}/**`],
        depends_on_lanes: [],
      })),
    }),
    [LOG_FILE]: log,
    [SNAPSHOT_FILE]: snapshotOf(log),
  };
  for (const { id, title: name, dependencies, subtasks, agent, profile } of workPackages) {
    const frontmatter = dump({
      work_package_id: id,
      title: name,
      dependencies,
      requirement_refs: ['FR-001'],
      planning_base_branch: TARGET_BRANCH,
      merge_target_branch: TARGET_BRANCH,
      branch_strategy: random.title(35),
      subtasks,
      history: [{ at: timestamp(startsAt), actor: 'system', action: random.title(12) }],
      agent,
      agent_profile: profile,
      execution_mode: 'code_change',
      owned_files: ['**', 'index.ts', 'README.md'].map((file) => `src/${slug}/${id}/${file}`),
    });
    files[`tasks/${id}-${name.toLowerCase().replaceAll(' ', '-')}.md`] =
      `---\n${frontmatter}---\n\n# ${id}: ${name}\n\n${random.prose(10_500)}\n`;
  }
  return files;
}

function history(
  workPackage: { lane: Lane; agent: string; profile: string; subtasks: readonly string[] },
  reworkRounds: number,
  random: Random,
): object[] {
  const { lane, agent, profile, subtasks } = workPackage;
  const road =
    lane === 'blocked' ? [...ROAD.slice(0, 3), lane] : ROAD.slice(0, ROAD.indexOf(lane) + 1);
  const rework = Array.from(
    { length: road.includes('in_review') ? reworkRounds : 0 },
    () => REWORK,
  );
  const stops = [...road.slice(0, 5), ...rework.flat(), ...road.slice(5)];
  const note = (delta: object): object => ({ actor: agent, kind: 'annotation', delta });
  return stops.flatMap((to, index) => {
    const from = stops[index - 1] ?? 'genesis';
    const verdict = to === 'approved' ? 'approved' : 'changes_requested';
    const move = {
      actor: [from, to].includes('in_review') ? 'reviewer' : agent,
      evidence: null,
      execution_mode: 'worktree',
      force: false,
      from_lane: from,
      to_lane: to,
      reason: random.prose(400),
      review_ref: null,
      review_result:
        from === 'in_review' ? { reviewer: 'reviewer', verdict, reference: random.words(8) } : null,
    };
    if (to === 'claimed') {
      return [move, note({ agent, agent_profile: profile, role: 'implementer' })];
    }
    if (to !== 'for_review') return [move];
    const ticks = Object.fromEntries(subtasks.map((task) => [task, 'done']));
    return [note({ subtasks: ticks, note: random.prose(800) }), move];
  });
}

function snapshotOf(text: string): string {
  const parser = new LogParser(undefined);
  parser.read(text, { hasBadBytes: false, endsFile: true });
  const { log } = parser;
  const status = reduce(log, releaseOf(VERSION, 3).fold);
  return renderSnapshot({
    status,
    meta: { number: null, type: 'software-dev' },
    generation: 1,
  });
}
