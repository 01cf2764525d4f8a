// Acts through Kitty Board's writer in a process of its own. Prints one line for each outcome.
// Says when it is ready, then waits for a line on its input, so that several can start together.
import { once } from 'node:events';
import { writeSync } from 'node:fs';
import { Store } from '../../../src/workspace/store/store.ts';
import { Writer } from '../../../src/workspace/writing/writer.ts';

const { request, moves, user } = JSON.parse(process.argv[2]);
const say = (message) => writeSync(1, `${JSON.stringify(message)}\n`);
if (user) process.setuid(user);

const store = new Store();
const writer = new Writer(store);
writer.onDidNotice(({ message }) => say({ notice: message }));
writer.onDidWrite(({ eventIds }) => eventIds.forEach((acknowledged) => say({ acknowledged })));
store.open([request.project], { isTrusted: true });
await store.ready();
say({ ready: true });
await once(process.stdin, 'data');

if (moves) {
  const lanes = ['planned', 'claimed', 'in_progress', 'for_review', 'blocked'];
  for (let made = 0, turn = 0; made < moves; turn++) {
    const result = await writer.act({
      ...request,
      action: 'force',
      text: 'Race',
      lane: lanes[turn % lanes.length],
    });
    if (result.ok) made++;
    else if (!result.reason.includes('needs one of these lanes')) throw new Error(result.reason);
  }
} else {
  say({ result: await writer.act(request) });
}
process.exit();
