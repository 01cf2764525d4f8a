import { dump } from 'js-yaml';
import { META_FILE } from '../../core/missions/meta.ts';
import { jsonDocument } from '../../core/text/sorted-json.ts';
import { timestamp } from '../../core/text/time.ts';
import {
  laneId,
  MISSION_TYPE,
  missionBranch,
  missionFolder,
  stem,
  TARGET_BRANCH,
  type Clock,
  type FileSet,
  type MissionStory,
  type WorkPackageStory,
} from './story.ts';

/** Puts files into a mission's folder. */
export function inMission(mission: MissionStory, files: FileSet): FileSet {
  const entries = Object.entries(files);
  return Object.fromEntries(
    entries.map(([path, text]) => [`${missionFolder(mission)}/${path}`, text]),
  );
}

export function planningFiles(mission: MissionStory, clock: Clock): FileSet {
  const sections = mission.workPackages.map(tasksSection);
  const prompts = mission.workPackages.map((wp) => [`tasks/${stem(wp)}.md`, prompt(wp)] as const);
  return inMission(mission, {
    ...mission.documents,
    ...Object.fromEntries(prompts),
    'tasks.md': [`# Work packages: ${mission.title}\n`, ...sections].join('\n'),
    [META_FILE]: jsonDocument(meta(mission, clock)),
  });
}

export function meta(mission: MissionStory, clock: Clock): Record<string, unknown> {
  return {
    mission_id: mission.id,
    mission_slug: mission.slug,
    slug: mission.slug,
    mission_number: null,
    mission_type: MISSION_TYPE,
    friendly_name: mission.title,
    purpose_tldr: mission.purpose,
    created_at: timestamp(clock(mission.plannedMinutesAgo + 45)),
    target_branch: TARGET_BRANCH,
    topology: mission.coordinated ? 'coord' : 'lanes',
    coordination_branch: mission.coordinated ? missionBranch(mission) : undefined,
    vcs: 'git',
  };
}

export function lanesJson(mission: MissionStory, planningCommit: string, clock: Clock): string {
  const depth = (id: string): number => {
    const dependencies = mission.workPackages.find((wp) => wp.id === id)?.dependencies ?? [];
    return Math.max(-1, ...dependencies.map(depth)) + 1;
  };
  const finalized = mission.workPackages.filter(({ steps }) => steps);
  return jsonDocument({
    version: 1,
    mission_id: mission.id,
    mission_slug: mission.slug,
    mission_branch: missionBranch(mission),
    target_branch: TARGET_BRANCH,
    planning_commit_sha: planningCommit,
    computed_at: timestamp(clock(mission.plannedMinutesAgo)),
    computed_from: 'dependency_graph+ownership',
    lanes: finalized.map(({ id, owns, dependencies }) => ({
      lane_id: laneId(id),
      wp_ids: [id],
      write_scope: [`${owns}/**`],
      predicted_surfaces: [],
      depends_on_lanes: dependencies.map(laneId),
      parallel_group: depth(id),
    })),
  });
}

export function reviewCycle(
  mission: MissionStory,
  workPackage: WorkPackageStory,
  review: { reviewer: string; time: number; file: string; lines: string; feedback: string },
): string {
  const fields = {
    affected_files: [{ path: review.file, line_range: review.lines }],
    cycle_number: 1,
    mission_slug: mission.slug,
    reviewed_at: `${timestamp(review.time).slice(0, 19)}Z`,
    reviewer_agent: review.reviewer,
    wp_id: workPackage.id,
  };
  return withFrontmatter(fields, review.feedback);
}

function tasksSection({
  id,
  title,
  dependencies,
  requirements,
  subtasks,
}: WorkPackageStory): string {
  const boxes = Object.entries(subtasks).map(([task, text]) => `- [ ] ${task} ${text} (${id})\n`);
  return `## ${id}: ${title}

**Dependencies**: ${dependencies.join(', ') || 'None'}
**Requirement Refs**: ${requirements.join(', ')}

${boxes.join('')}`;
}

function prompt(workPackage: WorkPackageStory): string {
  const { id, title, goal, requirements, owns, subtasks, planned } = workPackage;
  const fields = {
    work_package_id: id,
    title,
    dependencies: workPackage.dependencies,
    requirement_refs: requirements,
    planning_base_branch: TARGET_BRANCH,
    merge_target_branch: TARGET_BRANCH,
    subtasks: Object.keys(subtasks),
    agent: planned.tool,
    model: planned.model,
    agent_profile: planned.profile,
    role: 'implementer',
    execution_mode: 'code_change',
    authoritative_surface: `${owns}/`,
    owned_files: [`${owns}/**`],
  };
  const list = Object.entries(subtasks).map(([task, text]) => `- ${task}: ${text}\n`);
  return withFrontmatter(
    fields,
    `# ${id}: ${title}

${goal}

## Subtasks

${list.join('')}
## Done when

- The tests pass, and show that ${requirements.join(' and ')} of [the specification](../spec.md) ${requirements.length > 1 ? 'hold' : 'holds'}.
- Nothing outside \`${owns}/\` has changed.
`,
  );
}

function withFrontmatter(fields: object, body: string): string {
  return `---\n${dump(fields)}---\n\n${body}`;
}
