import * as vscode from 'vscode';
import {
  CONCERNS,
  workPackageItems,
  type Agenda,
  type AgendaFacts,
  type Concern,
  type Item,
} from '../../core/attention/needs.ts';
import { agentLabel } from '../../core/missions/assignment-details.ts';
import type { Mission } from '../../core/missions/mission.ts';
import type { MissionRef } from '../../core/missions/refs.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import { counted, excerpt } from '../../core/text/wording.ts';
import type { Needs } from '../services.ts';
import {
  failureItem,
  failureNodes,
  stepItem,
  stepTooltip,
  type FailureNode,
} from '../sidebar/step-items.ts';
import {
  described,
  missionItem,
  missionTooltip,
  projectLabel,
  workPackageItem,
} from '../sidebar/tree-items.ts';
import type { TreeSource } from '../support/live-tree.ts';

type ItemNode = Item & {
  readonly kind: 'item';
  readonly ref: MissionRef;
  /** Whether its parent row names the mission already. */
  readonly isUnderMission: boolean;
};

type Node =
  | { readonly kind: 'group'; readonly concern: Concern; readonly items: readonly Item[] }
  | { readonly kind: 'dormant'; readonly missions: readonly Mission[] }
  | { readonly kind: 'mission'; readonly ref: MissionRef; readonly mission: Mission }
  | ItemNode
  | FailureNode;

type Services = Needs<'store' | 'marks' | 'assignments' | 'nextSteps'>;

const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;

/** A longer group starts folded, so that it does not push the others out of sight. */
const LONGEST_UNFOLDED = 12;

/** Concern, then work package or step. Dormant missions are folded away at the end. */
export class NeedsTree implements TreeSource<Node> {
  readonly #services: Services;
  readonly #isStalled: AgendaFacts['isStalled'];
  #roots: Node[] = [];

  constructor(services: Services, isStalled: AgendaFacts['isStalled']) {
    this.#services = services;
    this.#isStalled = isStalled;
  }

  show({ groups, dormant }: Agenda): void {
    this.#roots = groups.map((group) => ({ kind: 'group', ...group }));
    if (dormant.length > 0) this.#roots.push({ kind: 'dormant', missions: dormant });
  }

  getChildren(node?: Node): Node[] {
    switch (node?.kind) {
      case undefined:
        return this.#roots;
      case 'group':
        return node.items.map((item) => itemNode(item, false));
      case 'dormant':
        return node.missions.map((mission) => ({ kind: 'mission', ref: mission.ref, mission }));
      case 'mission': {
        const { mission } = node;
        const decision = this.#services.nextSteps.current(mission.ref);
        const step: Item[] = decision ? [{ concern: 'decision', mission, decision }] : [];
        const items = [...step, ...workPackageItems(mission, this.#isStalled)];
        return items.map((item) => itemNode(item, true));
      }
      case 'item':
        return 'decision' in node ? failureNodes(node.decision) : [];
      case 'failure':
        return [];
    }
  }

  prepare(node: Node): Promise<void> | undefined {
    return node.kind === 'mission' ? this.#services.nextSteps.prepare(node.ref) : undefined;
  }

  getTreeItem(node: Node): vscode.TreeItem {
    switch (node.kind) {
      case 'group': {
        const { concern, items } = node;
        const isLong = items.length > LONGEST_UNFOLDED;
        return {
          id: concern,
          ...described(CONCERNS[concern].label, [String(items.length)]),
          collapsibleState: isLong ? Collapsed : Expanded,
        };
      }
      case 'dormant':
        return {
          id: 'dormant',
          ...described('Idle for Over Two Weeks', [counted(node.missions.length, 'mission')]),
          collapsibleState: Collapsed,
        };
      case 'mission':
        return missionItem(this.#services, node.mission);
      case 'item':
        return this.#item(node);
      case 'failure':
        return failureItem(node);
    }
  }

  async getTooltip(node: Node): Promise<vscode.MarkdownString | undefined> {
    if (node.kind === 'mission') return missionTooltip(node.mission);
    if (node.kind !== 'item') return undefined;
    return 'decision' in node
      ? stepTooltip(node.decision)
      : this.#services.assignments.hover(node.workPackage);
  }

  #item(node: ItemNode): vscode.TreeItem {
    const { store, marks } = this.#services;
    const { mission, concern, isUnderMission } = node;
    const title = excerpt(mission.meta.title);
    const project = projectLabel(store, mission);
    if ('decision' in node) {
      const { decision } = node;
      const item = stepItem(decision);
      return isUnderMission ? item : { ...item, ...described(title, [project, decision.reason]) };
    }
    const { workPackage } = node;
    const place = isUnderMission ? [CONCERNS[concern].label] : [title, project];
    return workPackageItem(workPackage, marks.of(workPackage), [
      detailOf(workPackage, concern),
      ...place,
    ]);
  }
}

function itemNode(item: Item, isUnderMission: boolean): ItemNode {
  const { ref } = 'workPackage' in item ? item.workPackage : item.mission;
  return { ...item, kind: 'item', ref, isUnderMission };
}

function detailOf(workPackage: WorkPackage, concern: Concern): string | undefined {
  if (concern === 'claim') return undefined;
  const reason = concern === 'blocked' && workPackage.moves.at(-1)?.reason;
  return reason ? excerpt(reason, 60) : agentLabel(workPackage);
}
