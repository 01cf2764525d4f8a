// Draws media/icon.png from media/icon.svg, since the Marketplace takes no SVG.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launchChromium } from '../test/support/editor/chromium.ts';
import { root } from './support/paths.ts';

const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 256, height: 256 } });
await page.goto(pathToFileURL(join(root, 'media/icon.svg')).href);
await page.screenshot({ path: join(root, 'media/icon.png'), omitBackground: true });
await browser.close();
