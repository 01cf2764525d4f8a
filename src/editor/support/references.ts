import * as vscode from 'vscode';
import * as z from 'zod';
import { laneState } from '../../core/lanes/lane-states.ts';
import { agentLabel } from '../../core/missions/assignment-details.ts';
import { compareMissions, type Mission } from '../../core/missions/mission.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import { isRecord } from '../../core/text/values.ts';
import { excerpt } from '../../core/text/wording.ts';
import type { Store } from '../../workspace/store/store.ts';
import { plain } from './plain-text.ts';

// Commands take a reference, or a tree node that has one as `ref`, and ask when they get neither.

const refSchema = z.object({
  project: z.string(),
  mission: z.string(),
  workPackage: z.string().optional(),
});
const argumentSchema = z.union([
  refSchema,
  z.object({ ref: refSchema }).transform(({ ref }) => ref),
]);

export function refFrom(argument: unknown): z.output<typeof refSchema> | undefined {
  return argumentSchema.safeParse(argument).data;
}

export async function resolveMission(
  store: Store,
  argument: unknown,
  title: string,
  fits: (mission: Mission) => boolean = () => true,
): Promise<Mission | undefined> {
  await store.ready();
  const ref = refFrom(argument);
  if (ref) return store.mission(ref) ?? gone(ref.mission);
  const missions = inWorkOrder(store).filter(fits);
  if (missions.length === 0) return nothingFits(title, 'mission');
  if (missions.length === 1) return missions[0];
  const items = missions.map((mission) => ({
    label: plain(excerpt(mission.meta.title)),
    description: plain(`${Math.round(mission.progress)}% · ${mission.ref.mission}`),
    mission,
  }));
  return (
    await vscode.window.showQuickPick(items, {
      title,
      placeHolder: 'Choose a mission',
      matchOnDescription: true,
    })
  )?.mission;
}

/** `fits` narrows what is offered. A reference that was given is not checked against it. */
export async function resolveWorkPackage(
  store: Store,
  argument: unknown,
  title: string,
  fits: (workPackage: WorkPackage, mission: Mission) => boolean = () => true,
): Promise<WorkPackage | undefined> {
  const ref = refFrom(argument);
  const given = (): WorkPackage | undefined =>
    ref && store.mission(ref)?.workPackages.get(ref.workPackage ?? '');
  if (!given()) await store.ready();
  if (ref?.workPackage) return given() ?? gone(ref.workPackage);
  const missions = ref ? [store.mission(ref) ?? gone(ref.mission)] : inWorkOrder(store);
  const items = missions.flatMap((mission) =>
    [...mission.workPackages.values()]
      .filter((workPackage) => fits(workPackage, mission))
      .map((workPackage) => workPackagePick(workPackage, mission)),
  );
  if (items.length === 0) return nothingFits(title, 'work package');
  return (
    await vscode.window.showQuickPick(items, {
      title,
      placeHolder: 'Choose a work package',
      matchOnDescription: true,
    })
  )?.workPackage;
}

/** For commands that act on a selection. A tree passes it second, and the board inside the first. */
export async function resolveWorkPackages(
  store: Store,
  [argument, selection]: readonly unknown[],
  title: string,
  fits?: (workPackage: WorkPackage) => boolean,
): Promise<WorkPackage[]> {
  const items = selection ?? (isRecord(argument) ? argument.selection : undefined);
  const selected = (Array.isArray(items) ? items : []).filter((item) => refFrom(item)?.workPackage);
  const chosen = await Promise.all(
    (selected.length > 1 ? selected : [argument]).map((item) =>
      resolveWorkPackage(store, item, title, fits),
    ),
  );
  return chosen.filter((workPackage) => workPackage !== undefined);
}

function workPackagePick(
  workPackage: WorkPackage,
  mission: Mission,
): vscode.QuickPickItem & { workPackage: WorkPackage } {
  const { icon, label } = laneState(workPackage.lane);
  return {
    label: `$(${icon}) ${plain(workPackageLabel(workPackage))}`,
    description: plain(
      [label, agentLabel(workPackage), excerpt(mission.meta.title)].filter(Boolean).join(' · '),
    ),
    workPackage,
  };
}

export function workPackageLabel({ id, title }: WorkPackage): string {
  return excerpt(title === id ? id : `${id} ${title}`, 120);
}

function inWorkOrder(store: Store): Mission[] {
  return store.missions().sort(compareMissions);
}

function gone(name: string): never {
  throw new Error(`"${excerpt(name)}" is not in this workspace.`);
}

function nothingFits(title: string, noun: string): undefined {
  void vscode.window.showInformationMessage(
    `There is no ${noun} that ${title} applies to right now.`,
  );
  return undefined;
}
