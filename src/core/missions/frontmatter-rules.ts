import * as z from 'zod';
import { parseLane } from '../lanes/lane.ts';
import type { Fault } from '../problem.ts';
import type { Frontmatter } from '../text/frontmatter.ts';
import { anything } from '../text/lenient.ts';
import { excerpt } from '../text/wording.ts';
import { lineOfKey } from '../text/yaml.ts';

// What Spec Kitty 3.2 accepts in a work package's frontmatter. We read much more than this.

const TEXT_KEYS = `title work_package_title model agent_profile role assignee shell_pid_created_at
  execution_mode base_branch planning_base_branch merge_target_branch
  branch_strategy created_at authoritative_surface scope task_type priority subtitle description
  estimated_duration phases mission_id mission_slug mission_number feature_slug wp_code status
  activity_log review_status reviewed_by approved_by reviewer_agent reviewer_shell_pid
  review_feedback review_feedback_file`.split(/\s+/);

const text = z.string().nullish();
const textList = z.array(z.string());
const listOrText = z.union([textList, z.string()]).optional();

const acceptedSchema = z.compile(
  z.strictObject({
    ...Object.fromEntries(TEXT_KEYS.map((key) => [key, text])),
    work_package_id: z.string(),
    lane: z
      .string()
      .refine((name) => name.trim() === '' || parseLane(name))
      .nullish(),
    base_commit: z
      .string()
      .regex(/^(?:[0-9a-f]{7,40}|unknown|)$/)
      .nullish(),
    dependencies: listOrText,
    requirement_refs: listOrText,
    tracker_refs: listOrText,
    owned_files: textList.optional(),
    create_intent: textList.optional(),
    tags: textList.optional(),
    subtasks: z.array(z.unknown()).optional(),
    shell_pid: z.union([z.int(), z.string().trim().regex(/^\d*$/)]).nullish(),
    agent: anything,
    phase: anything,
    history: anything,
    reviewer: anything,
  }),
);

const MOST_REPORTED = 20;
const NEEDS_QUOTES = 'must be text. Put it in quotes';
/** The CLI's YAML reads these as dates, where ours reads text. */
const UNQUOTED_TIME = /^(\w+): +\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d:\d\d[\d.:+Z-]*)?$/gm;

/** Why the CLI rejects frontmatter that is valid YAML. Newer releases may know more keys. */
export function cliObjections(
  data: Record<string, unknown>,
  { yaml, firstLine }: Frontmatter,
  knowsEveryKey: boolean,
): Fault[] {
  const times = [...yaml.matchAll(UNQUOTED_TIME)].flatMap(([, key = '']) =>
    TEXT_KEYS.includes(key) ? [key] : [],
  );
  if (times.length === 0 && z.validate(acceptedSchema, data)) return [];
  const issues = acceptedSchema.safeParse(data).error?.issues ?? [];
  const causes = issues.flatMap((issue): [key: string, cause: string][] => {
    if (issue.code === 'unrecognized_keys') {
      return knowsEveryKey
        ? issue.keys.map((key) => [key, 'is not a key that Spec Kitty knows. Rename or remove it'])
        : [];
    }
    const key = String(issue.path[0]);
    return [[key, describe(data[key])]];
  });
  return [...new Map([...causes, ...times.map((key) => [key, NEEDS_QUOTES] as const)])]
    .slice(0, MOST_REPORTED)
    .map(([key, cause]) => ({
      severity: 'warning',
      line: firstLine - 1 + (lineOfKey(yaml, key) ?? 0),
      message: `"${excerpt(key)}" ${cause}: until then, Spec Kitty rejects this file.`,
    }));
}

function describe(value: unknown): string {
  if (value === undefined) return 'is missing. Add it';
  if (value === null) return 'has no value. Give it one, such as [] for an empty list';
  return typeof value === 'number' ? NEEDS_QUOTES : 'has the wrong kind of value. Mend it';
}
