import { build, context } from 'esbuild';

const watch = process.argv.includes('--watch');

const shared = {
  absWorkingDir: import.meta.dirname,
  bundle: true,
  minify: !watch,
  sourcemap: true,
  outdir: 'dist',
  logLevel: watch ? 'info' : 'warning',
};

const bundles = [
  {
    ...shared,
    entryPoints: ['src/extension.ts'],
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
    loader: { '.ttf': 'file' },
  },
];

await Promise.all(
  bundles.map(async (options) => (watch ? (await context(options)).watch() : build(options))),
);
