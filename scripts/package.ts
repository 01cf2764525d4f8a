// Builds the extension and packs it as a .vsix at the top level.
import { statSync } from 'node:fs';
import { createVSIX } from '@vscode/vsce';
import { root, vsixPath } from './support/paths.ts';
import { run } from './support/programs.ts';

const MAX_BYTES = 1_000_000;

run(process.execPath, ['esbuild.config.mjs', '--notices']);
await createVSIX({
  cwd: root,
  packagePath: vsixPath,
  dependencies: false,
  allowMissingRepository: true,
  allowUnusedFilesPattern: true,
  rewriteRelativeLinks: false,
});
const { size } = statSync(vsixPath);
if (size > MAX_BYTES) throw new Error(`The package is ${size} bytes. The limit is ${MAX_BYTES}.`);
