import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/exit.ts';

export type Settings = Record<string, unknown>;

/** No welcome pages, and nothing that reaches for the network. */
const QUIET: Settings = {
  'chat.disableAIFeatures': true,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
  'remote.autoForwardPorts': false,
  'telemetry.telemetryLevel': 'off',
  'typescript.disableAutomaticTypeAcquisition': true,
  'workbench.enableExperiments': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
};

/** An editor's settings and extensions, apart from the user's own and from every other run's. */
export class Profile {
  readonly folder = scratchFolder();
  readonly extensionsFolder = join(this.folder, 'extensions');
  readonly args = [
    `--user-data-dir=${join(this.folder, 'data')}`,
    `--extensions-dir=${this.extensionsFolder}`,
  ];

  constructor(settings: Settings = {}) {
    this.writeSettings(settings);
  }

  /** Replaces the settings that the next window starts with. */
  writeSettings(settings: Settings): void {
    this.#write('User', { ...QUIET, ...settings });
    this.writeOverrides({});
  }

  /** Overrides settings in open windows too. code-server watches this file, but not the user's. */
  writeOverrides(settings: Settings): void {
    this.#write('Machine', settings);
  }

  #write(level: string, settings: Settings): void {
    const folder = join(this.folder, 'data', level);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'settings.json'), JSON.stringify(settings, null, 2));
  }
}
