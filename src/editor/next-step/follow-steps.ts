import * as vscode from 'vscode';
import { keyOf } from '../../core/missions/refs.ts';
import { offersFor } from '../../core/next-step/offers.ts';
import { stepProblems } from '../../core/next-step/step-problems.ts';
import type { Needs } from '../services.ts';
import { setContext } from '../support/commands.ts';
import { ProblemCollection } from '../support/diagnostics.ts';
import { missionDocument } from '../support/documents.ts';
import { throttle, TREE_REFRESH_MS } from '../support/throttle.ts';

/**
 * Keeps Problems and the palette in step with each mission's advice. A dormant mission shows its
 * faults only while one of its files is open, since an old project has many that nobody will mend.
 */
export function followSteps({ store, nextSteps }: Needs<'store' | 'nextSteps'>): vscode.Disposable {
  const collection = new ProblemCollection('kittyBoard.nextStep');
  let shown = new Map<string, string>();

  const update = throttle(TREE_REFRESH_MS, () => {
    const ranking = nextSteps.currentRanking(Date.now());
    const commands = ranking.flatMap(({ decision }) =>
      offersFor(decision).map(({ command }) => command),
    );
    setContext('stepOffers', [...new Set(commands)].join(' '));

    const open = new Set(
      openFiles().flatMap((uri) => {
        const mission = missionDocument(store, uri)?.mission;
        return mission ? keyOf(mission.ref) : [];
      }),
    );
    const inView = ranking.filter(
      ({ mission, isDormant }) => !isDormant || open.has(keyOf(mission.ref)),
    );
    // Missions share the run index and templates, so a project's problems are set together.
    const byProject = Map.groupBy(inView, ({ mission }) => mission.ref.project);
    const before = shown;
    shown = new Map();
    for (const root of new Set([...before.keys(), ...byProject.keys()])) {
      const problems = stepProblems(byProject.get(root) ?? []);
      if (problems.length > 0) shown.set(root, JSON.stringify(problems));
      if (shown.get(root) !== before.get(root)) collection.set(root, root, problems);
    }
  });

  return vscode.Disposable.from(
    collection,
    update,
    store.onDidChange(update.request),
    nextSteps.onDidChange(update.request),
    vscode.window.tabGroups.onDidChangeTabs(({ opened, closed }) => {
      if (opened.length + closed.length > 0) update.request();
    }),
  );
}

function openFiles(): vscode.Uri[] {
  return vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .flatMap(({ input }) => (input instanceof vscode.TabInputText ? input.uri : []));
}
