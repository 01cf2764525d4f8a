import type { Browser } from 'playwright-core';
import {
  startCodeServer,
  type Server,
  type ServerOptions,
} from '../../../scripts/editor/code-server.ts';
import { Profile, type Settings } from '../../../scripts/editor/profile.ts';
import { vsixPath } from '../../../scripts/support/paths.ts';
import { launchChromium } from './chromium.ts';
import { THEMES, Workbench } from './workbench.ts';

const TEST_SETTINGS: Settings = {
  'files.simpleDialog.enable': true,
  'git.openRepositoryInParentFolders': 'never',
  // The default renderer draws on a canvas, where a test cannot read the text.
  'terminal.integrated.gpuAcceleration': 'off',
  'window.dialogStyle': 'custom',
  'workbench.colorTheme': THEMES.dark.name,
  'workbench.reduceMotion': 'on',
};

export interface EditorOptions extends ServerOptions {
  settings?: Settings;
  /** Leaves workspace trust on. Folders then open in Restricted Mode. */
  workspaceTrust?: boolean;
}

/** A real editor and a browser to show it. By default it has the packaged extension installed. */
export class Editor {
  readonly #server: Server;
  readonly #browser: Browser;
  readonly #profile: Profile;
  readonly #settings: Settings;

  static async launch(options: EditorOptions = {}): Promise<Editor> {
    const profile = new Profile();
    const args = options.workspaceTrust ? [] : ['--disable-workspace-trust'];
    const server = await startCodeServer(profile, {
      vsix: vsixPath,
      ...options,
      args: [...args, ...(options.args ?? [])],
    });
    const settings = { ...TEST_SETTINGS, ...options.settings };
    return new Editor(server, await launchChromium(), profile, settings);
  }

  private constructor(server: Server, browser: Browser, profile: Profile, settings: Settings) {
    this.#server = server;
    this.#browser = browser;
    this.#profile = profile;
    this.#settings = settings;
  }

  /** Opens a folder, a .code-workspace file or nothing, in a window that remembers no other. */
  async open(path?: string, settings: Settings = {}): Promise<Workbench> {
    const workbench = await this.blankWindow(settings);
    await workbench.page.goto(this.address(path).href);
    await workbench.ready();
    return workbench;
  }

  /** A window that is yet to be sent to an address. */
  async blankWindow(settings: Settings = {}): Promise<Workbench> {
    this.#profile.writeSettings({ ...this.#settings, ...settings });
    const overrides = {};
    const configure = (changes: Settings): void =>
      this.#profile.writeOverrides(Object.assign(overrides, changes));
    const page = await this.#browser.newPage({
      locale: 'en-US',
      viewport: { width: 1440, height: 900 },
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    return new Workbench(page, configure);
  }

  get extensionsFolder(): string {
    return this.#profile.extensionsFolder;
  }

  address(path?: string): URL {
    return this.#server.address(path);
  }

  async close(): Promise<void> {
    await this.#browser.close();
    this.#server.stop();
  }
}
