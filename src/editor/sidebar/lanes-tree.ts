import * as vscode from 'vscode';
import { laneState } from '../../core/lanes/lane-states.ts';
import { LANES, type Lane } from '../../core/lanes/lane.ts';
import { compareMissions, type Mission } from '../../core/missions/mission.ts';
import { keyOf, type MissionRef, type WorkPackageRef } from '../../core/missions/refs.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import { counted, excerpt } from '../../core/text/wording.ts';
import type { Needs } from '../services.ts';
import { inMarkdown, plain } from '../support/plain-text.ts';
import { laneIcon, workPackageItem } from './tree-items.ts';

type Node =
  | { readonly kind: 'finished'; readonly missions: readonly Mission[] }
  | {
      readonly kind: 'mission';
      readonly ref: MissionRef;
      readonly mission: Mission;
      readonly isOpen: boolean;
    }
  | {
      readonly kind: 'lane';
      readonly ref: MissionRef;
      readonly lane: Lane;
      readonly workPackages: readonly WorkPackage[];
    }
  | {
      readonly kind: 'workPackage';
      readonly ref: WorkPackageRef;
      readonly workPackage: WorkPackage;
    };

const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;

/** Mission, lane, work package. Finished missions are folded away at the end. */
export class LanesTree implements vscode.TreeDataProvider<Node> {
  readonly #services: Needs<'store' | 'marks' | 'assignments'>;
  readonly #changed = new vscode.EventEmitter<void>();

  readonly onDidChangeTreeData = this.#changed.event;

  constructor(services: Needs<'store' | 'marks' | 'assignments'>) {
    this.#services = services;
  }

  refresh(): void {
    this.#changed.fire();
  }

  getChildren(node?: Node): Node[] {
    switch (node?.kind) {
      case undefined: {
        const missions = this.#services.store.missions().sort(compareMissions);
        const finished = missions.filter(({ isFinished }) => isFinished);
        const unfinished = missions
          .filter(({ isFinished }) => !isFinished)
          .map((mission, at) => missionNode(mission, at === 0));
        return finished.length > 0
          ? [...unfinished, { kind: 'finished', missions: finished }]
          : unfinished;
      }
      case 'finished':
        return node.missions.map((mission) => missionNode(mission, false));
      case 'mission': {
        const byLane = Map.groupBy(node.mission.workPackages.values(), ({ lane }) => lane);
        return LANES.filter((lane) => byLane.has(lane)).map((lane) => ({
          kind: 'lane',
          ref: node.ref,
          lane,
          workPackages: byLane.get(lane) ?? [],
        }));
      }
      case 'lane':
        return node.workPackages.map((workPackage) => ({
          kind: 'workPackage',
          ref: workPackage.ref,
          workPackage,
        }));
      case 'workPackage':
        return [];
    }
  }

  getTreeItem(node: Node): vscode.TreeItem {
    switch (node.kind) {
      case 'finished':
        return {
          id: 'finished',
          label: 'Finished',
          description: counted(node.missions.length, 'mission'),
          iconPath: new vscode.ThemeIcon('archive'),
          collapsibleState: Collapsed,
        };
      case 'mission':
        return this.#missionItem(node.mission, node.isOpen);
      case 'lane': {
        const { label, isTerminal } = laneState(node.lane);
        return {
          id: keyOf(node.ref) + node.lane,
          label,
          description: String(node.workPackages.length),
          iconPath: laneIcon(node.lane),
          collapsibleState: isTerminal ? Collapsed : Expanded,
          accessibilityInformation: {
            label: `${label}, ${counted(node.workPackages.length, 'work package')}`,
          },
        };
      }
      case 'workPackage':
        return workPackageItem(node.workPackage, this.#services.marks.of(node.workPackage));
    }
  }

  async resolveTreeItem(item: vscode.TreeItem, node: Node): Promise<vscode.TreeItem> {
    if (node.kind === 'workPackage')
      item.tooltip = await this.#services.assignments.hover(node.workPackage);
    if (node.kind === 'mission') {
      const { meta, ref, workPackages, progress } = node.mission;
      const lines = [
        meta.purpose ?? [],
        `${progress}% of ${counted(workPackages.size, 'work package')}`,
        ref.mission,
      ].flat();
      item.tooltip = new vscode.MarkdownString(
        [`**${inMarkdown(meta.title)}**`, ...lines.map(inMarkdown)].join('\n\n'),
      );
    }
    return item;
  }

  #missionItem(
    { ref, meta, progress, workPackages, logPlace, isFinished }: Mission,
    isOpen: boolean,
  ): vscode.TreeItem {
    const { store } = this.#services;
    const isDoubtful = logPlace.isStandIn && !isFinished;
    const label = plain(excerpt(meta.title));
    const description = [
      workPackages.size > 0 ? `${Math.round(progress)}%` : 'no work packages',
      isDoubtful && 'may be out of date',
      store.projects.length > 1 && store.project(ref.project)?.name,
    ]
      .filter(Boolean)
      .join(' · ');
    const unfolded = isOpen ? Expanded : Collapsed;
    return {
      id: keyOf(ref),
      label,
      description,
      iconPath: new vscode.ThemeIcon(isDoubtful ? 'warning' : 'milestone'),
      contextValue: 'mission',
      collapsibleState: workPackages.size > 0 ? unfolded : None,
      accessibilityInformation: { label: `${label}, ${description}` },
    };
  }
}

function missionNode(mission: Mission, isOpen: boolean): Node {
  return { kind: 'mission', ref: mission.ref, mission, isOpen };
}
