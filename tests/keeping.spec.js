// Files, links, storage, recordings and songs in the workbench.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv/dist/2020.js';
import { decibels, noteHz, peak } from './support/measure.js';
import { DIST } from './support/server.js';
import { expect, pitchOf, test } from './support/site.js';
import { Workbench, beadPatch, decodeWav, midiFile, sample, sproing } from './support/workbench.js';

const open = (site, fragment, page = site.page) => Workbench.open(page, site.server.url, fragment);
const expectName = (bench, name) => expect(bench.field('Name')).toHaveValue(name);
const V1 = JSON.parse(sample('v1/patch.json'));

test('version 1 opens whole from a file, a link and storage', async ({ site, page }) => {
  const bench = await open(site);
  await bench.drop('old.txt', sample('v1/patch.json'));
  await expectName(bench, V1.name);
  expect(await bench.patch()).toEqual(V1);

  await page.goto('about:blank');
  await page.goto(site.server.url + sample('v1/link.txt').trim());
  expect(await bench.patch()).toEqual(V1);

  await page.evaluate((stored) => {
    [localStorage, sessionStorage].forEach((storage) => storage.clear());
    localStorage.setItem('sproing.work.0123456789ab', stored);
  }, sample('v1/stored.json'));
  await page.goto('about:blank');
  expect(await (await open(site)).patch()).toEqual(V1);
});

test('the schema accepts every preset, and it and the reference page know every field', () => {
  const schema = JSON.parse(readFileSync(join(DIST, 'patch.schema.json'), 'utf8'));
  const isValid = new Ajv({ strictRequired: false }).compile(schema);
  const presets = sproing('presets').trim().split('\n').map((name) => JSON.parse(sproing('presets', name)));
  for (const patch of [V1, ...presets]) expect(isValid(patch), JSON.stringify(isValid.errors)).toBe(true);
  for (const wrong of [{ dampng: 1 }, { damping: -1 }, { version: 2 }, { masses: [{ id: 'a', position: [0, 0, 0] }] }]) expect(isValid({ ...V1, ...wrong })).toBe(false);

  const reference = readFileSync(new URL('../docs/patch-format.md', import.meta.url), 'utf8');
  for (const part of [schema, ...Object.values(schema.$defs)]) {
    for (const field of Object.keys(part.properties ?? {})) expect(reference).toContain(`\`${field}\``);
  }
});

test('a bad file or a cut-off link is named and leaves the work untouched, and names stay text', async ({ site, page }) => {
  const bench = await open(site);
  const name = '<img src=x onerror=alert(1)> & "mine"';
  await bench.set('Name', name);
  const [work, link] = [await bench.patch(), await bench.link()];
  for (const [file, content, words] of [
    ['typo.json', sample('v1/patch.json').replace('"damping"', '"<b>dampng"'), /typo.json .* line 13.*unknown field `<b>dampng`/],
    ['huge.json', Buffer.alloc(17 << 20, ' '), /limit of 16 MB/],
    ['text.mid', 'not music', /no MThd header/],
  ]) {
    await bench.pick(file, content);
    await expect(page.getByRole('alert').filter({ hasText: words })).toBeVisible();
  }
  await page.goto(link.slice(0, -40));
  await expect(bench.news).toContainText('cut off');
  await page.goto('about:blank');
  await page.goto(link.slice(0, -40));
  await expect(bench.news).toContainText('cut off');
  expect(await bench.patch()).toEqual(work);
  await expect(bench.chooser.locator('option:checked')).toContainText(name);
  await expect(page.locator('main img, main b')).toHaveCount(0);
  expect(await page.locator('[type=file]').getAttribute('accept')).toBeNull();
});

test('a link, even once edited, never overwrites your own work', async ({ site, page }) => {
  const bench = await open(site);
  await bench.set('Name', 'Mine');
  await page.goto('about:blank');
  await page.goto(site.server.url + sample('v1/link.txt').trim().replace('workbench.html', ''));
  await bench.set('Name', 'Theirs');
  await page.reload();
  await expectName(bench, 'Theirs');
  const mine = await bench.chooser.locator('option', { hasText: 'Mine' }).getAttribute('value');
  await bench.chooser.selectOption(mine);
  await bench.expectParts(`${JSON.parse(sproing('presets', 'guitar')).masses.length} masses`);
  await bench.button('Remove from this browser').click();
  await expect(bench.chooser.locator('option', { hasText: 'Mine' })).toHaveCount(0);
  await bench.button('Undo').click();
  await expect(bench.chooser.locator('option:checked')).toContainText('Mine');
});

test('two tabs on one piece of work each keep their own', async ({ site, page, context }) => {
  const first = await open(site);
  await first.set('Name', 'Shared');
  await expect(first.chooser).toContainText('Shared');
  const second = await open(site, 'workbench', await context.newPage());
  await expectName(second, 'Shared');
  await second.set('Name', 'Second');
  await expect(second.chooser).toContainText('Second');
  await page.reload();
  await expectName(first, 'Shared');
  await first.set('Name', 'First');
  await second.unfold('Physics');
  await second.set('Damping (1/s)', '9');
  for (const [bench, name] of [[first, 'First'], [second, 'Second']]) {
    await bench.page.reload();
    await expectName(bench, name);
  }
  await expect(first.chooser.locator('[label=Yours] option')).toHaveCount(2);
});

