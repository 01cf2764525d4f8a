import { stringify } from 'yaml';
import { DiskFiles } from '../../../src/workspace/files/disk-files.ts';
import { readProfiles } from '../../../src/workspace/profiles/read-profiles.ts';
import { temporaryFolder, writeFiles } from '../../support/folders.ts';

export const DESIGN = '.kittify/constitution/agents';
export const DOCTRINE = '.kittify/doctrine/agent_profiles';

/** An environment in which no CLI is installed, whatever this machine has. */
export function bareEnvironment() {
  const home = temporaryFolder();
  return { HOME: home, USERPROFILE: home };
}

export function readCatalog(root, { env, ...options } = {}) {
  const all = { trusted: true, env: { ...bareEnvironment(), ...env }, ...options };
  return readProfiles((folder) => new DiskFiles(folder), root, all);
}

export const catalogOf = (files, options) => readCatalog(writeFiles(files), options);

/** A file that the CLI accepts, unless `more` spoils it. It takes seven lines before `more`. */
export function whole(id, more = '') {
  const data = { 'profile-id': id, name: id, roles: ['implementer'], purpose: 'Builds.' };
  return stringify({ ...data, specialization: { 'primary-focus': 'Code' } }) + more;
}

/** "a.agent.yaml:3 The message" */
export const reported = (catalog) =>
  catalog.problems.map(({ path, line, message }) => `${path.split('/').at(-1)}:${line} ${message}`);
