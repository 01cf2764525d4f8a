import * as vscode from 'vscode';
import { isDormant } from '../../core/attention/dormancy.ts';
import { isOver } from '../../core/missions/endings.ts';
import { offersFor } from '../../core/next-step/offers.ts';
import { stepProblems } from '../../core/next-step/step-problems.ts';
import type { Needs } from '../services.ts';
import { setContext } from '../support/commands.ts';
import { ProblemCollection } from '../support/diagnostics.ts';
import { missionDocument } from '../support/documents.ts';
import { throttle, TREE_REFRESH_MS } from '../support/throttle.ts';

const FEW = 5;

/**
 * Keeps Problems and the palette in step with each mission's advice. An old project has many
 * dormant missions that nobody will mend, so there one counts only while a file of it is open.
 */
export function followSteps({ store, nextSteps }: Needs<'store' | 'nextSteps'>): vscode.Disposable {
  const collection = new ProblemCollection('kittyBoard.nextStep');
  let shown = new Map<string, string>();

  const update = throttle(TREE_REFRESH_MS, () => {
    const open = new Set(openFiles().map((uri) => missionDocument(store, uri)?.mission));
    const unfinished = store.missions().filter((mission) => !isOver(mission));
    const dormant = new Set(unfinished.filter((mission) => isDormant(mission, Date.now())));
    const inView = unfinished
      .filter((mission) => dormant.size <= FEW || !dormant.has(mission) || open.has(mission))
      .flatMap((mission) => {
        const decision = nextSteps.current(mission.ref);
        return decision ? { mission, decision } : [];
      });
    const commands = inView.flatMap(({ decision }) =>
      offersFor(decision).map(({ command }) => command),
    );
    setContext('stepOffers', [...new Set(commands)].join(' '));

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
