import type Mocha from 'mocha';

/** What each running `describe`, and innermost the running test, has yet to clean up. */
const scopes: (() => unknown)[][] = [];
const witnesses = new Set<(title: string) => Promise<void>>();

/** Cleans up after the running test or, when called from a `before` hook, after its `describe`. */
export function cleanUpLater(cleanUp: () => unknown): void {
  scopes.at(-1)?.push(cleanUp);
}

/** Calls back between each failure and its clean-up, until the result is called. */
export function afterFailure(witness: (title: string) => Promise<void>): () => void {
  witnesses.add(witness);
  return () => witnesses.delete(witness);
}

/** Runs mocha's tests with the two functions above at their service. */
export function runWithLifetimes(mocha: Mocha): Promise<Mocha.Stats | undefined> {
  const failures: string[] = [];
  const enter = (): void => void scopes.push([]);
  const leave = async (): Promise<void> => {
    const cleanUps = scopes.pop() ?? [];
    for (const title of failures.splice(0)) {
      await Promise.allSettled([...witnesses].map((witness) => witness(title)));
    }
    for (const cleanUp of cleanUps.toReversed()) await cleanUp();
  };
  mocha.suite.beforeEach(enter);
  mocha.suite.afterEach(leave);

  return new Promise((resolve) => {
    const runner = mocha.run(() => resolve(runner.stats));
    runner.on('fail', (test) => failures.push(test.fullTitle()));
    runner.on('suite', (suite) => {
      enter();
      suite.afterAll(leave);
    });
  });
}
