// @ts-check
// Remakes the README's screenshot, the link preview and the app icons from the built site:
//   ./dev build && CHROMIUM=$(command -v chromium) node scripts/pictures.js
// It needs ImageMagick, to cut the last two down to a few colours, and oxipng, to pack them.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { serve } from '../tests/support/server.js';

const site = await serve();
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const page = await browser.newPage({ viewport: { width: 1440, height: 800 } });

await page.goto(site.url);
await page.addStyleTag({ content: ':focus-visible { outline: none !important }' });
await page.locator('#intro canvas').waitFor();
await page.getByRole('button', { name: 'Sound', exact: true }).click();
await page.waitForTimeout(500);

/** @param {string} path */
async function pictureOfChord(path) {
  const keys = ['KeyA', 'KeyD', 'KeyG', 'KeyK'];
  for (const key of keys) await page.keyboard.down(key);
  await page.waitForTimeout(250);
  await page.screenshot({ path });
  for (const key of keys) await page.keyboard.up(key);
}

await pictureOfChord('docs/screenshot.png');
await page.setViewportSize({ width: 1200, height: 630 });
await page.addStyleTag({ content: '.bar, #intro .diagram > :not(.stage) { display: none }' });
await page.waitForTimeout(300);
await pictureOfChord('www/icons/preview.png');

for (const size of [192, 512]) {
  await page.goto('about:blank');
  await page.setViewportSize({ width: size, height: size });
  await page.setContent(`<body style="margin: 0">${readFileSync('www/icons/icon.svg', 'utf8').replace(' rx="14"', '')}`);
  await page.screenshot({ path: `www/icons/icon-${size}.png` });
}
for (const [name, colours] of [['preview', '48'], ['icon-192', '32'], ['icon-512', '32']]) {
  execFileSync('convert', [`www/icons/${name}.png`, '-strip', '+dither', '-colors', colours, `png8:www/icons/${name}.png`]);
  execFileSync('oxipng', ['--zopfli', `www/icons/${name}.png`]);
}
await browser.close();
site.close();
