import * as vscode from 'vscode';
import { DEFAULT_COMMANDS } from '../../core/hand-over/agents.ts';
import { builtInFamilies, builtInSteps } from '../../core/next-step/families.ts';
import {
  createArguments,
  finalizeArguments,
  initArguments,
  slugOf,
} from '../../core/next-step/planning-arguments.ts';
import type { Needs } from '../services.ts';
import { plain } from '../support/plain-text.ts';
import { askLine, askOne, askSome } from '../support/questions.ts';
import { requireTrust, runCli } from '../terminals/terminals.ts';
import { resolveDecision } from './run-commands.ts';

export async function initProject(): Promise<void> {
  requireTrust();
  const title = 'Set Up Spec Kitty';
  const folders = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath);
  const root = await pickFolder(title, folders, 'Open a folder first.');
  if (!root) return;
  const items = Object.keys(DEFAULT_COMMANDS).map((label) => ({ label }));
  const tools = await askSome(items, { title, placeHolder: 'Tick the coding agents that you use' });
  if (tools?.length) await runCli(root, initArguments(tools.map(({ label }) => label)), title);
}

export async function newMission({ store }: Needs<'store'>): Promise<void> {
  requireTrust();
  await store.ready();
  const title = 'New Mission';
  const roots = store.projects.map(({ root }) => root);
  const root = await pickFolder(title, roots, 'Set up Spec Kitty in this workspace first.');
  if (!root) return;
  const name = await askLine({
    title,
    prompt: 'A few words for the name of its folder and branches.',
    placeHolder: 'csv export',
    validateInput: (value) => (slugOf(value) ? undefined : 'Use letters from a to z, or digits.'),
  });
  if (!name) return;
  const families = builtInFamilies().map((family) => ({
    label: family,
    detail: builtInSteps(family)
      ?.map((step) => step.title)
      .join(' → '),
  }));
  const family = await askOne(families, { title, placeHolder: 'Choose its type' });
  if (family) await runCli(root, createArguments(name, family.label), title);
}

export async function finalizeTasks(
  services: Needs<'store' | 'nextSteps'>,
  argument: unknown,
): Promise<void> {
  const title = 'Finalize Tasks';
  const decision = await resolveDecision(services, argument, { name: 'finalizeTasks', title });
  if (decision) await runCli(decision.ref.project, finalizeArguments(decision.ref.mission), title);
}

async function pickFolder(
  title: string,
  folders: readonly string[],
  whenNone: string,
): Promise<string | undefined> {
  if (folders.length === 0) throw new Error(whenNone);
  if (folders.length === 1) return folders[0];
  const items = folders.map((folder) => ({ label: plain(folder), folder }));
  return (await askOne(items, { title, placeHolder: 'Choose a folder' }))?.folder;
}
