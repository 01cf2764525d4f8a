import * as vscode from 'vscode';
import { laneState } from '../../core/lanes/lane-states.ts';
import { LANES, type Lane } from '../../core/lanes/lane.ts';
import { compareSteadily, type Mission } from '../../core/missions/mission.ts';
import { keyOf, type MissionRef, type WorkPackageRef } from '../../core/missions/refs.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import type { Decision } from '../../core/next-step/decision.ts';
import { counted } from '../../core/text/wording.ts';
import type { Needs } from '../services.ts';
import type { TreeSource } from '../support/live-tree.ts';
import {
  failureItem,
  failureNodes,
  stepItem,
  stepTooltip,
  type FailureNode,
} from './step-items.ts';
import { described, laneIcon, missionItem, missionTooltip, workPackageItem } from './tree-items.ts';

type Node =
  | { readonly kind: 'finished'; readonly missions: readonly Mission[] }
  | {
      readonly kind: 'mission';
      readonly ref: MissionRef;
      readonly mission: Mission;
      readonly isOpen: boolean;
    }
  | { readonly kind: 'step'; readonly ref: MissionRef; readonly decision: Decision }
  | FailureNode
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

type Services = Needs<'store' | 'marks' | 'assignments' | 'nextSteps'>;

const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;

/** Mission, lane, work package. Finished missions are folded away at the end. */
export class LanesTree implements TreeSource<Node> {
  readonly #services: Services;

  constructor(services: Services) {
    this.#services = services;
  }

  getChildren(node?: Node): Node[] {
    switch (node?.kind) {
      case undefined: {
        const missions = this.#services.store.missions().sort(compareSteadily);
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
      case 'mission':
        return this.#inMission(node.mission);
      case 'step':
        return failureNodes(node.decision);
      case 'lane':
        return node.workPackages.map((workPackage) => ({
          kind: 'workPackage',
          ref: workPackage.ref,
          workPackage,
        }));
      case 'failure':
      case 'workPackage':
        return [];
    }
  }

  getTreeItem(node: Node): vscode.TreeItem {
    switch (node.kind) {
      case 'finished':
        return {
          id: 'finished',
          ...described('Finished', [counted(node.missions.length, 'mission')]),
          iconPath: new vscode.ThemeIcon('archive'),
          collapsibleState: Collapsed,
        };
      case 'mission':
        return {
          ...missionItem(this.#services, node.mission),
          collapsibleState: node.isOpen ? Expanded : Collapsed,
        };
      case 'step':
        return stepItem(node.decision);
      case 'failure':
        return failureItem(node);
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

  prepare(node: Node): Promise<void> | undefined {
    return node.kind === 'mission' ? this.#services.nextSteps.prepare(node.ref) : undefined;
  }

  async getTooltip(node: Node): Promise<vscode.MarkdownString | undefined> {
    if (node.kind === 'mission') return missionTooltip(node.mission);
    if (node.kind === 'step') return stepTooltip(node.decision);
    if (node.kind !== 'workPackage') return undefined;
    return this.#services.assignments.hover(node.workPackage);
  }

  #inMission({ ref, workPackages, isFinished }: Mission): Node[] {
    const decision = isFinished ? undefined : this.#services.nextSteps.current(ref);
    const byLane = Map.groupBy(workPackages.values(), ({ lane }) => lane);
    const lanes = LANES.flatMap((lane): Node[] => {
      const inLane = byLane.get(lane);
      return inLane ? [{ kind: 'lane', ref, lane, workPackages: inLane }] : [];
    });
    return decision ? [{ kind: 'step', ref, decision }, ...lanes] : lanes;
  }
}

function missionNode(mission: Mission, isOpen: boolean): Node {
  return { kind: 'mission', ref: mission.ref, mission, isOpen };
}
