import { command, menuItem, type Contributions } from '../contributions.ts';
import { RESOLVED_SCHEME } from './resolved-scheme.ts';

const HAS_PROJECT = '(kittyBoard.state == ready || kittyBoard.state == noMissions)';
const MAY_WRITE = `isWorkspaceTrusted && ${HAS_PROJECT}`;
const RESOLVED = `isWorkspaceTrusted && resourceScheme == '${RESOLVED_SCHEME}'`;

const row = (pattern: string): string => `isWorkspaceTrusted && viewItem =~ /^profile:${pattern}/`;
const assignIn = (key: string): ReturnType<typeof menuItem> =>
  menuItem('assignProfile', `isWorkspaceTrusted && ${key} =~ /^workPackage/`, '3_agent@5');

export const contributions: Contributions = {
  views: [
    {
      id: 'kittyBoard.agents',
      name: 'Agents',
      icon: '$(hubot)',
      order: 40,
      when: HAS_PROJECT,
      visibility: 'collapsed',
      initialSize: 2,
    },
  ],
  commands: [
    command('assignProfile', 'Assign Profile…', 'hubot'),
    command('openProfile', 'Open Profile…', 'go-to-file'),
    command('createProfile', 'Create Profile…', 'add'),
    command('editProfile', 'Edit Profile', 'edit'),
    command('overrideProfile', 'Override Profile', 'layers'),
    command('specializeProfile', 'Specialize Profile…', 'type-hierarchy-sub'),
    command('deleteProfile', 'Delete Profile…', 'trash'),
  ],
  menus: {
    commandPalette: [
      menuItem('assignProfile', 'isWorkspaceTrusted && kittyBoard.state == ready'),
      menuItem('openProfile', HAS_PROJECT),
      ...['create', 'edit', 'override', 'specialize', 'delete'].map((verb) =>
        menuItem(`${verb}Profile`, MAY_WRITE),
      ),
    ],
    'view/title': [
      menuItem('createProfile', 'view == kittyBoard.agents && isWorkspaceTrusted', 'navigation@1'),
    ],
    'view/item/context': [
      assignIn('viewItem'),
      menuItem('createProfile', 'isWorkspaceTrusted && viewItem == agentsProject', 'inline'),
      menuItem('editProfile', row('own'), 'inline@1'),
      menuItem('specializeProfile', row('.*usable'), 'inline@2'),
      menuItem('editProfile', row('own'), '1_change@1'),
      menuItem('overrideProfile', row('usable'), '1_change@1'),
      menuItem('specializeProfile', row('.*usable'), '1_change@2'),
      menuItem('deleteProfile', row('own'), '9_delete'),
    ],
    'webview/context': [assignIn('kittyBoardItem')],
    'editor/title': [
      menuItem('editProfile', RESOLVED, 'navigation@1'),
      menuItem('specializeProfile', RESOLVED, 'navigation@2'),
    ],
  },
};
