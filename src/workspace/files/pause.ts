import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 8;
let sliceStart = performance.now();

/** Lets the extension host serve others if this slice of work has run long enough. */
export async function pauseIfDue(): Promise<void> {
  if (performance.now() - sliceStart < SLICE_MS) return;
  await setImmediate();
  sliceStart = performance.now();
}
