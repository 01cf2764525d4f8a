// A simulated agent. It takes the mission's lock, moves its work package and commits, until its time is up.
import { setTimeout } from 'node:timers/promises';
import { Store } from '../../src/workspace/store/store.ts';
import { Writer } from '../../src/workspace/writing/writer.ts';
import { ROAD } from './generate-mission.ts';
import { Random } from './random.ts';

const { ref, endsAt, seed } = JSON.parse(process.argv[2] ?? '');
const random = new Random(seed);
const store = new Store();
const writer = new Writer(store);
store.open([ref.project], { isTrusted: true });
await store.ready();

while (Date.now() < endsAt) {
  await setTimeout(random.between(200, 2000));
  const current = store.workPackage(ref)?.lane;
  const lane = random.oneOf([...ROAD, 'blocked' as const].filter((other) => other !== current));
  const request = { ...ref, action: 'force', lane, text: random.title(8), confirmed: true };
  const result = await writer.act(request, { person: `agent-${seed}` });
  if (!result.ok) throw new Error(`${ref.workPackage} could not move: ${result.reason}`);
}
process.exit();
