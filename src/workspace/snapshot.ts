import { snapshotOf, type ProjectSnapshot } from '../core/projects/snapshot.ts';
import type { ProfileRepository } from './profiles/profile-repository.ts';
import type { Store } from './store/store.ts';

/** Resolves when every project's missions and profiles are read. */
export async function readEverything(store: Store, profiles: ProfileRepository): Promise<void> {
  await store.ready();
  await Promise.all(store.projects.map(({ root }) => profiles.catalog(root)));
}

export function takeSnapshot(
  store: Store,
  profiles: ProfileRepository,
): { projects: ProjectSnapshot[] } {
  return {
    projects: store.projects.map((project) =>
      snapshotOf(project, profiles.loaded(project.root)?.problems),
    ),
  };
}
