import { delimiter, isAbsolute, join, posix, resolve } from 'node:path';
import { META_FILE } from '../../core/missions/meta.ts';
import { homePath, type Mission } from '../../core/missions/mission.ts';
import { builtInSteps, familyOf, SOFTWARE_DEV } from '../../core/next-step/families.ts';
import {
  builtInTemplate,
  parseTemplate,
  parseWorkflow,
  type Template,
} from '../../core/next-step/template.ts';
import type { Fault, Problem, TextFile } from '../../core/problem.ts';
import { TEMPLATE_NAMES, WORKFLOWS_FOLDER } from '../../core/profiles/folders.ts';
import { CONFIG_PATH } from '../../core/projects/settings.ts';
import { asTextList } from '../../core/text/lenient.ts';
import { lineOf } from '../../core/text/lines.ts';
import { isRecord, isSafeSegment } from '../../core/text/values.ts';
import { excerpt } from '../../core/text/wording.ts';
import { parseYamlMapping } from '../../core/text/yaml.ts';
import { findInstalledCli, homeFolder, type Environment } from '../cli/installed-cli.ts';
import type { DiskFiles } from '../files/disk-files.ts';
import { readText } from '../files/files.ts';
import type { OpenFolder } from '../files/live-reads.ts';
import { pathWithin } from '../files/paths.ts';
import { readOrgPacks } from '../profiles/org-packs.ts';

export interface TemplateLookup {
  readonly template?: Template;
  readonly problem?: Problem;
}

export interface Surroundings {
  readonly trusted: boolean;
  readonly env: Environment;
}

/** A folder of templates: `prefix` is "" or ends in "/". */
interface Root {
  readonly files: DiskFiles;
  readonly prefix: string;
}

/** Finds the template that a new run would freeze. Each is looked for once. */
export class TemplateDiscovery {
  readonly #open: OpenFolder;
  readonly #project: DiskFiles;
  readonly #surroundings: Surroundings;
  readonly #found = new Map<string, Promise<TemplateLookup>>();

  constructor(open: OpenFolder, project: string, surroundings: Surroundings) {
    this.#open = open;
    this.#project = open(project);
    this.#surroundings = surroundings;
  }

  async templateFor(mission: Mission): Promise<TemplateLookup> {
    const family = familyOf(mission.meta);
    const { workflowId } = mission.meta;
    const key = JSON.stringify([family, workflowId]);
    const lookup =
      this.#found.get(key) ??
      (workflowId ? Promise.resolve(this.#workflow(workflowId, family)) : this.#discover(family));
    this.#found.set(key, lookup);
    const found = await lookup;
    if (found.template || found.problem) return found;
    const message = workflowId
      ? `The workflow "${excerpt(workflowId)}" is not in ${WORKFLOWS_FOLDER}. Add it, or correct "workflow_id".`
      : `No template has the mission type "${excerpt(family)}". Add one under .kittify/missions, or correct "mission_type".`;
    return { problem: { path: homePath(mission, META_FILE), line: 1, severity: 'error', message } };
  }

  #workflow(id: string, family: string): TemplateLookup {
    const path = `${WORKFLOWS_FOLDER}/${id}.workflow.yaml`;
    const file = isSafeSegment(id) ? readText(this.#project, path) : undefined;
    if (!file) return {};
    const { template, fault } = parseWorkflow(file, family);
    return fault ? { problem: unusable(path, fault) } : { template };
  }

  async #discover(family: string): Promise<TemplateLookup> {
    if (!isSafeSegment(family)) return {};
    const roots = (await this.#folders(family)).flatMap((folder) => this.#root(folder) ?? []);
    let problem: Problem | undefined;
    for (const { files, path } of candidates(roots, family)) {
      const file = readText(files, path);
      if (!file) continue;
      const { template, fault } = parseTemplate(file);
      if (template?.key === family) return { template };
      if (files !== this.#project) continue;
      if (fault) problem ??= unusable(path, fault);
      else if (path.includes(`/${family}/`)) {
        problem ??= unusable(path, wrongKey(file, template, family));
      }
    }
    const template = builtInTemplate(family);
    return template ? { template } : { problem };
  }

  /** In the CLI's order. Our built-in templates stand where its installed ones would. */
  async #folders(family: string): Promise<string[]> {
    const { trusted, env } = this.#surroundings;
    const { root } = this.#project;
    const config = parseYamlMapping(readText(this.#project, CONFIG_PATH)?.text ?? '').data;
    const packs = asTextList(config?.mission_packs)
      .map((path) => resolve(root, path))
      .filter((path) => trusted || pathWithin(root, path) !== undefined);
    const cli = builtInSteps(family)
      ? undefined
      : await findInstalledCli({ project: trusted ? root : undefined, env });
    return [
      ...(env.SPEC_KITTY_MISSION_PATHS ?? '').split(delimiter).filter((path) => isAbsolute(path)),
      join(root, '.kittify/overrides/missions'),
      join(root, '.kittify/missions'),
      ...readOrgPacks(this.#open, root, this.#surroundings).roots,
      ...packs,
      ...(family === SOFTWARE_DEV ? [] : [join(homeFolder(env), '.kittify/missions')]),
      ...(cli?.sitePackages ? [join(cli.sitePackages, 'specify_cli/missions')] : []),
    ];
  }

  #root(folder: string): Root | undefined {
    const inside = pathWithin(this.#project.root, folder);
    if (inside === undefined) return { files: this.#open(folder), prefix: '' };
    return this.#project.isFolder(inside)
      ? { files: this.#project, prefix: inside && `${inside}/` }
      : undefined;
  }
}

function* candidates(
  roots: readonly Root[],
  family: string,
): Generator<{ files: DiskFiles; path: string }> {
  for (const { files, prefix } of roots) {
    for (const folder of [`${family}/`, `missions/${family}/`, '']) {
      yield* TEMPLATE_NAMES.map((name) => ({ files, path: prefix + folder + name }));
    }
  }
  for (const { files, prefix } of roots) {
    const manifest = readText(files, `${prefix}mission-pack.yaml`)?.text;
    const entries = manifest && parseYamlMapping(manifest).data?.missions;
    for (const entry of Array.isArray(entries) ? entries.filter(isRecord) : []) {
      if (entry.key === family && typeof entry.path === 'string') {
        yield { files, path: posix.normalize(prefix + entry.path) };
      }
    }
  }
}

function wrongKey({ text }: TextFile, { key }: Template, family: string): Fault {
  const message = `The template's key is "${excerpt(key)}", but must be "${family}".`;
  return { severity: 'error', line: lineOf(text ?? '', /\bkey:/) ?? 1, message };
}

function unusable(path: string, fault: Fault): Problem {
  return {
    ...fault,
    path,
    message: `${fault.message} No step can be planned until that is mended.`,
  };
}
