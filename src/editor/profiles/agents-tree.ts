import * as vscode from 'vscode';
import type { WorkPackageRef } from '../../core/missions/refs.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import { rosterOf, type RosterEntry } from '../../core/profiles/roster.ts';
import { excerpt } from '../../core/text/wording.ts';
import type { Needs } from '../services.ts';
import { workPackageItem } from '../sidebar/tree-items.ts';
import type { TreeSource } from '../support/live-tree.ts';
import { plain } from '../support/plain-text.ts';
import type { ProfileRef } from './profile-refs.ts';

type ProfileNode = ProfileRef & { readonly kind: 'profile'; readonly roster: RosterEntry };
type Node =
  | { readonly kind: 'project'; readonly project: string; readonly name: string }
  | ProfileNode
  | {
      readonly kind: 'workPackage';
      readonly ref: WorkPackageRef;
      readonly workPackage: WorkPackage;
    };

type Services = Needs<'store' | 'profiles' | 'marks' | 'assignments'>;

const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;

/** Profiles by inheritance, each with the work packages that it holds. */
export class AgentsTree implements TreeSource<Node> {
  readonly #services: Services;

  constructor(services: Services) {
    this.#services = services;
  }

  getChildren(node?: Node): Node[] {
    const { store, profiles } = this.#services;
    switch (node?.kind) {
      case undefined: {
        const projects = store.projects.map(({ root, name }): Node => ({
          kind: 'project',
          project: root,
          name,
        }));
        return projects.length === 1 ? this.getChildren(projects[0]) : projects;
      }
      case 'project': {
        const catalog = profiles.loaded(node.project);
        return profileNodes(
          node.project,
          catalog ? rosterOf(catalog, store.project(node.project)) : [],
        );
      }
      case 'profile':
        return [
          ...node.roster.workPackages.map((workPackage): Node => ({
            kind: 'workPackage',
            ref: workPackage.ref,
            workPackage,
          })),
          ...profileNodes(node.project, node.roster.children),
        ];
      case 'workPackage':
        return [];
    }
  }

  getTreeItem(node: Node): vscode.TreeItem {
    switch (node.kind) {
      case 'project':
        return {
          id: node.project,
          label: plain(node.name),
          iconPath: new vscode.ThemeIcon('root-folder'),
          contextValue: 'agentsProject',
          collapsibleState: Expanded,
        };
      case 'profile':
        return profileItem(node);
      case 'workPackage':
        return workPackageItem(node.workPackage, this.#services.marks.of(node.workPackage));
    }
  }

  async getTooltip(node: Node): Promise<vscode.MarkdownString | undefined> {
    const { assignments } = this.#services;
    if (node.kind === 'workPackage') return assignments.hover(node.workPackage);
    return node.kind === 'profile'
      ? assignments.profileHover(node.project, node.profile)
      : undefined;
  }
}

function profileNodes(project: string, entries: readonly RosterEntry[]): Node[] {
  return entries.map((roster) => ({ kind: 'profile', project, profile: roster.id, roster }));
}

function profileItem({ project, profile, roster }: ProfileNode): vscode.TreeItem {
  const { entry, workPackages, children, isBusy, isCustom } = roster;
  const label = plain(excerpt(profile));
  const { icon, color, note } = look(roster);
  const most = entry?.profile?.['max-concurrent-tasks'];
  const describe = (of: string): string[] =>
    [most ? `${workPackages.length}${of}${most}` : [], note ?? [], entry?.layer ?? []].flat();
  const isOwn = entry?.layer === 'project';
  const unfolded = isBusy || isCustom ? Expanded : Collapsed;
  return {
    // The editor keeps an id's state, so a row that has become busy needs a new one to unfold.
    id: JSON.stringify([project, profile, unfolded]),
    label,
    description: describe('/').join(' · '),
    iconPath: new vscode.ThemeIcon(icon, color ? new vscode.ThemeColor(color) : undefined),
    contextValue: ['profile', isOwn ? 'own' : [], entry?.profile ? 'usable' : []].flat().join(':'),
    collapsibleState: workPackages.length + children.length > 0 ? unfolded : None,
    accessibilityInformation: { label: [label, ...describe(' of ')].join(', ') },
    command: {
      command: 'kittyBoard.openProfile',
      title: 'Open',
      arguments: [{ project, profile }],
    },
  };
}

function look({ entry, workPackages }: RosterEntry): {
  icon: string;
  color?: string;
  note?: string;
} {
  const warning = 'list.warningForeground';
  if (!entry) return { icon: 'question', color: warning, note: 'unknown id' };
  if (!entry.profile) return { icon: 'error', color: 'list.errorForeground', note: 'broken' };
  if (workPackages.length >= entry.profile['max-concurrent-tasks']) {
    return { icon: 'warning', color: warning, note: 'full' };
  }
  if (entry.hidden) return { icon: 'eye-closed', color: 'disabledForeground', note: 'hidden' };
  return { icon: entry.profile.sentinel ? 'person' : 'hubot' };
}
