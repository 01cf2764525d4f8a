export const PROFILE_SUFFIX = '.agent.yaml';
export const DIRECTIVE_SUFFIX = '.directive.yaml';

export const TEMPLATE_FOLDERS = ['.kittify/missions', '.kittify/overrides/missions'];
export const TEMPLATE_NAMES = ['mission-runtime.yaml', 'mission.yaml'];
export const WORKFLOWS_FOLDER = '.kittify/overrides/workflows';
export const WORKFLOW_SUFFIX = '.workflow.yaml';

/** The CLI does not read it, so files here may have a parent and keys that the CLI rejects. */
export const DESIGN_FOLDER = '.kittify/constitution/agents';

/** The first of these that exists holds a project's doctrine before Spec Kitty 4.0. */
export const DOCTRINE_ROOTS = ['.kittify/doctrine', 'src/doctrine', 'doctrine'] as const;
export const CHARTER_PACKS_ROOT = '.kittify/charter-packs';

export interface FolderRules {
  /** A stated section replaces the one below it, instead of merging into it. */
  readonly replacesSections?: boolean;
  readonly isReadByCli?: boolean;
}

/** A project's profile folders, lowest first. */
export function projectFolders(doctrineRoot: string): (FolderRules & { readonly path: string })[] {
  return [
    { path: DESIGN_FOLDER, replacesSections: true },
    { path: '.kittify/charter/agents' },
    { path: '.kittify/agent_profiles', isReadByCli: true },
    { path: '.kittify/profiles', isReadByCli: true },
    { path: `${doctrineRoot}/agent_profiles`, isReadByCli: true },
    { path: `${CHARTER_PACKS_ROOT}/agent_profiles`, isReadByCli: true },
  ];
}
