import assert from 'node:assert/strict';
import type { FrameLocator, Locator, Page } from 'playwright-core';
import type { Settings } from '../../../scripts/editor/profile.ts';
import { eventually } from '../eventually.ts';

type Text = string | RegExp;

const MENU_MS = 4000;

export const THEMES = {
  light: { name: 'Default Light Modern', className: 'vs' },
  dark: { name: 'Default Dark Modern', className: 'vs-dark' },
  highContrast: { name: 'Default High Contrast', className: 'hc-black' },
};

/** One editor window, driven as a person would. Nouns return locators, which wait when used. */
export class Workbench {
  readonly page: Page;
  /** Changes settings. The window follows a moment later. */
  readonly configure: (settings: Settings) => void;

  constructor(page: Page, configure: (settings: Settings) => void) {
    this.page = page;
    this.configure = configure;
  }

  // The window

  /** Waits until the layout is restored and installed extensions have their commands and views. */
  async ready(): Promise<void> {
    await this.page.waitForFunction(
      `['code/didStartWorkbench', 'code/didLoadExtensions']
        .every((mark) => performance.getEntriesByName(mark).length)`,
      undefined,
      { timeout: 120_000, polling: 100 },
    );
  }

  async reload(): Promise<void> {
    await Promise.all([this.page.waitForEvent('load'), this.run('Developer: Reload Window')]);
    await this.ready();
  }

  async setTheme(theme: keyof typeof THEMES): Promise<void> {
    this.configure({ 'workbench.colorTheme': THEMES[theme].name });
    await this.page.locator(`.monaco-workbench.${THEMES[theme].className}`).waitFor();
  }

  resize(width: number, height: number): Promise<void> {
    return this.page.setViewportSize({ width, height });
  }

  async screenshot(path: string): Promise<void> {
    await this.page.screenshot({ path });
  }

  async close(): Promise<void> {
    if (this.page.isClosed()) return;
    // Leaving the page ends its extension host, which would otherwise wait hours for a reconnect.
    this.page.on('dialog', (dialog) => void dialog.accept());
    await this.page.goto('about:blank');
    await this.page.close();
  }

  // Palette, quick picks and input boxes

  /** Runs a command by its title in the palette, such as "Spec Kitty: Open Board". */
  async run(title: string): Promise<void> {
    // The palette keeps the commands that applied when it opened, so it may have to open again.
    await eventually(async () => {
      if (await this.quickInput().isVisible()) await this.page.keyboard.press('Escape');
      await this.#search(`>${title}`);
      await this.picks(title).first().waitFor({ timeout: 3000 });
    });
    await this.pick(title);
  }

  /** Opens a file by its path from the workspace folder. */
  async openFile(path: string): Promise<void> {
    const name = path.slice(path.lastIndexOf('/') + 1);
    await this.#search(path);
    await this.pick(name);
    await this.page.locator('.tab.active', { hasText: name }).first().waitFor();
  }

