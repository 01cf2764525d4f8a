// Builds the extension and packs it as a .vsix at the top level.
import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { buildAll } from '../esbuild.config.mjs';
import { thirdPartyNotices } from './support/notices.ts';
import { root, vsixPath } from './support/paths.ts';

const MAX_BYTES = 1_000_000;

const bundled: string[] = await buildAll();
writeFileSync(join(root, 'dist', 'THIRD-PARTY-NOTICES.txt'), thirdPartyNotices(bundled));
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
