import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { resultsFolder } from './paths.ts';

export interface Stats {
  passes: number;
  failures: number;
  pending: number;
}

export const statsPath = (suite: string): string => join(resultsFolder, `${suite}.json`);

/** Mocha's counts from a suite's last run, unless that run never reached its end. */
export function readStats(suite: string): Stats | undefined {
  const path = statsPath(suite);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
}
