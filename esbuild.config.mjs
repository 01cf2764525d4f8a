import { build, context } from 'esbuild';
import { writeNotices } from './scripts/support/notices.ts';

const watch = process.argv.includes('--watch');

const shared = {
  absWorkingDir: import.meta.dirname,
  bundle: true,
  minify: !watch && !process.argv.includes('--debug'),
  sourcemap: true,
  metafile: true,
  outdir: 'dist',
  logLevel: watch ? 'info' : 'warning',
};

const bundles = [
  {
    ...shared,
    entryPoints: { extension: 'src/extension.ts', launcher: 'src/workspace/terminals/launcher.ts' },
    outExtension: { '.js': '.cjs' },
    platform: 'node',
    format: 'cjs',
    // The extension runs on the editor's Node, which is older than the tooling's.
    target: 'node22',
    mainFields: ['module', 'main'],
    external: ['vscode'],
  },
  {
    ...shared,
    entryPoints: { board: 'src/webview/main.tsx' },
    format: 'esm',
    target: 'es2024',
    // The icon font lands beside board.css, which refers to it by a relative address.
    loader: { '.ttf': 'file' },
    assetNames: '[name]',
  },
];

if (watch) {
  await Promise.all(bundles.map(async (options) => (await context(options)).watch()));
} else {
  const results = await Promise.all(bundles.map((options) => build(options)));
  if (process.argv.includes('--notices')) writeNotices(results.map(({ metafile }) => metafile));
}
