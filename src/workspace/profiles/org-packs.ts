import { join, resolve } from 'node:path';
import { inFile, type Fault, type Problem } from '../../core/problem.ts';
import { CONFIG_PATH } from '../../core/projects/settings.ts';
import { lineAt } from '../../core/text/lines.ts';
import { isRecord } from '../../core/text/values.ts';
import { excerpt } from '../../core/text/wording.ts';
import { parseYamlMapping } from '../../core/text/yaml.ts';
import { homeFolder, type Environment } from '../cli/installed-cli.ts';
import { readText } from '../files/files.ts';
import type { OpenFolder } from '../files/live-reads.ts';
import { pathWithin } from '../files/paths.ts';

export interface OrgPacks {
  /** Absolute paths of the packs that exist, in the order listed. */
  readonly roots: readonly string[];
  readonly problems: readonly Problem[];
}

/** The org packs that a project declares. An untrusted project gets only those inside it. */
export function readOrgPacks(
  open: OpenFolder,
  project: string,
  { trusted, env = process.env }: { readonly trusted: boolean; readonly env?: Environment },
): OrgPacks {
  const files = open(project);
  const text = readText(files, CONFIG_PATH)?.text ?? '';
  const roots: string[] = [];
  const faults: Fault[] = [];
  for (const { path, subdir } of declaredPacks(parseYamlMapping(text).data)) {
    const drop = (severity: Fault['severity'], why: string): void => {
      const line = lineAt(text, text.indexOf(path));
      faults.push({ severity, line, message: `The org pack "${excerpt(path)}" ${why}` });
    };
    const pack = resolve(project, expand(path, env));
    const root = resolve(pack, subdir);
    const inProject = pathWithin(project, root);
    const inPack = pathWithin(pack, root);
    if (inPack === undefined) {
      drop('warning', 'has a subdir outside it and was not read. Name a folder inside the pack.');
    } else if (inProject !== undefined && files.isFolder(inProject)) {
      roots.push(root);
    } else if (!trusted) {
      drop('information', 'is not a folder inside the project. Trust the workspace to read it.');
    } else if (open(pack).list(inPack)) {
      roots.push(root);
    } else {
      drop('warning', 'was not found. Fetch it or correct its path.');
    }
  }
  return { roots, problems: inFile(CONFIG_PATH, faults) };
}

function declaredPacks(config: Record<string, unknown> = {}): { path: string; subdir: string }[] {
  const org = isRecord(config.doctrine) && isRecord(config.doctrine.org) ? config.doctrine.org : {};
  const packs = org.packs ?? (org.local_path ? [org] : config.organisation_packs);
  return (Array.isArray(packs) ? packs : []).filter(isRecord).flatMap((pack) => {
    const path = pack.local_path ?? pack.path;
    const subdir = typeof pack.subdir === 'string' ? pack.subdir : '';
    return typeof path === 'string' && path !== '' ? [{ path, subdir }] : [];
  });
}

function expand(path: string, env: Environment): string {
  const filled = path.replace(/\$\{(\w+)\}/g, (written, name: string) => env[name] ?? written);
  return /^~(?:$|[/\\])/.test(filled) ? join(homeFolder(env), filled.slice(1)) : filled;
}
