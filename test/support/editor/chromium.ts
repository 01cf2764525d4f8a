import { existsSync } from 'node:fs';
import { chromium, type Browser } from 'playwright-core';
import which from 'which';
import { npm } from '../../../scripts/support/programs.ts';

const USUAL_PLACES = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'microsoft-edge',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
];

function findOrInstallChromium(): string {
  const found =
    process.env.KITTY_BOARD_CHROMIUM ||
    USUAL_PLACES.map((place) => which.sync(place, { nothrow: true })).find(Boolean);
  if (found) return found;
  if (!existsSync(chromium.executablePath())) {
    console.log('Found no Chromium, so installing one. KITTY_BOARD_CHROMIUM can name your own.');
    npm(['exec', '--', 'playwright-core', 'install', '--no-shell', 'chromium']);
  }
  return chromium.executablePath();
}

/** A browser whose pages can reach nothing but this machine's loopback address. */
export function launchChromium(): Promise<Browser> {
  return chromium.launch({
    executablePath: findOrInstallChromium(),
    args: ['--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
}
