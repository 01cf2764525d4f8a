import * as vscode from 'vscode';
import type { Action } from '../../core/actions/action-table.ts';
import { laneState } from '../../core/lanes/lane-states.ts';
import type { BoardLane, Role } from '../../core/lanes/lane.ts';
import { homePath, type Mission } from '../../core/missions/mission.ts';
import { parseTaskBoxes, TASKS_FILE } from '../../core/missions/task-boxes.ts';
import type { WorkPackage } from '../../core/missions/work-package.ts';
import type { ProjectSettings } from '../../core/projects/settings.ts';
import { excerpt } from '../../core/text/wording.ts';
import { readText, type Files } from '../../workspace/files/files.ts';
import { plain } from '../support/plain-text.ts';
import { askLine, askOne, askSome } from '../support/questions.ts';

// Each resolves to undefined when the person backs out.

export async function askLane(
  title: string,
  { to }: Action,
  workPackages: readonly WorkPackage[],
): Promise<BoardLane | undefined> {
  const items = to
    .filter((lane) => workPackages.some((workPackage) => workPackage.lane !== lane))
    .map((lane) => ({ label: `$(${laneState(lane).icon}) ${laneState(lane).label}`, lane }));
  return (await askOne(items, { title, placeHolder: 'Choose a lane' }))?.lane;
}

export async function askText(
  title: string,
  { text = 'reason', warning }: Action,
  draft?: string,
): Promise<string | undefined> {
  const question =
    text === 'feedback'
      ? 'What must change? This is saved as a review cycle.'
      : 'Why? This goes into the status log.';
  return askLine({
    title,
    prompt: warning ? `${warning} ${question}` : question,
    placeHolder: text === 'feedback' ? 'Feedback' : 'Reason',
    value: draft,
    validateInput: (value) => (value.trim() === '' ? `Enter the ${text} first.` : undefined),
  });
}

export async function askAgent(
  title: string,
  role: Role,
  { tools, preferredTools }: ProjectSettings,
): Promise<string | undefined> {
  const preferred = preferredTools[role];
  const items = [
    ...tools
      .toSorted((a, b) => Number(b === preferred) - Number(a === preferred))
      .map((tool) => ({
        label: `$(hubot) ${plain(excerpt(tool))}`,
        description: tool === preferred ? `preferred ${role}` : '',
        tool,
      })),
    { label: '$(edit) Another name…', tool: undefined },
  ];
  const picked =
    tools.length > 0 ? await askOne(items, { title, placeHolder: 'Choose an agent' }) : items[0];
  if (!picked || picked.tool) return picked?.tool;
  const prompt = 'The name that the agent passes to Spec Kitty as --agent';
  return (await askLine({ title, prompt }))?.trim() || undefined;
}

/** Resolves to the subtasks whose state the person changed. */
export async function askSubtasks(
  title: string,
  workPackage: WorkPackage,
  mission: Mission,
  files: Files,
): Promise<Record<string, boolean> | undefined> {
  const boxes = parseTaskBoxes(readText(files, homePath(mission, TASKS_FILE))?.text ?? '').get(
    workPackage.id,
  );
  const items = workPackage.subtasks.map(({ id, done }) => ({
    label: plain(excerpt(id)),
    description: plain(excerpt(boxes?.find((box) => box.id === id)?.title ?? '')),
    picked: done,
    id,
  }));
  const chosen = await askSome(items, { title, placeHolder: 'Tick the subtasks that are done' });
  const changed = chosen && items.filter((item) => chosen.includes(item) !== item.picked);
  return changed?.length
    ? Object.fromEntries(changed.map(({ id, picked }) => [id, !picked]))
    : undefined;
}

export async function askConfirmation(
  { title }: Action,
  doubts: readonly string[],
): Promise<boolean> {
  const button = `${title} Anyway`;
  const detail = plain(doubts.join('\n'));
  return (
    (await vscode.window.showWarningMessage(
      `${title} anyway?`,
      { modal: true, detail },
      button,
    )) === button
  );
}
