import { ACTIONS, type Action, type ActionId } from '../../core/actions/action-table.ts';
import type { ActionResult } from '../../core/actions/request.ts';
import { keyOf } from '../../core/missions/refs.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import type { Store } from '../../workspace/store/store.ts';
import { plain } from '../support/plain-text.ts';
import type { Participant, Preset, Request } from './participant.ts';
import { askAgent, askLane, askSubtasks, askText } from './prompts.ts';

/** Turns an action into requests by asking for what is missing. Undefined when the person backs out. */
export class Interview {
  readonly #store: Store;
  readonly #participants: Iterable<Participant>;
  /** Text whose action was refused, offered again so that it is not lost. */
  readonly #drafts = new Map<string, string>();

  constructor(store: Store, participants: Iterable<Participant>) {
    this.#store = store;
    this.#participants = participants;
  }

  async ask(
    id: ActionId,
    title: string,
    workPackages: readonly WorkPackage[],
    preset: Preset,
  ): Promise<Request[] | undefined> {
    const action = ACTIONS[id];
    const answers = await this.#choose(action, title, workPackages, preset);
    if (!answers) return undefined;
    const requests: Request[] = [];
    for (const workPackage of workPackages) {
      let request: Request | undefined = {
        ...workPackage.ref,
        action: id,
        seenEventId: workPackage.moves.at(-1)?.id,
        ...answers,
      };
      const mission = this.#store.mission(workPackage.ref);
      if (action.to.length === 0 && !answers.subtasks && mission) {
        const subtasks = await askSubtasks(
          plain(`${action.title}: ${workPackage.id}`),
          workPackage,
          mission,
          await this.#store.filesOf(mission),
        );
        request = subtasks && { ...request, subtasks };
      }
      for (const participant of this.#participants) {
        if (request && participant.prepare) {
          request = await participant.prepare(request, workPackage, workPackages.length);
        }
      }
      if (!request) return undefined;
      requests.push(request);
    }
    return action.text ? this.withText(action, title, requests) : requests;
  }

  async withText(
    action: Action,
    title: string,
    requests: readonly Request[],
  ): Promise<Request[] | undefined> {
    const lacking = requests.find(({ text }) => !text);
    const text =
      lacking && (await askText(title, action, this.#drafts.get(keyOf(lacking) + lacking.action)));
    return lacking && !text
      ? undefined
      : requests.map((request) => ({ ...request, text: request.text || text }));
  }

  keepDrafts(requests: readonly Request[], results: readonly ActionResult[]): void {
    requests.forEach((request, at) => {
      const key = keyOf(request) + request.action;
      if (results[at]?.ok) this.#drafts.delete(key);
      else if (request.text) this.#drafts.set(key, request.text);
    });
  }

  /** The answers that hold for every work package of a batch. */
  async #choose(
    action: Action,
    title: string,
    workPackages: readonly WorkPackage[],
    { asksForAgent, ...preset }: Preset,
  ): Promise<Preset | undefined> {
    const settings = this.#store.project(workPackages[0]?.ref.project ?? '')?.settings;
    if (action.forces) {
      preset.lane ??= await askLane(title, action, workPackages);
      if (!preset.lane) return undefined;
    }
    if (asksForAgent && action.assigns && settings) {
      preset.actor = await askAgent(title, action.assigns, settings);
      if (!preset.actor) return undefined;
    }
    let chosen: Preset | undefined = preset;
    for (const participant of this.#participants) {
      if (chosen && participant.choose) {
        chosen = await participant.choose(action, workPackages, chosen);
      }
    }
    return chosen;
  }
}
