import * as vscode from 'vscode';
import type { WorkPackageRef } from '../../core/missions/refs.ts';
import { isReadyToLand, nextToReview } from '../../core/review/rounds.ts';
import { excerpt } from '../../core/text/wording.ts';
import { readChanges } from '../../workspace/review/read-changes.ts';
import type { Store } from '../../workspace/store/store.ts';
import type { Needs } from '../services.ts';
import { plain } from '../support/plain-text.ts';
import { workPackageLabel } from '../support/references.ts';
import type { Reviews } from './reviews.ts';

/** Opens all of a work package's changes. In a later round, offers only what is new. */
export async function openAndOfferNews(
  { store }: Needs<'store'>,
  reviews: Reviews,
  ref: WorkPackageRef,
): Promise<void> {
  await reviews.open({ ref });
  const news = reviews.sinceLastReview(ref);
  if (!news || (await readChanges(store, ref, news)).files.length === 0) return;
  offer(`${ref.workPackage} was reviewed before and has changed since.`, ref, {
    [`Show Changes ${news.caption?.replaceAll(/\b\w/g, (letter) => letter.toUpperCase())}`]:
      'openNewChanges',
  });
}

/** After a verdict: the next review or, when everything is approved, accepting and merging. */
export function offerWhatFollows(
  store: Store,
  ref: WorkPackageRef,
  verdict: 'approve' | 'requestChanges',
): void {
  const mission = store.mission(ref);
  if (!mission) return;
  const outcome = `${ref.workPackage} ${verdict === 'approve' ? 'is approved' : 'was sent back'}.`;
  const next = nextToReview(mission, store.missions(), Date.now());
  if (isReadyToLand(mission)) {
    offer(`Every work package of ${excerpt(mission.meta.title)} is approved.`, mission.ref, {
      'Accept Mission': 'acceptMission',
      'Merge Mission': 'mergeMission',
    });
  }
  if (!next) return;
  const other = store.mission(next.ref);
  const where = other && other !== mission ? ` in ${excerpt(other.meta.title)}` : '';
  offer(`${outcome} Next to review${where}: ${workPackageLabel(next)}.`, next.ref, {
    [`Review ${next.id}`]: 'review',
  });
}

function offer(
  message: string,
  argument: object,
  commandsByButton: Readonly<Record<string, string>>,
): void {
  void vscode.window
    .showInformationMessage(plain(message), ...Object.keys(commandsByButton))
    .then(
      (chosen) =>
        chosen &&
        vscode.commands.executeCommand(`kittyBoard.${commandsByButton[chosen]}`, argument),
    );
}
