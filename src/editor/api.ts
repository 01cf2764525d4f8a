import * as vscode from 'vscode';
import { requestSchema, type ActionRequest } from '../core/actions/request.ts';
import type { Lane } from '../core/lanes/lane.ts';
import type { MissionRef, WorkPackageRef } from '../core/missions/refs.ts';
import type { NextStepSummary } from '../core/next-step/decision.ts';
import { suggestProfiles, type TaskContext } from '../core/profiles/matching.ts';
import { workloadOf } from '../core/profiles/workload.ts';
import type { ProjectSnapshot } from '../core/projects/snapshot.ts';
import { readChanges } from '../workspace/review/read-changes.ts';
import { readEverything, takeSnapshot } from '../workspace/snapshot.ts';
import { chosenName } from './actions/action-runner.ts';
import type { Needs } from './services.ts';

/** What `activate()` returns. See docs/api.md. */
export interface KittyBoardApi {
  ready(): Promise<void>;
  snapshot(): { projects: ProjectSnapshot[] };
  onDidChange: vscode.Event<void>;
  act(request: ActionRequest): Promise<{ ok: true; lane: Lane } | { ok: false; reason: string }>;
  /** Rejects, with the reason, when the changes cannot be known. */
  changedFiles(ref: WorkPackageRef): Promise<string[]>;
  nextStep(ref: MissionRef): Promise<NextStepSummary>;
  profile(project: string, id: string): Promise<object | undefined>;
  suggestProfiles(project: string, context: TaskContext): Promise<{ id: string; score: number }[]>;
}

export function createApi({
  context,
  store,
  writer,
  profiles,
  nextSteps,
}: Needs<'context' | 'store' | 'writer' | 'profiles' | 'nextSteps'>): KittyBoardApi {
  const changed = new vscode.EventEmitter<void>();
  context.subscriptions.push(
    changed,
    store.onDidChange(() => changed.fire()),
    profiles.onDidChange(() => changed.fire()),
  );

  const catalogOf = async (project: string): Promise<ReturnType<typeof profiles.loaded>> => {
    await store.ready();
    return store.project(project) && profiles.catalog(project);
  };

  return {
    ready: () => readEverything(store, profiles),
    snapshot: () => takeSnapshot(store, profiles),
    onDidChange: changed.event,
    async act(request) {
      const { data, error } = requestSchema.safeParse(request);
      if (error) {
        return {
          ok: false,
          reason: `"${error.issues[0]?.path.join('.')}" is missing or not valid in the request.`,
        };
      }
      const result = await writer.act(data, { person: chosenName() });
      return result.ok ? result : { ok: false, reason: result.reason };
    },
    async changedFiles(ref) {
      await store.ready();
      await store.reload(ref);
      const { files, unknown } = await readChanges(store, ref);
      if (unknown) throw new Error(unknown);
      return [...new Set(files.map(({ path }) => path))];
    },
    nextStep: (ref) => nextSteps.nextStep(ref),
    profile: async (project, id) => (await catalogOf(project))?.profile(id),
    async suggestProfiles(project, taskContext) {
      const catalog = await catalogOf(project);
      const suggestions = catalog
        ? suggestProfiles(catalog, taskContext, { workload: workloadOf(store.project(project)) })
        : [];
      return suggestions.map(({ id, score }) => ({ id, score }));
    },
  };
}
