import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { createBirpc, type BirpcReturn } from 'birpc';

/** Calls between the benchmark and its extension host, as lines of JSON. */
export function connect<Remote extends object>(
  socket: Socket,
  offered: object,
): BirpcReturn<Remote, object> {
  const lines = createInterface(socket);
  // A host's socket is reset when its window moves on to another folder.
  for (const source of [socket, lines]) source.on('error', () => socket.destroy());
  const rpc = createBirpc<Remote, object>(offered, {
    post: (line: string) => socket.write(`${line}\n`),
    on: (listener) => lines.on('line', listener),
    serialize: (message) =>
      JSON.stringify(message, (_, value) => (value instanceof Error ? value.stack : value)),
    deserialize: (line) => JSON.parse(line),
    timeout: 90_000,
  });
  socket.once('close', () => rpc.$close());
  return rpc;
}
