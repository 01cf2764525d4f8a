// Writes as releases of the CLI do, sharing no code with ours: the `flock` program takes the lock,
// and the style says whether the log is replaced by rename and the lock file deleted on release.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { rowsIn, transition } from '../projects.ts';

const { log, lock, moves, style } = JSON.parse(process.argv[2]);
const say = (message) => fs.writeSync(1, `${JSON.stringify(message)}\n`);
fs.mkdirSync(dirname(lock), { recursive: true });
say({ ready: true });
await once(process.stdin, 'data');

for (let made = 0; made < moves;) {
  const descriptor = fs.openSync(lock, 'a');
  execFileSync('flock', ['-x', '3'], { stdio: ['ignore', 'ignore', 'inherit', descriptor] });
  if (fs.statSync(lock, { throwIfNoEntry: false })?.ino === fs.fstatSync(descriptor).ino) {
    const before = fs.readFileSync(log, 'utf8');
    const rows = rowsIn(log);
    const from = rows.findLast(({ kind }) => !kind).to_lane;
    const time = Math.max(Date.now(), Date.parse(rows.at(-1).at) + 1);
    const at = new Date(time).toISOString().replace('Z', '000+00:00');
    const row = transition('WP01', from, from === 'blocked' ? 'planned' : 'blocked', {
      at,
      force: true,
    });
    if (style === 'renames') {
      fs.writeFileSync(`${log}.${process.pid}.tmp`, before + row);
      fs.renameSync(`${log}.${process.pid}.tmp`, log);
    } else {
      fs.appendFileSync(log, row);
    }
    say({ acknowledged: JSON.parse(row).event_id });
    if (style === 'deletesLock') fs.unlinkSync(lock);
    made++;
  }
  fs.closeSync(descriptor);
}
process.exit();
