import { DIRECTIVE_SUFFIX, PROFILE_SUFFIX } from '../../core/profiles/folders.ts';
import type { Contributions } from '../contributions.ts';

const schemaFor = (kind: string, suffix: string, folders: readonly string[]): object[] =>
  folders.map((folder) => ({
    fileMatch: `**/${folder}/**/*${suffix}`,
    url: `./media/schemas/${kind}.schema.json`,
  }));

export const contributions: Contributions = {
  yamlValidation: [
    ...schemaFor('profile', PROFILE_SUFFIX, ['.kittify', 'agent_profiles']),
    ...schemaFor('directive', DIRECTIVE_SUFFIX, ['directive', 'directives']),
  ],
  settings: {
    'kittyBoard.codeLens': {
      type: 'boolean',
      default: true,
      scope: 'resource',
      description:
        "Show a work package's lane, holder and actions at the top of its file and in tasks.md.",
    },
  },
};
