// Stands in for `console` in code bundled for the extension host, where the real one is full of
// the editor's own noise. The launcher prints this file as it grows.
import { Console } from 'node:console';
import { appendFileSync } from 'node:fs';
import { Writable } from 'node:stream';

export const console = new Console(
  new Writable({
    write(chunk: Buffer, _encoding, done) {
      appendFileSync(process.env.KITTY_BOARD_HOST_OUTPUT ?? '', chunk);
      done();
    },
  }),
);
