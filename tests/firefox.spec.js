// The main path of every page in Firefox. Playwright cannot drive a stock Firefox, so Puppeteer does.
import { spawn } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as wait } from 'node:timers/promises';
import puppeteer from 'puppeteer-core';
import { noteHz } from './support/measure.js';
import { serve } from './support/server.js';
import { expect, partialsOf, pitchOf, test } from './support/site.js';
import { attach, record } from './support/tap.js';
import { midiFile } from './support/workbench.js';

/** Firefox's AudioContext stays suspended without a sound device, so this starts one that plays to nowhere. */
async function pretendSpeaker() {
  const folder = mkdtempSync(join(tmpdir(), 'sproing-'));
  const env = { ...process.env, XDG_RUNTIME_DIR: folder };
  const modules = ['-L', 'module-native-protocol-unix', '-L', 'module-null-sink'];
  const daemon = spawn('pulseaudio', ['-n', '--exit-idle-time=-1', ...modules], { env, stdio: 'ignore' });
  let isMissing = false;
  daemon.on('error', () => { isMissing = true; });
  await expect.poll(() => isMissing || existsSync(join(folder, 'pulse', 'native'))).toBe(true);
  const stop = () => {
    daemon.kill();
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  };
  return { env: isMissing ? process.env : env, stop };
}

test('in Firefox: pluck, play a chord and the clavichord, work in the workbench, and go Back', async () => {
  const [speaker, server] = [await pretendSpeaker(), await serve()];
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath: process.env.FIREFOX, env: speaker.env });
  try {
    const page = await browser.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(String(error)));
    // The two calls of Playwright's that the tap uses.
    Object.assign(page, { addInitScript: page.evaluateOnNewDocument, waitForTimeout: wait });
    await attach(page, { midi: false });
    await page.setViewport({ width: 1440, height: 900 });
    await page.goto(`${server.url}#sound`);
    const ball = await page.waitForSelector('#sound [data-handle=mass]');
    await page.click('.sound button');
    await page.waitForSelector('.sound [aria-pressed=true]');
    await wait(500);

    const pluck = await record(page, 1, async () => {
      const { x, y } = await ball.clickablePoint();
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x, y + 70, { steps: 4 });
      await page.mouse.up();
    });
    expect(pitchOf(pluck)).toBeInTune(220);

    await page.$eval('#synth .diagram', (figure) => figure.scrollIntoView({ block: 'center' }));
    await wait(500);
    const chord = await record(page, 1, async () => {
      for (const key of ['KeyA', 'KeyD', 'KeyG']) await page.keyboard.down(key);
    });
    const heard = partialsOf(chord, 25);
    [60, 64, 67].forEach((note, index) => expect(heard[index]).toBeInTune(noteHz(note)));

    await page.goto(`${server.url}things.html#clavichord`);
    await page.waitForSelector('#clavichord .menu');
    await page.$eval('#clavichord .all', (button) => button.click());
    await page.waitForSelector('#clavichord [data-placed=true]');
    await page.click('.sound button');
    await page.waitForSelector('.sound [aria-pressed=true]');
    await wait(500);
    expect(pitchOf(await record(page, 0.8, () => page.keyboard.down('KeyS')))).toBeInTune(noteHz(62), 3);

    await page.click('#clavichord .export');
    await page.waitForSelector('.board canvas');
    await page.select('[aria-label=Instrument]', 'preset=harp');
    await page.click('.sound button');
    await page.waitForSelector('.sound [aria-pressed=true]');
    await page.$eval('input[aria-label=Name]', (field) => { field.focus(); field.select(); });
    await page.keyboard.type('In Firefox\n');
    await wait(500);
    expect(pitchOf(await record(page, 0.8, () => page.keyboard.press('KeyH')))).toBeInTune(440);
    await wait(1500);
    const song = await record(page, 1.2, () => page.evaluate((bytes) => {
      const picker = document.querySelector('[type=file]');
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], 'song.mid'));
      picker.files = transfer.files;
      picker.dispatchEvent(new Event('change', { bubbles: true }));
    }, [...midiFile([57])]));
    expect(pitchOf(song)).toBeInTune(220);

    await page.evaluate(() => history.back());
    await page.waitForSelector('#clavichord [data-placed=true]');
    await page.click('#clavichord [data-key="60"]');
    await page.waitForSelector('.sound [aria-pressed=true]');
    await wait(700);
    expect(pitchOf(await record(page, 0.8, () => page.keyboard.down('KeyG')))).toBeInTune(noteHz(67), 3);
    await page.goto(`${server.url}workbench.html`);
    await page.waitForFunction(() => document.querySelector('input[aria-label=Name]')?.value === 'In Firefox');
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
    server.close();
    speaker.stop();
  }
});
