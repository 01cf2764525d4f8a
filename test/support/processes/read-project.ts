// Prints the snapshot of the project at a folder.
import { snapshotOf } from '../../../src/core/projects/snapshot.ts';
import { Store } from '../../../src/workspace/store/store.ts';

const store = new Store();
store.open([process.argv[2]], { isTrusted: true });
await store.ready();
console.log(JSON.stringify(snapshotOf(store.projects[0])));
store.dispose();