test('full or blocked storage is reported, and unreadable work is left alone', async ({ site, page }) => {
  const bench = await open(site);
  await page.evaluate(() => {
    localStorage.setItem('sproing.work.future', '{"version":2}');
    for (let size = 1 << 22; size >= 1; size >>= 1) {
      try { localStorage.setItem(`filler ${size}`, 'x'.repeat(size)); } catch { /* Try a smaller one. */ }
    }
  });
  await page.reload();
  await expect(bench.news).toContainText('newer release');
  await bench.set('Name', 'Too much');
  await expect(page.getByRole('alert').filter({ hasText: 'storage is full' })).toBeVisible();
  expect(await page.evaluate(() => localStorage.getItem('sproing.work.future'))).toBe('{"version":2}');

  await bench.chooser.selectOption('preset=bell');
  await expect(page.getByRole('alert').filter({ hasText: 'Earlier work could not be stored' })).toBeVisible();
  const asked = page.waitForEvent('dialog').then((dialog) => dialog.accept().then(() => dialog.type()));
  await page.addInitScript(() => ['localStorage', 'sessionStorage'].forEach((name) => Object.defineProperty(window, name, { get() { throw new DOMException('', 'SecurityError'); } })));
  await page.reload();
  expect(await asked).toBe('beforeunload');
  await bench.set('Name', 'Blocked');
  await expect(page.getByRole('alert').filter({ hasText: 'blocks storage' })).toBeVisible();
});

test('a long drag is one step to undo, and hardly touches the history', async ({ site, page }) => {
  await page.addInitScript(() => {
    const replace = history.replaceState.bind(history);
    history.replaceState = (...args) => { window.calls = (window.calls ?? 0) + 1; replace(...args); };
  });
  const bench = await open(site);
  await bench.unfold('Physics');
  await bench.field('Decay follows pitch').scrollIntoViewIfNeeded();
  const { x, y, width } = await bench.field('Decay follows pitch').boundingBox();
  await page.mouse.move(x + 12, y + 18);
  await page.mouse.down();
  await page.mouse.move(x + width, y + 18, { steps: 120 });
  await page.mouse.up();
  await expect(bench.field('Decay follows pitch')).toHaveValue('100');
  expect(await page.evaluate(() => window.calls)).toBeLessThan(4);
  await bench.button('Undo').click();
  await expect(bench.field('Decay follows pitch')).toHaveValue('50');
});

test('a recording holds what was played', async ({ site, page }) => {
  const bench = await open(site, 'preset=harp');
  await bench.button('Record').click();
  await expect(bench.news).toContainText('Press Record again');
  await site.soundIsOn();
  const heard = await site.record(0.8, () => page.keyboard.down('KeyH'));
  const { name, bytes } = await bench.download(() => bench.button('Record').click());
  const recorded = await decodeWav(page, bytes);
  expect(name).toBe('Harp.wav');
  expect(pitchOf(recorded)).toBeInTune(440);
  expect(decibels(peak(recorded.left) / peak(heard.left))).toBeNear(0, 0.01);
});

test('a dropped MIDI file plays in time, and stops', async ({ site }) => {
  const bench = await open(site, beadPatch('marimba'));
  await site.soundButton.click();
  await site.soundIsOn();
  await bench.unfold('Physics');
  await bench.set('Damping (1/s)', '30');
  const take = await site.record(1.6, () => bench.drop('tune.mid', midiFile([60, 67, ...Array(20).fill(72)])));
  expect(pitchOf(take, 0.02, 0.2)).toBeInTune(noteHz(60));
  expect(pitchOf(take, 0.52, 0.7)).toBeInTune(noteHz(67));
  await expect(bench.news).toContainText('tune.mid: 22 notes, 0:11');
  await bench.button('Stop').click();
  await expect(bench.button('Play')).toBeVisible();
  expect(peak((await site.record(0.9)).left.subarray(-24_000))).toBe(0);
});

test('the browser and the command render a score alike, on eight channels too', async ({ site, page }, info) => {
  const bench = await open(site);
  const [song, patch, wav] = ['song.mid', 'patch.json', 'out.wav'].map((name) => info.outputPath(name));
  writeFileSync(song, midiFile([48, 64, 91]));
  for (const preset of ['guitar', 'violin', 'bar']) {
    writeFileSync(patch, sproing('presets', preset).replace('"channel": 1', '"channel": 7'));
    await bench.pick('patch.json', readFileSync(patch));
    await expectName(bench, new RegExp(preset, 'i'));
    await bench.expectPitch('Hz');
    sproing('render', patch, '--midi', song, '-o', wav);
    const [ours, native] = [await bench.render([48, 64, 91]), readFileSync(wav)];
    expect([ours.readUInt16LE(22), ours.length]).toEqual([8, native.length]);
    let [loudest, worst] = [0, 0];
    for (let at = 68; at < ours.length; at += 3) {
      loudest = Math.max(loudest, Math.abs(native.readIntLE(at, 3)));
      worst = Math.max(worst, Math.abs(ours.readIntLE(at, 3) - native.readIntLE(at, 3)));
    }
    console.log(`${preset}: they differ by ${decibels(worst / loudest)} dB`);
    expect(decibels(worst / loudest)).toBeLessThan(-60);
  }
  expect(page.workers().length).toBe(1);
});

test('a long render shows progress, leaves the page working, and can be cancelled', async ({ site, page }) => {
  const bench = await open(site, beadPatch('violin'));
  await bench.expectPitch('Hz');
  await bench.drop('long.mid', midiFile(Array.from({ length: 7000 }, (_, index) => 96 + (index % 12))));
  await bench.button('Render WAV').click();
  await expect.poll(async () => Number(await page.getByRole('progressbar').getAttribute('aria-valuenow')), { timeout: 30_000 }).toBeGreaterThan(0);
  await bench.button('String').click();
  await bench.expectParts('24 masses');
  await bench.button('Cancel').click();
  await expect(page.getByRole('progressbar')).toBeHidden();
  await expect.poll(() => page.workers().length).toBe(1);
});
