import * as vscode from 'vscode';
import { ActionRunner } from './editor/actions/action-runner.ts';
import { registerActions } from './editor/actions/index.ts';
import { useCli } from './editor/actions/use-cli.ts';
import { createApi, type KittyBoardApi } from './editor/api.ts';
import { Assignments } from './editor/assignments/assignments.ts';
import { registerAttention } from './editor/attention/index.ts';
import { registerBoard } from './editor/board/index.ts';
import { registerChatTools } from './editor/chat/index.ts';
import { registerGettingStarted } from './editor/getting-started/index.ts';
import { registerHandOver } from './editor/hand-over/index.ts';
import { registerLanguageHelp } from './editor/language/index.ts';
import { registerNextStep } from './editor/next-step/index.ts';
import { registerOwnership } from './editor/ownership/index.ts';
import { registerProblems } from './editor/problems/index.ts';
import { registerProfiles } from './editor/profiles/index.ts';
import { followWorkspace, packsRootSetting } from './editor/projects/index.ts';
import { registerReview } from './editor/review/index.ts';
import { registerSidebar } from './editor/sidebar/index.ts';
import { Marks } from './editor/support/marks.ts';
import { NextSteps } from './workspace/next-step/next-steps.ts';
import { ProfileRepository } from './workspace/profiles/profile-repository.ts';
import { Store } from './workspace/store/store.ts';
import { Writer } from './workspace/writing/writer.ts';

export function activate(context: vscode.ExtensionContext): KittyBoardApi {
  const log = vscode.window.createOutputChannel('Kitty Board', { log: true });
  const store = new Store();
  const writer = new Writer(store);
  const profiles = new ProfileRepository(store.reads, {
    isTrusted: () => store.isTrusted,
    packsRoot: packsRootSetting,
  });
  const nextSteps = new NextSteps(store);
  const marks = new Marks();
  const assignments = new Assignments({ store, profiles, marks });
  const actions = new ActionRunner(store, writer, (request) => useCli({ store }, request));
  const services = {
    context,
    log,
    store,
    writer,
    profiles,
    nextSteps,
    marks,
    assignments,
    actions,
  };

  context.subscriptions.push(
    log,
    store,
    profiles,
    nextSteps,
    followWorkspace(services),
    registerActions(services),
    registerSidebar(services),
    registerGettingStarted(services),
    registerProblems(services),
    registerLanguageHelp(services),
    registerBoard(services),
    registerAttention(services),
    registerReview(services),
    registerOwnership(services),
    registerProfiles(services),
    registerNextStep(services),
    registerHandOver(services),
    registerChatTools(services),
  );
  return createApi(services);
}
