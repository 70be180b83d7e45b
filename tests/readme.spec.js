// The README's commands, run as they are written there.
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, pitchOf, test } from './support/site.js';
import { Workbench, decodeWav, sproing } from './support/workbench.js';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const lines = readFileSync(join(ROOT, 'README.md'), 'utf8').match(/```sh\n(.*?)```/s)[1].split('\n').filter(Boolean);
const line = (start) => lines.find((text) => text.startsWith(start));
const isServed = (url) => fetch(url).then((response) => response.ok, () => false);

// On a machine that has built nothing yet, these take minutes.
test.describe.configure({ timeout: 900_000 });

test('the README has no command that is not run here, but for the one that runs these tests', () => {
  const commands = lines.map((text) => text.split(' ').slice(0, 2).join(' '));
  expect(commands).toEqual(['./dev serve', './dev test', './dev build', 'target/release/sproing render', 'target/release/sproing solid']);
});

test('./dev build makes a command that renders a note and makes a solid', async ({ page }, info) => {
  execSync(line('./dev build'), { cwd: ROOT, stdio: 'pipe' });
  // The files are to land in the test's own folder.
  const folder = info.outputPath();
  mkdirSync(folder, { recursive: true });
  symlinkSync(join(ROOT, 'target'), join(folder, 'target'));
  execSync(line('target/release/sproing render'), { cwd: folder, stdio: 'pipe' });
  // Before the vibrato has grown.
  expect(pitchOf(await decodeWav(page, readFileSync(join(folder, 'a4.wav'))), 0.08, 0.2)).toBeInTune(440, 5);
  execSync(line('target/release/sproing solid'), { cwd: folder, stdio: 'pipe' });
  // CalculiX finds this glass's lowest mode within 1.4% of 636 Hz.
  expect(Number(/([\d.]+) Hz/.exec(sproing('check', join(folder, 'glass.json')))[1])).toBeNear(636, 9);
});

test.describe(() => {
  // Trunk's script reports each time that its connection is cut.
  test.use({ serviceWorkers: 'allow', expectedErrors: /WebSocket/ });
  test('./dev serve gives a site that plays, reloads on a saved change, and stores no copy', async ({ site, page }) => {
    const url = `${line('./dev serve').match(/http:\S+/)[0]}/`;
    expect(await isServed(url), `something else is at ${url}`).toBe(false);
    const server = spawn(line('./dev serve'), { cwd: ROOT, shell: true, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
    let log = '';
    for (const stream of [server.stdout, server.stderr]) stream.on('data', (text) => { log += text; });
    const change = join(ROOT, 'www/styles/9-made-by-a-test.css');
    try {
      await expect.poll(async () => server.exitCode !== null || /\berror\b/i.test(log) || isServed(url), { timeout: 800_000 }).toBe(true);
      expect(await isServed(url), log).toBe(true);
      site.server.url = url;

      const lesson = await site.listenTo('sound');
      expect(pitchOf(await site.record(0.6, () => lesson.pluck(0, 60)))).toBeInTune(220);

      // This stands for what a release at the same address once stored. The service worker comes after the diagrams.
      const stored = () => page.evaluate(async () => [...(await caches.keys()), ...(await navigator.serviceWorker.getRegistrations())].length);
      await page.evaluate((url) => caches.open(`sproing ${url} old`), url);
      await page.reload();
      await expect.poll(stored, { timeout: 10_000 }).toBe(0);

      const opens = { one: () => site.open('sound'), two: () => site.open('modes'), three: () => Workbench.open(page, url) };
      for (const [mark, open] of Object.entries(opens)) {
        await open();
        writeFileSync(change, `body { --mark: ${mark}; }`);
        await page.waitForEvent('load', { timeout: 60_000 });
        await expect(page.locator('body')).toHaveCSS('--mark', mark);
      }
    } finally {
      if (server.exitCode === null) {
        process.kill(-server.pid);
        await once(server, 'exit');
      }
      rmSync(change, { force: true });
    }
  });
});
