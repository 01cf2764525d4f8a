import { join, posix, relative, resolve, sep } from 'node:path';
import type { Problem } from '../../core/problem.ts';
import { ProfileCatalog } from '../../core/profiles/catalog.ts';
import {
  CHARTER_PACKS_ROOT,
  DIRECTIVE_SUFFIX,
  DOCTRINE_ROOTS,
  PROFILE_SUFFIX,
  projectFolders,
  TEMPLATE_FOLDERS,
  TEMPLATE_NAMES,
  WORKFLOW_SUFFIX,
  WORKFLOWS_FOLDER,
} from '../../core/profiles/folders.ts';
import type { ProfileFolder } from '../../core/profiles/layers.ts';
import { PROFILE_LIMITS } from '../../core/profiles/limits.ts';
import { YamlSource } from '../../core/profiles/yaml-source.ts';
import { CONFIG_PATH } from '../../core/projects/settings.ts';
import { findInstalledCli, type Environment } from '../cli/installed-cli.ts';
import type { DiskFiles } from '../files/disk-files.ts';
import { readText } from '../files/files.ts';
import type { OpenFolder } from '../files/live-reads.ts';
import { pathWithin } from '../files/paths.ts';
import { pauseIfDue } from '../files/pause.ts';
import { readOrgPacks } from './org-packs.ts';

export interface ReadOptions {
  readonly trusted: boolean;
  /** A folder that holds `built-in/`. It wins over SPEC_KITTY_PACKS_ROOT and the installed CLI. */
  readonly packsRoot?: string;
  readonly env?: Environment;
}

const CHARTER_FILE = '.kittify/charter/charter.yaml';
const ACTIVATION_FILE = '.kittify/charter/activation.yaml';

/** A pack's root and its profile folder below site-packages: 3.2.6, earlier 3.2, then 3.1. */
const PACK_LAYOUTS = [
  ['packs/built-in', 'agent_profiles'],
  ['doctrine', 'agent_profiles/built-in'],
  ['doctrine', 'agent_profiles/shipped'],
] as const;

export function doctrineRoot(project: DiskFiles): string {
  return DOCTRINE_ROOTS.find((root) => project.isFolder(root)) ?? DOCTRINE_ROOTS[0];
}

/** Reads every layer of a project's profiles. */
export async function readProfiles(
  open: OpenFolder,
  root: string,
  options: ReadOptions,
): Promise<ProfileCatalog> {
  const problems: Problem[] = [];
  const tree = (folder: string): YamlTree => new YamlTree(open(folder), root, problems);
  const folders: ProfileFolder[] = [];
  const graphs: YamlSource[][] = [];
  const installedDirectives: YamlSource[] = [];
  const directives: YamlSource[] = [];
  const templates: YamlSource[] = [];

  const pack = await findBuiltInPack(open, root, options, problems);
  if (pack) {
    const files = tree(pack.root);
    folders.push({ layer: 'installed', files: await files.below(pack.profiles, PROFILE_SUFFIX) });
    graphs.push(await files.graphs(''));
    installedDirectives.push(...(await files.below('directives', DIRECTIVE_SUFFIX)));
  }
  const orgPacks = readOrgPacks(open, root, options);
  problems.push(...orgPacks.problems);
  for (const org of orgPacks.roots.map(tree)) {
    const files = await org.below('agent_profiles', PROFILE_SUFFIX);
    folders.push({ layer: 'org', isReadByCli: true, files });
    graphs.push(org.file('drg/fragment.yaml'));
    directives.push(...(await org.below('directives', DIRECTIVE_SUFFIX)));
    templates.push(...(await org.templates('missions')));
  }
  const project = tree(root);
  const doctrine = doctrineRoot(open(root));
  for (const { path, ...rules } of projectFolders(doctrine)) {
    folders.push({ layer: 'project', ...rules, files: await project.below(path, PROFILE_SUFFIX) });
  }
  for (const folder of [doctrine, CHARTER_PACKS_ROOT]) {
    graphs.push(await project.graphs(folder));
    for (const name of ['directive', 'directives']) {
      directives.push(...(await project.below(`${folder}/${name}`, DIRECTIVE_SUFFIX)));
    }
  }
  for (const folder of TEMPLATE_FOLDERS) templates.push(...(await project.templates(folder)));
  templates.push(...(await project.below(WORKFLOWS_FOLDER, WORKFLOW_SUFFIX)));

  const config = project.file(CONFIG_PATH);
  const pointer = config[0]?.data?.charter;
  const pointed =
    typeof pointer === 'string' ? pathWithin(root, resolve(root, pointer)) : undefined;
  const charter = project.file(CHARTER_FILE);
  const others = [
    ...(pointed === CHARTER_FILE ? charter : pointed ? project.file(pointed) : []),
    ...project.file(ACTIVATION_FILE),
  ];
  // Faults in config.yaml are reported with the rest of the project's configuration.
  problems.push(...[...new Set([...charter, ...others])].flatMap((file) => file.problems));
  const settings = [...config, ...others];
  await pauseIfDue();
  return new ProfileCatalog({
    folders,
    graphs,
    installedDirectives,
    directives,
    templates,
    settings,
    charter: charter[0],
    problems,
  });
}

