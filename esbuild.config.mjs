import { build, context } from 'esbuild';

const watch = process.argv.includes('--watch');

const shared = {
  absWorkingDir: import.meta.dirname,
  bundle: true,
  minify: !watch,
  sourcemap: true,
  metafile: true,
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
    // The icon font lands beside board.css, which refers to it by a relative address.
    loader: { '.ttf': 'file' },
    assetNames: '[name]',
  },
];

/** Builds both bundles, and returns the files whose contents went into them. */
export async function buildAll() {
  const results = await Promise.all(bundles.map((options) => build(options)));
  return results
    .flatMap(({ metafile }) => Object.values(metafile.outputs))
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .map(([file]) => file);
}

if (watch) await Promise.all(bundles.map(async (options) => (await context(options)).watch()));
else if (import.meta.main) await buildAll();
