import { snapshotOf } from '../../src/core/projects/snapshot.ts';
import { Store } from '../../src/workspace/store/store.ts';

const opened = [];
const failures = [];

afterEach(() => {
  for (const store of opened.splice(0)) store.dispose();
  if (failures.length > 0) throw failures.splice(0)[0];
});

/** A store that has read these folders. It is disposed after the test, which a failed read fails. */
export async function openStore(folders, { isTrusted = true } = {}) {
  const store = new Store();
  opened.push(store);
  store.reads.onDidFail((error) => failures.push(error));
  store.open([folders].flat(), { isTrusted });
  await store.ready();
  return store;
}

/** The API's view of the first project in a folder. */
export async function snapshotAt(folder, options) {
  return snapshotOf((await openStore(folder, options)).projects[0]);
}

/** Work package ids to lanes, for a mission of a store or of a snapshot. */
export function lanesOf({ workPackages }) {
  const entries = workPackages instanceof Map ? [...workPackages] : Object.entries(workPackages);
  return Object.fromEntries(entries.map(([id, { lane }]) => [id, lane]));
}
