import * as z from 'zod';
import type { Role } from '../lanes/lane.ts';
import { inFile, type Problem, type TextFile } from '../problem.ts';
import { lenientList, lenientText, orAbsent } from '../text/lenient.ts';
import { lineOfKey, parseYamlMapping } from '../text/yaml.ts';
import { releaseOf, type Release } from './version.ts';

export const METADATA_PATH = '.kittify/metadata.yaml';
export const CONFIG_PATH = '.kittify/config.yaml';

/** What `.kittify/` says about a project. */
export interface ProjectSettings {
  readonly release: Release;
  /** The coding agents that the project is set up for. */
  readonly tools: readonly string[];
  readonly preferredTools: Readonly<Record<Role, string | null>>;
  /** When false, transitions are still committed but annotations and review cycles are not. */
  readonly autoCommit: boolean;
  /** Null for the default: main, master and the default branch of origin. */
  readonly protectedBranches: readonly string[] | null;
  readonly reviewStallMinutes: number;
  readonly problems: readonly Problem[];
}

const metadataSchema = z.object({
  spec_kitty: orAbsent(z.object({ version: lenientText, schema_version: lenientText })),
});

const toolsSchema = z.object({
  available: lenientList,
  auto_commit: orAbsent(z.boolean()),
  selection: orAbsent(
    z.object({ preferred_implementer: lenientText, preferred_reviewer: lenientText }),
  ),
});

const configSchema = z.object({
  tools: orAbsent(toolsSchema),
  agents: orAbsent(toolsSchema),
  auto_commit: orAbsent(z.boolean()),
  protection: orAbsent(z.object({ protected_branches: orAbsent(z.array(z.string())) })),
  review: orAbsent(z.object({ stall_threshold_minutes: orAbsent(z.number().positive()) })),
});

export function parseSettings(
  metadataFile: TextFile | undefined,
  configFile: TextFile | undefined,
): ProjectSettings {
  const problems: Problem[] = [];
  const read = (path: string, file: TextFile | undefined): unknown => {
    const { data, fault } = parseYamlMapping(file?.text ?? '');
    problems.push(...inFile(path, file?.faults ?? []));
    if (fault) {
      problems.push({
        ...fault,
        path,
        message: `${fault.message} Spec Kitty cannot use this file until that is mended.`,
      });
    }
    return data ?? {};
  };
  const recorded = metadataSchema.parse(read(METADATA_PATH, metadataFile)).spec_kitty;
  const config = configSchema.parse(read(CONFIG_PATH, configFile));
  const { tools, agents } = config;
  if (tools && agents && String(tools.available) !== String(agents.available)) {
    problems.push({
      path: CONFIG_PATH,
      line: lineOfKey(configFile?.text ?? '', 'tools'),
      severity: 'warning',
      message:
        '"tools" and "agents" list different tools. Kitty Board reads "tools" and Spec Kitty reads "agents". Keep one.',
    });
  }
  const { available = [], selection } = tools ?? agents ?? {};
  const ifAvailable = (tool?: string | null): string | null =>
    tool && available.includes(tool) ? tool : null;
  return {
    release: releaseOf(recorded?.version ?? null, Number(recorded?.schema_version) || null),
    tools: available,
    preferredTools: {
      implementer: ifAvailable(selection?.preferred_implementer),
      reviewer: ifAvailable(selection?.preferred_reviewer),
    },
    autoCommit: agents?.auto_commit ?? tools?.auto_commit ?? config.auto_commit ?? true,
    protectedBranches: config.protection?.protected_branches ?? null,
    reviewStallMinutes: config.review?.stall_threshold_minutes ?? 30,
    problems,
  };
}
