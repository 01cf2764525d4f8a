import type * as vscode from 'vscode';
import { ownedFilesOf, profileChoices, type ProfileQuestion } from '../../core/profiles/choices.ts';
import type { Suggestion } from '../../core/profiles/matching.ts';
import { workloadOf } from '../../core/profiles/workload.ts';
import { excerpt } from '../../core/text/wording.ts';
import { DiskFiles } from '../../workspace/files/disk-files.ts';
import { sampleOwnedFiles } from '../../workspace/profiles/owned-files.ts';
import type { Needs } from '../services.ts';
import { plain } from '../support/plain-text.ts';
import { askOne } from '../support/questions.ts';
import { separator } from '../support/separator.ts';

export interface PickOptions extends ProfileQuestion {
  readonly title: string;
  /** The project's root. */
  readonly project: string;
}

interface Item extends vscode.QuickPickItem {
  readonly id?: string;
}

/**
 * Offers the best profiles with the reasons for each score. Resolves to an id, to "" for "No profile",
 * or to undefined when the person backs out. An action whose `profile` is "" does not ask again.
 */
export async function pickProfile(
  { store, profiles }: Needs<'store' | 'profiles'>,
  { title, project, ...question }: PickOptions,
): Promise<string | undefined> {
  const { planned, fitting, others } = profileChoices(await profiles.catalog(project), question, {
    workload: workloadOf(store.project(project)),
    existingFiles: sampleOwnedFiles(new DiskFiles(project), ownedFilesOf(question.workPackages)),
  });
  const scored = fitting.map((suggestion) => scoredItem(suggestion, suggestion.id === planned));
  const items: Item[] = [
    separator('best fit'),
    ...scored.slice(0, 3),
    separator(),
    { id: '', label: '$(circle-slash) No profile' },
    separator('next best'),
    ...scored.slice(3),
    separator('other roles'),
    ...others.map(({ id, profile }) => ({
      id,
      label: `$(hubot) ${plain(excerpt(id))}`,
      description: plain(excerpt(profile.roles.join(', '))),
    })),
  ];
  const picked = await askOne(items, {
    title,
    placeHolder: 'Choose an agent profile',
    matchOnDescription: true,
  });
  return picked?.id;
}

function scoredItem(
  { id, score, profile, load, isFull, reasons }: Suggestion,
  isPlanned: boolean,
): Item {
  const facts = [
    ...(isPlanned ? ['as planned'] : []),
    `score ${score.toFixed(2)}`,
    `${load} of ${profile['max-concurrent-tasks']} active`,
  ];
  return {
    id,
    label: `$(${isFull ? 'warning' : 'hubot'}) ${plain(excerpt(id))}`,
    description: facts.join(' · '),
    detail: plain(reasons.join(' · ')),
  };
}
