// Times are taken inside the page, so that none includes the driver's own delays. Each ends when
// the page has changed and been laid out. All processes share the machine's clock.
import type { Frame } from 'playwright-core';

export const inView = (title: string, selector: string): string =>
  `.pane:has(.pane-header[aria-label^="${title}"]) ${selector}`;

export const LANES_ROW = inView('Lanes', '.monaco-list-row');

/** A condition for `until`. */
export const shows = (selector: string): string =>
  `document.querySelector(${JSON.stringify(selector)})`;

/** Source text for a promise of the time at which a condition first holds. */
export const when = (condition: string): string => `new Promise((resolve) => {
  const observer = new MutationObserver(() => {
    if (!(${condition})) return;
    observer.disconnect();
    document.body.offsetHeight;
    resolve(Date.now());
  });
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
})`;

export const SIDEBAR_TAB = '.activitybar [role=tab]:has([aria-label^="Spec Kitty"])';

/** Runs in each new page: opens the sidebar as early as can be, and notes what first shows when. */
export const ON_EVERY_PAGE = `
  if (window === top) {
    ${when(shows(SIDEBAR_TAB))}.then(() => {
      const tab = ${shows(SIDEBAR_TAB)};
      if (tab.ariaSelected !== 'true') tab.querySelector('a').click();
    });
    window.firstMissionAt = ${when(shows(LANES_ROW))};
  } else if (parent === top) {
    // A webview writes its page into an inner frame, which no observer outlasts.
    window.firstCardAt = new Promise((resolve) => {
      const timer = setInterval(() => {
        const page = document.querySelector('#active-frame')?.contentDocument;
        if (!page?.querySelector('[data-work-package]')?.offsetHeight) return;
        clearInterval(timer);
        resolve(Date.now());
      }, 4);
    });
  }`;

/** Awaits a time that the page notes under this name. */
export function noted(frame: Frame, name: `${string}At`): Promise<number> {
  return frame.evaluate(orGiveUp(`window.${name}`, name));
}

/**
 * The milliseconds from a cause until a condition holds. The cause returns the time at which it
 * began; otherwise that is the time of the last input that the page received.
 */
export async function until(
  frame: Frame,
  condition: string,
  cause: () => Promise<number | void> | number,
): Promise<number> {
  if (await frame.evaluate(`!!(${condition})`)) throw new Error(`Already true: ${condition}`);
  await frame.evaluate(`{
    let inputAt;
    const listening = new AbortController();
    for (const type of ['pointerup', 'keydown'])
      addEventListener(type, () => (inputAt = Date.now()), { capture: true, signal: listening.signal });
    window.measured = ${when(condition)}.then((endedAt) => (listening.abort(), { inputAt, endedAt }));
    undefined;
  }`);
  const startedAt = await cause();
  const { inputAt, endedAt } = await frame.evaluate<{ inputAt: number; endedAt: number }>(
    orGiveUp('window.measured', condition),
  );
  return endedAt - (startedAt ?? inputAt);
}

/** A condition that holds once the text of an element is no longer what it is now. */
export async function textChanges(frame: Frame, selector: string): Promise<string> {
  const text = `${shows(selector)}?.textContent`;
  return `${text} !== ${JSON.stringify(await frame.evaluate(text))}`;
}

function orGiveUp(promise: string, what: string): string {
  const failure = `new Error(${JSON.stringify(`Waited in vain for ${what}`)})`;
  return `Promise.race([${promise}, new Promise((_, reject) => setTimeout(reject, 40_000, ${failure}))])`;
}
