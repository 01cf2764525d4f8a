// Sets up a fresh clone, runs the checks and every suite, and totals the results.
import { rmSync } from 'node:fs';
import { installDependencies } from './support/dependencies.ts';
import { resultsFolder } from './support/paths.ts';
import { npm } from './support/programs.ts';
import { readStats, type Stats } from './support/stats.ts';

const total: Stats = { passes: 0, failures: 0, pending: 0 };
const failedSteps: string[] = [];

function step(script: string, suite?: string): void {
  console.log(`\n> npm run ${script}`);
  let succeeded = true;
  try {
    npm(['run', '--silent', script]);
  } catch {
    succeeded = false;
    failedSteps.push(script);
  }
  const stats = suite ? readStats(suite) : undefined;
  total.passes += stats?.passes ?? 0;
  total.pending += stats?.pending ?? 0;
  // A step that fails outside any test counts as one failure.
  total.failures += stats?.failures || (succeeded ? 0 : 1);
}

installDependencies();
rmSync(resultsFolder, { recursive: true, force: true });
step('check');
step('test:unit', 'unit');
step('test:host', 'host');
if (process.platform === 'win32') console.log('\nUI tests need code-server, which Windows lacks.');
else step('test:ui', 'ui');

if (failedSteps.length > 0) console.log(`\nFailed: ${failedSteps.join(', ')}`);
const skipped = total.pending > 0 ? `, ${total.pending} skipped` : '';
console.log(`\n${total.passes} passed, ${total.failures} failed${skipped}`);
process.exitCode = total.failures > 0 ? 1 : 0;
