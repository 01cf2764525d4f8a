import * as vscode from 'vscode';
import { isForAgent, roleFor } from '../../core/hand-over/job.ts';
import type { Session } from '../../core/hand-over/session.ts';
import { laneState } from '../../core/lanes/lane-states.ts';
import { holderOf, type WorkPackage } from '../../core/missions/work-package.ts';
import { stepTitle } from '../../core/next-step/decision.ts';
import { excerpt } from '../../core/text/wording.ts';
import type { Needs } from '../services.ts';
import { plain } from '../support/plain-text.ts';
import { workPackageLabel } from '../support/references.ts';
import { separator } from '../support/separator.ts';

interface Item extends vscode.QuickPickItem {
  readonly ref?: Session['ref'];
}

/** Offers every step and work package that an agent could take, the most pressing mission first. */
export async function pickWork(
  { nextSteps }: Needs<'nextSteps'>,
  title: string,
): Promise<Session['ref'] | undefined> {
  const ranking = await nextSteps.ranking(Date.now());
  const items = ranking.flatMap(({ mission, decision }): Item[] => {
    const name = plain(excerpt(mission.meta.title));
    const step = {
      label: `$(compass) ${plain(stepTitle(decision))}`,
      description: name,
      ref: mission.ref,
    };
    const isHeld = (workPackage: WorkPackage): number => Number(holderOf(workPackage) !== null);
    const workPackages = [...mission.workPackages.values()]
      .filter((workPackage) => 'role' in roleFor(workPackage))
      .sort((a, b) => isHeld(a) - isHeld(b));
    return [
      separator(),
      ...(isForAgent(decision) && !decision.workPackage ? [step] : []),
      ...workPackages.map((workPackage) => workPackageItem(workPackage, name)),
    ];
  });
  if (!items.some(({ ref }) => ref)) {
    void vscode.window.showInformationMessage('There is nothing for an agent to do right now.');
    return undefined;
  }
  const options = { title, placeHolder: 'Choose the work', matchOnDescription: true };
  return (await vscode.window.showQuickPick(items, options))?.ref;
}

function workPackageItem(workPackage: WorkPackage, mission: string): Item {
  const { icon, label } = laneState(workPackage.lane);
  return {
    label: `$(${icon}) ${plain(workPackageLabel(workPackage))}`,
    description: plain(
      [label, excerpt(holderOf(workPackage) ?? ''), mission].filter(Boolean).join(' · '),
    ),
    ref: workPackage.ref,
  };
}
