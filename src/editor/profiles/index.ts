import * as vscode from 'vscode';
import type { Needs } from '../services.ts';
import { registerCommands } from '../support/commands.ts';
import { ProblemCollection } from '../support/diagnostics.ts';
import { LiveTree } from '../support/live-tree.ts';
import { AgentsTree } from './agents-tree.ts';
import { assignProfile } from './assign-profile.ts';
import { askWithAgent } from './pick-for-work.ts';
import * as profileCommands from './profile-commands.ts';
import { profileMarks } from './profile-marks.ts';
import { serveResolvedProfiles } from './resolved-documents.ts';

export function registerProfiles(
  services: Needs<'store' | 'profiles' | 'nextSteps' | 'actions' | 'assignments' | 'marks' | 'log'>,
): vscode.Disposable {
  const { store, profiles, actions, marks, log } = services;
  const tree = new LiveTree(new AgentsTree(services));
  const problems = new ProblemCollection('kittyBoard.profiles');
  const commands = Object.entries({ ...profileCommands, assignProfile }).map(
    ([name, run]) =>
      [
        name,
        (argument: unknown, selection: unknown) => run(services, argument, selection),
      ] as const,
  );

  return vscode.Disposable.from(
    vscode.window.createTreeView('kittyBoard.agents', {
      treeDataProvider: tree,
      showCollapseAll: true,
    }),
    registerCommands(log, Object.fromEntries(commands)),
    serveResolvedProfiles(services),
    actions.join(askWithAgent(services)),
    marks.register(profileMarks(services)),
    profiles.onDidChange((root) => problems.set(root, root, profiles.loaded(root)?.problems ?? [])),
    profiles.onDidChange(tree.update),
    store.onDidChange(tree.update),
    marks.onDidChange(tree.update),
    tree,
    problems,
  );
}
