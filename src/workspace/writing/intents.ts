import { ACTIONS, isActionId, type Action } from '../../core/actions/action-table.ts';
import { decide, planSteps, type Plan, type Subject } from '../../core/actions/decide.ts';
import { refusal, type ActionRequest, type Refusal } from '../../core/actions/request.ts';
import type { Facts } from '../../core/actions/situation.ts';
import type { NoteStep } from '../../core/actions/steps.ts';
import {
  refuseMission,
  refuseProject,
  refuseWorkPackage,
} from '../../core/actions/write-refusals.ts';
import type { WorkPackageRef } from '../../core/missions/refs.ts';
import { excerpt } from '../../core/text/wording.ts';
import { gatherFacts } from './facts.ts';
import type { FreshView } from './fresh-view.ts';

/** A wish to change one work package, which is judged once the mission has been read again. */
export interface Intent {
  readonly ref: WorkPackageRef;
  readonly action?: Action;
  readonly decide: (subject: Subject, facts: Facts) => Plan | Refusal;
}

export function toAct(request: ActionRequest): Intent {
  return {
    ref: request,
    action: isActionId(request.action) ? ACTIONS[request.action] : undefined,
    decide: (subject, facts) => decide(subject, request, facts),
  };
}

export function toAnnotate(ref: WorkPackageRef, note: NoteStep): Intent {
  return { ref, decide: (subject, facts) => planSteps(subject, [note], facts) };
}

export function refuseView({ project, mission, branches }: FreshView): Refusal | undefined {
  return refuseProject(project) ?? refuseMission(mission, branches !== undefined);
}

export async function judge(
  view: FreshView,
  intent: Intent,
  person: string,
): Promise<Plan | Refusal> {
  const { mission, project } = view;
  const id = intent.ref.workPackage;
  const workPackage = mission.workPackages.get(id);
  if (!workPackage) {
    return refusal(`${excerpt(mission.ref.mission)} has no work package "${excerpt(id)}".`);
  }
  const objection = refuseWorkPackage(mission, workPackage);
  if (objection) return objection;
  const facts = await gatherFacts(view, workPackage, person, intent.action?.inspects);
  return intent.decide({ release: project.settings.release, mission, workPackage }, facts);
}

/** All are judged against the same state, so each work package may change only once. */
export async function judgeAll(
  view: FreshView,
  intents: readonly Intent[],
  person: string,
): Promise<(Plan | Refusal)[]> {
  const verdicts: (Plan | Refusal)[] = [];
  const changed = new Set<string>();
  for (const intent of intents) {
    const id = intent.ref.workPackage;
    const verdict = changed.has(id)
      ? refusal(`${id} can be changed only once in a batch.`)
      : await judge(view, intent, person);
    if (verdict.ok) changed.add(id);
    verdicts.push(verdict);
  }
  return verdicts;
}
