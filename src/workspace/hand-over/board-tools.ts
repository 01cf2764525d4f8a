import { CHAT_AGENT } from '../../core/hand-over/agents.ts';
import type { ToolInput } from '../../core/hand-over/tool-inputs.ts';
import {
  cardResult,
  decisionResult,
  firstOf,
  missionResult,
  workPackageResult,
} from '../../core/hand-over/tool-results.ts';
import { compareMissions, type Mission } from '../../core/missions/mission.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import { excerpt, listed } from '../../core/text/wording.ts';
import type { NextSteps } from '../next-step/next-steps.ts';
import type { Store } from '../store/store.ts';
import type { Writer } from '../writing/writer.ts';
import { readWorkPackageTexts } from './work-package-texts.ts';

interface Names {
  readonly project?: string;
  readonly mission: string;
}

/** What the editor's chat can do with the board. A name that fits nothing rejects, with the way out. */
export class BoardTools {
  readonly #store: Store;
  readonly #writer: Writer;
  readonly #nextSteps: NextSteps;

  constructor(services: { store: Store; writer: Writer; nextSteps: NextSteps }) {
    this.#store = services.store;
    this.#writer = services.writer;
    this.#nextSteps = services.nextSteps;
  }

  async readBoard({ project, mission: name }: ToolInput<'readBoard'>): Promise<object> {
    if (name) {
      const mission = await this.#mission({ project, mission: name });
      const workPackages = [...mission.workPackages.values()].map(cardResult);
      return { ...missionResult(mission), workPackages };
    }
    const missions = await this.#missionsOf(project);
    const open = missions.filter(({ isFinished }) => !isFinished).sort(compareMissions);
    return {
      unfinishedMissions: firstOf(open.map(missionResult)),
      finishedMissions: missions.length - open.length,
    };
  }

  async readWorkPackage(input: ToolInput<'readWorkPackage'>): Promise<object> {
    const { mission, workPackage } = await this.find(input);
    const texts = await readWorkPackageTexts(this.#store, mission, workPackage);
    return workPackageResult(workPackage, texts);
  }

  async nextStep({ project, mission }: ToolInput<'nextStep'>): Promise<object> {
    if (mission) {
      const { ref } = await this.#mission({ project, mission });
      return decisionResult(await this.#nextSteps.decision(ref));
    }
    const ranking = await this.#nextSteps.ranking(Date.now());
    const steps = ranking
      .filter(({ mission: { ref } }) => !project || ref.project === project)
      .map(({ decision, why }) => ({ ...decisionResult({ ...decision, guardFailures: [] }), why }));
    return { mostPressingFirst: firstOf(steps) };
  }

  /** `seenEventId` is the last move that the user was shown when asked to confirm. */
  async runAction(input: ToolInput<'runAction'>, seenEventId?: string): Promise<object> {
    const { action, text, lane, subtasks } = input;
    const { ref } = (await this.find(input)).workPackage;
    const result = await this.#writer.act(
      { ...ref, action, text, lane, subtasks, seenEventId },
      { person: CHAT_AGENT },
    );
    if (result.ok) return result;
    const wayOut = ' Only the user can overrule this, from the board.';
    return { ok: false, reason: result.reason + (result.needs === 'confirmation' ? wayOut : '') };
  }

  async find(
    names: Names & { readonly workPackage: string },
  ): Promise<{ mission: Mission; workPackage: WorkPackage }> {
    const mission = await this.#mission(names);
    const workPackage = mission.workPackages.get(names.workPackage);
    if (workPackage) return { mission, workPackage };
    throw new Error(
      `${mission.ref.mission} has no work package "${excerpt(names.workPackage)}". Read the mission's board for its ids.`,
    );
  }

  async #mission({ project, mission }: Names): Promise<Mission> {
    const found = (await this.#missionsOf(project)).filter(({ ref }) => ref.mission === mission);
    if (found[0] && found.length === 1) return found[0];
    throw new Error(
      found.length === 0
        ? `There is no mission "${excerpt(mission)}". Read the board for the missions' names.`
        : `Give "project" too: ${listed(found.map(({ ref }) => ref.project))} each have that mission.`,
    );
  }

  async #missionsOf(project: string | undefined): Promise<Mission[]> {
    await this.#store.ready();
    if (project && !this.#store.project(project)) {
      throw new Error(`There is no project at "${excerpt(project, 200)}". Leave "project" out.`);
    }
    return this.#store.missions().filter(({ ref }) => !project || ref.project === project);
  }
}
