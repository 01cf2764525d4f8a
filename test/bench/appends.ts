import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { ulid } from 'ulid';
import type { Lane } from '../../src/core/lanes/lane.ts';
import { LOG_FILE } from '../../src/core/status-log/rows.ts';
import { timestamp } from '../../src/core/text/time.ts';

export const logOf = (root: string, mission: string): string =>
  join(root, 'kitty-specs', mission, LOG_FILE);

/** Each call moves a work package to the other of two lanes, as another program would. */
export function shuttle(
  root: string,
  mission: string,
  workPackage: string,
  lanes: readonly [Lane, Lane],
): (turn: number) => { to: Lane; append: () => number } {
  return (turn) => {
    const [from, to] = turn % 2 === 0 ? lanes : [lanes[1], lanes[0]];
    const append = (): number => {
      const row = {
        actor: 'claude',
        at: timestamp(Date.now()),
        event_id: ulid(),
        execution_mode: 'worktree',
        force: true,
        from_lane: from,
        mission_slug: mission,
        reason: 'Benchmark',
        to_lane: to,
        wp_id: workPackage,
      };
      const startedAt = Date.now();
      appendFileSync(logOf(root, mission), `${JSON.stringify(row)}\n`);
      return startedAt;
    };
    return { to, append };
  };
}