async function findBuiltInPack(
  open: OpenFolder,
  project: string,
  { trusted, packsRoot, env = process.env }: ReadOptions,
  problems: Problem[],
): Promise<{ root: string; profiles: string } | undefined> {
  const chosen = packsRoot || env.SPEC_KITTY_PACKS_ROOT;
  if (chosen) {
    const root = resolve(project, chosen, 'built-in');
    if (open(root).isFolder('agent_profiles')) return { root, profiles: 'agent_profiles' };
    const wayOut = packsRoot ? 'the setting' : 'SPEC_KITTY_PACKS_ROOT';
    const message = `The packs folder ${chosen} has no built-in/agent_profiles. Correct ${wayOut}.`;
    problems.push({ severity: 'warning', path: CONFIG_PATH, message });
  }
  const { sitePackages } = await findInstalledCli({ env, project: trusted ? project : undefined });
  if (!sitePackages) return undefined;
  const installed = open(sitePackages);
  const layout = PACK_LAYOUTS.find((folders) => installed.isFolder(folders.join('/')));
  return layout && { root: join(sitePackages, layout[0]), profiles: layout[1] };
}

/** The YAML files of one folder tree, named by their path from the project. */
class YamlTree {
  readonly #files: DiskFiles;
  readonly #prefix: string;
  readonly #problems: Problem[];

  constructor(files: DiskFiles, project: string, problems: Problem[]) {
    this.#files = files;
    this.#prefix = relative(project, files.root).replaceAll(sep, '/');
    this.#problems = problems;
  }

  /** The file, if it exists and is worth parsing. */
  file(path: string, mustMention = ''): YamlSource[] {
    const file = readText(this.#files, path);
    if (!file || file.text?.includes(mustMention) === false) return [];
    return [new YamlSource(posix.join(this.#prefix, path), file)];
  }

  /** Graphs are large, and most say nothing of inheritance. */
  async graphs(folder: string): Promise<YamlSource[]> {
    const paths = (this.#files.list(folder) ?? [])
      .filter(({ name }) => name === 'graph.yaml' || name.endsWith('.graph.yaml'))
      .map(({ name }) => posix.join(folder, name));
    return this.#read(paths, 'specializes_from');
  }

  /** A folder of templates has a subfolder for each type of mission. */
  async templates(folder: string): Promise<YamlSource[]> {
    const types = (this.#files.list(folder) ?? []).filter(({ isFolder }) => isFolder);
    return this.#read(
      types.flatMap(({ name }) => TEMPLATE_NAMES.map((file) => `${folder}/${name}/${file}`)),
    );
  }

  async below(folder: string, suffix: string): Promise<YamlSource[]> {
    const paths: string[] = [];
    const { folderEntries, folderLevels } = PROFILE_LIMITS;
    let entries = 0;
    const walk = (parent: string, level: number): boolean =>
      (this.#files.list(parent) ?? []).every(({ name, isFolder }) => {
        if (++entries > folderEntries || level > folderLevels) return false;
        if (isFolder) return walk(`${parent}/${name}`, level + 1);
        if (name.endsWith(suffix)) paths.push(`${parent}/${name}`);
        return true;
      });
    if (!walk(folder, 1)) {
      const message = `The folder is over the limit of ${folderEntries} entries or ${folderLevels} levels, and the rest was not read. Move other files and links out of it.`;
      this.#problems.push({ severity: 'error', path: posix.join(this.#prefix, folder), message });
    }
    return this.#read(paths);
  }

  async #read(paths: readonly string[], mustMention?: string): Promise<YamlSource[]> {
    const sources: YamlSource[] = [];
    for (const path of paths) {
      sources.push(...this.file(path, mustMention));
      await pauseIfDue();
    }
    return sources;
  }
}
