import * as vscode from 'vscode';
import { requestSchema, type ActionRequest } from '../core/actions/request.ts';
import type { Lane } from '../core/lanes/lane.ts';
import { suggestProfiles, type TaskContext } from '../core/profiles/matching.ts';
import { workloadOf } from '../core/profiles/workload.ts';
import type { ProjectSnapshot } from '../core/projects/snapshot.ts';
import { readEverything, takeSnapshot } from '../workspace/snapshot.ts';
import { chosenName } from './actions/action-runner.ts';
import type { Needs } from './services.ts';

/** What `activate()` returns. See docs/api.md. */
export interface KittyBoardApi {
  ready(): Promise<void>;
  snapshot(): { projects: ProjectSnapshot[] };
  onDidChange: vscode.Event<void>;
  act(request: ActionRequest): Promise<{ ok: true; lane: Lane } | { ok: false; reason: string }>;
  profile(project: string, id: string): Promise<object | undefined>;
  suggestProfiles(project: string, context: TaskContext): Promise<{ id: string; score: number }[]>;
}

export function createApi({
  context,
  store,
  writer,
  profiles,
}: Needs<'context' | 'store' | 'writer' | 'profiles'>): KittyBoardApi {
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
      if (error)
        return {
          ok: false,
          reason: `"${error.issues[0]?.path.join('.')}" is missing or not valid in the request.`,
        };
      const result = await writer.act(data, { person: chosenName() });
      return result.ok ? result : { ok: false, reason: result.reason };
    },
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