  async #search(text: string): Promise<void> {
    await this.page.keyboard.press('F1');
    await this.quickInput().locator('.quick-input-box input').fill(text);
  }

  /** The open quick pick or input box, or only one that shows this text. */
  quickInput(text?: Text): Locator {
    return this.page.locator('.quick-input-widget:visible', { hasText: text });
  }

  picks(text?: Text): Locator {
    return this.quickInput().locator('.quick-input-list .monaco-list-row', { hasText: text });
  }

  async pick(text: Text): Promise<void> {
    await this.picks(text).first().locator('.label-name').first().click();
  }

  /**
   * Answers "Choose a work package" from now on. A command also asks that when its row was being
   * redrawn as it was clicked, since the editor then passes no argument.
   */
  alwaysChoose(id: string): Promise<void> {
    const question = this.quickInput().getByPlaceholder('Choose a work package');
    return this.page.addLocatorHandler(question, () => this.pick(id));
  }

  /** Answers an input box. Give its title or prompt if another quick input may still be showing. */
  async answer(text: string, prompt?: Text): Promise<void> {
    const input = this.quickInput(prompt).locator('.quick-input-box input');
    await input.fill(text);
    await input.press('Enter');
  }

  // Sidebar

  /** Shows an activity-bar container, by the start of its title. */
  async showSidebar(title: string): Promise<void> {
    const tab = this.page.locator(`.activitybar [role=tab]:has([aria-label^="${title}"])`);
    if ((await tab.getAttribute('aria-selected')) !== 'true') await tab.click();
  }

  /** A view of the sidebar, by its heading. */
  view(title: Text): Locator {
    const has = this.page.locator('.pane-header .title', { hasText: title });
    return this.page.locator('.sidebar .pane', { has });
  }

  /** Tree rows that show this text. Only rows scrolled into view exist. */
  rows(text?: Text, within = this.page.locator('.sidebar')): Locator {
    return within.locator('.monaco-list-row', { hasText: text });
  }

  row(text: Text, within?: Locator): Locator {
    return this.rows(text, within).first();
  }

  async expand(row: Locator): Promise<void> {
    if ((await row.getAttribute('aria-expanded')) === 'true') return;
    await row.locator('.monaco-tl-twistie').click();
  }

  /** Presses an inline button of a row, or a title button of a view. */
  async press(owner: Locator, name: Text): Promise<void> {
    const button = owner.getByRole('button', { name }).first();
    // The button shows only under the mouse, and a live update may move its row away from there.
    await eventually(async () => {
      await owner.hover();
      await button.click({ trial: true, timeout: 2000 });
    });
    await button.click();
  }

  // Menus, messages and hovers

  /** Opens a context menu, reads its entries and closes it. */
  menuEntries(target: Locator): Promise<string[]> {
    return this.#inMenu(target, async (menu) => {
      const entries = await menu.locator('[role^=menuitem] .action-label').allInnerTexts();
      assert.notDeepEqual(entries, []);
      await menu.getByRole('menuitem').first().press('Escape', { timeout: MENU_MS });
      return entries;
    });
  }

  chooseFromMenu(target: Locator, name: Text): Promise<void> {
    return this.#inMenu(target, async (menu) => {
      const item = menu.getByRole('menuitem', { name }).first();
      // A menu ignores clicks for a moment after it opens, but never keys.
      await item.hover({ timeout: MENU_MS });
      await item.press('Enter', { timeout: MENU_MS });
    });
  }

  /** Opens it again if it closes, as it does when a loading webview or a hover takes the focus. */
  #inMenu<T>(target: Locator, use: (menu: Locator) => Promise<T>): Promise<T> {
    const menu = this.page.locator('.monaco-menu:visible').first();
    return eventually(async () => {
      if (await menu.isVisible()) await this.page.keyboard.press('Escape');
      await target.click({ button: 'right' });
      await menu.waitFor({ timeout: MENU_MS });
      return use(menu);
    });
  }

  toast(text?: Text): Locator {
    return this.page.locator('.notification-toast', { hasText: text });
  }

  dialog(text?: Text): Locator {
    return this.page.locator('.monaco-dialog-box', { hasText: text });
  }

  /** Presses a button of the modal dialog, and returns what the dialog said. */
  async answerDialog(name: Text): Promise<string> {
    const message = await this.dialog().locator('.dialog-message-container').innerText();
    await this.dialog().getByRole('button', { name }).first().click();
    return message;
  }

  /** Rests the mouse on a row or a status bar item, and returns the hover. */
  async hover(target: Locator, position?: { x: number; y: number }, text?: Text): Promise<Locator> {
    const hover = this.page.locator('.monaco-hover:visible', { hasText: text }).last();
    // A row that is redrawn under the mouse shows no hover until the mouse moves again.
    await eventually(async () => {
      await this.page.mouse.move(0, 0);
      await hover.waitFor({ state: 'hidden' });
      await target.hover({ position });
      await hover.waitFor({ timeout: 5000 });
    });
    return hover;
  }

  /** Rests the mouse on a row until its hover shows this text. */
  hoverUntil(target: Locator, text: Text): Promise<Locator> {
    return this.hover(target, undefined, text);
  }

  /** Rests the mouse on the first place where the active text editor shows this word. */
  async hoverWord(word: string): Promise<Locator> {
    const line = this.page.locator('.editor-group-container.active .view-line > span', {
      hasText: word,
    });
    const text = (await line.first().innerText()).replaceAll('\u00a0', ' ');
    const { width = 0, height = 0 } = (await line.first().boundingBox()) ?? {};
    // Every character of the editor's font is equally wide.
    const middle = (text.indexOf(word) + word.length / 2) / text.length;
    return this.hover(line.first(), { x: width * middle, y: height / 2 });
  }

  // Bars and panels

  statusBarItem(text: Text): Locator {
    return this.page.locator('.statusbar-item', { hasText: text });
  }

  terminal(): Locator {
    return this.page.locator('.xterm-rows:visible');
  }

  /** The page inside the visible webview. */
  webview(): FrameLocator {
    return this.page.frameLocator('iframe.webview.ready:visible').frameLocator('#active-frame');
  }
}
