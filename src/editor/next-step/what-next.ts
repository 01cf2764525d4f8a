import * as vscode from 'vscode';
import type { Mission } from '../../core/missions/mission.ts';
import type { MissionRef } from '../../core/missions/refs.ts';
import { awaitsReviewer } from '../../core/missions/work-package.ts';
import { stepTitle, type Decision, type Need } from '../../core/next-step/decision.ts';
import { offersFor } from '../../core/next-step/offers.ts';
import type { RankedStep } from '../../core/next-step/ranking.ts';
import type { GuardFailure } from '../../core/next-step/snapshot.ts';
import { standingOf } from '../../core/next-step/work-packages.ts';
import { placeOf } from '../../core/problem.ts';
import { duration, excerpt } from '../../core/text/wording.ts';
import type { Needs } from '../services.ts';
import { openFile } from '../support/documents.ts';
import { plain } from '../support/plain-text.ts';
import { askOne } from '../support/questions.ts';
import { refFrom, resolveMission } from '../support/references.ts';
import { separator } from '../support/separator.ts';

const TITLE = 'What Next?';

const ICONS: Readonly<Record<Need, string>> = {
  answer: 'question',
  recovery: 'debug-restart',
  repair: 'tools',
  unblocking: 'error',
  review: 'git-pull-request',
  acceptance: 'check-all',
  implementation: 'play',
  planning: 'edit',
  patience: 'watch',
  nothing: 'pass-filled',
};

interface Item extends vscode.QuickPickItem {
  readonly choose?: () => Thenable<unknown>;
}

/** Ranks every mission's step or, given a mission, offers the ways to move it on. */
export async function whatNext(
  { store, nextSteps }: Needs<'store' | 'nextSteps'>,
  argument: unknown,
): Promise<void> {
  const mission = refFrom(argument) && (await resolveMission(store, argument, TITLE));
  if (mission) return showStep(mission, await nextSteps.decision(mission.ref));

  const ranking = await nextSteps.ranking(Date.now());
  const { active = [], dormant = [] } = Object.groupBy(ranking, ({ isDormant }) =>
    isDormant ? 'dormant' : 'active',
  );
  const beginning =
    store.projects.length > 0
      ? commandItem('newMission', '$(add) New Mission…')
      : commandItem('initProject', '$(add) Set Up Spec Kitty Here…');
  const items = [
    ...active.flatMap(reviewItems),
    ...active.map(rankedItem),
    separator(),
    beginning,
    separator('idle for over two weeks'),
    ...dormant.map(rankedItem),
  ];
  const chosen = await vscode.window.showQuickPick<Item>(items, {
    title: TITLE,
    placeHolder: ranking.length > 0 ? 'Most pressing first' : 'No mission is under way',
    matchOnDescription: true,
  });
  await chosen?.choose?.();
}

function rankedItem({ mission, decision }: RankedStep): Item {
  const { meta, lastActivity } = mission;
  const age = lastActivity > 0 ? ` · active ${duration(Date.now() - lastActivity)} ago` : '';
  const label = `$(${ICONS[decision.need]}) ${plain(stepTitle(decision))}`;
  return {
    ...commandItem('whatNext', label, mission.ref),
    description: plain(excerpt(meta.title, 50) + age),
    detail: plain(decision.reason),
  };
}

/** A mission's step is a review only once nothing can be implemented, but a person need not wait. */
function reviewItems({ mission, decision }: RankedStep): Item[] {
  return [...mission.workPackages.values()]
    .filter((workPackage) => awaitsReviewer(workPackage) && workPackage.id !== decision.workPackage)
    .map((workPackage) => ({
      ...commandItem(
        'review',
        `$(${ICONS.review}) Review ${plain(excerpt(workPackage.id))}`,
        workPackage.ref,
      ),
      description: plain(excerpt(mission.meta.title, 50)),
      detail: plain(`${standingOf(workPackage)}.`),
    }));
}

async function showStep(mission: Mission, decision: Decision): Promise<void> {
  const { ref, workPackage, reason, guardFailures } = decision;
  const offers = offersFor(decision).map(({ command, title, icon, effect, isForWorkPackage }) => ({
    ...commandItem(
      command,
      `$(${icon}) ${title}`,
      isForWorkPackage ? { ...ref, workPackage } : ref,
    ),
    description: effect,
  }));
  const failures = guardFailures.map((failure) => failureItem(mission, failure));
  const heading = separator(decision.kind === 'step' ? 'still to do' : 'in the way');
  const chosen = await askOne<Item>([...offers, heading, ...failures], {
    title: plain(`${stepTitle(decision)} · ${excerpt(mission.meta.title)}`),
    placeHolder: plain(reason),
    matchOnDescription: true,
  });
  await chosen?.choose?.();
}

function failureItem({ ref, home }: Mission, failure: GuardFailure): Item {
  const { message, path, line, about } = failure;
  if (line === undefined && about !== 'run') {
    return commandItem('handToAgent', `$(circle-large-outline) ${plain(message)}`, ref);
  }
  return {
    label: `$(warning) ${plain(placeOf(failure).replace(`${home.folder}/`, ''))}`,
    detail: plain(message),
    choose: () => openFile(ref.project, path, line),
  };
}

function commandItem(
  name: string,
  label: string,
  ref?: MissionRef & { workPackage?: string },
): Item {
  return { label, choose: () => vscode.commands.executeCommand(`kittyBoard.${name}`, ref) };
}
