import { setTimeout } from 'node:timers/promises';

/** Repeats a check until it stops throwing, and returns its value. The deadline only ends a hang. */
export async function eventually<T>(check: () => T | Promise<T>, deadline = 30_000): Promise<T> {
  const end = Date.now() + deadline;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
      await setTimeout(20);
    }
  }
}
