// Follows a project until its first mission is finished, and says whether it had to poll.
import { Store } from '../../../src/workspace/store/store.ts';
import { eventually } from '../eventually.ts';

const store = new Store();
let notice;
store.reads.onDidStartPolling((code) => (notice = code));
store.open([JSON.parse(process.argv[2])], { isTrusted: true });
await store.ready();
console.log(JSON.stringify({ notice }));
await eventually(() => store.missions()[0].isFinished || Promise.reject(new Error('Still stale')));
process.exit();
