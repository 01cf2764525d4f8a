import * as vscode from 'vscode';
import type { Frame, Scope } from '../../core/board/frame.ts';
import { compareMissions, compareSteadily, type Mission } from '../../core/missions/mission.ts';
import { counted, excerpt } from '../../core/text/wording.ts';
import type { Store } from '../../workspace/store/store.ts';
import { plain } from '../support/plain-text.ts';
import { separator } from '../support/separator.ts';

export function missionsIn(store: Store, scope: Scope): Mission[] {
  if (scope !== 'unfinished') return [store.mission(scope) ?? []].flat();
  return store
    .missions()
    .filter(({ isFinished }) => !isFinished)
    .sort(compareSteadily);
}

/** The mission in which something last happened, preferably an unfinished one. */
export function defaultScope(store: Store): Scope {
  return store.missions().sort(compareMissions)[0]?.ref ?? 'unfinished';
}

export function titleOf({ scope, missions: [mission] }: Frame): string {
  return scope !== 'unfinished' && mission
    ? `Board: ${plain(excerpt(mission.title, 40))}`
    : 'Board';
}

export async function pickScope(store: Store): Promise<Scope | undefined> {
  type Item = vscode.QuickPickItem & { scope?: Scope };
  const section = (label: string, missions: readonly Mission[]): Item[] => [
    separator(label),
    ...missions.map(({ ref, meta, progress }) => {
      const project = store.projects.length > 1 && store.project(ref.project)?.name;
      return {
        label: plain(excerpt(meta.title)),
        description: plain(
          [`${Math.round(progress)}%`, project, ref.mission].filter(Boolean).join(' · '),
        ),
        scope: ref,
      };
    }),
  ];
  const unfinished = missionsIn(store, 'unfinished');
  const finished = store.missions().filter(({ isFinished }) => isFinished);
  const items: Item[] = [
    {
      label: '$(layers) All unfinished missions',
      description: counted(unfinished.length, 'mission'),
      scope: 'unfinished',
    },
    ...section('unfinished', unfinished),
    ...section('finished', finished.sort(compareMissions)),
  ];
  const picked = await vscode.window.showQuickPick(items, {
    title: 'Switch Mission',
    placeHolder: 'Search missions by title or folder',
    matchOnDescription: true,
  });
  return picked?.scope;
}
