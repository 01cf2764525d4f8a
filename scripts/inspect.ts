// Prints what the API's snapshot() would return for some folders, without an editor.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { installDependencies } from './support/dependencies.ts';

const folders = process.argv.slice(2).map((folder) => resolve(process.env.INIT_CWD ?? '.', folder));
const missing = folders.find((folder) => !existsSync(folder));
if (folders.length === 0 || missing) {
  console.error(missing ? `${missing} does not exist.` : 'Usage: npm run -s inspect -- FOLDER');
  process.exit(2);
}

installDependencies();
const { ProfileRepository } = await import('../src/workspace/profiles/profile-repository.ts');
const { readEverything, takeSnapshot } = await import('../src/workspace/snapshot.ts');
const { Store } = await import('../src/workspace/store/store.ts');

const store = new Store();
const profiles = new ProfileRepository(store.reads, { isTrusted: () => true });
store.reads.onDidFail((error) => {
  console.error(error);
  process.exitCode = 1;
});
store.open(folders, { isTrusted: true });
await readEverything(store, profiles);
console.log(JSON.stringify(takeSnapshot(store, profiles), null, 2));
store.dispose();
