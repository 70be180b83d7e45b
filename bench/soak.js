// Edits the workbench and changes its preset, two thousand times over, and watches its memory.
import { readFileSync } from 'node:fs';
import { randomFrom } from './networks.js';

const ACTIONS = 2000;
const ACTIONS_PER_READING = 250;
/** One action in so many opens another preset. */
const EDITS_PER_PRESET = 10;
const SLIDERS = ['Decay', 'Brightness', 'Hardness', 'Release', 'Room'];

/**
 * The megabytes that the page's process holds, with its worker and its audio thread. It needs Linux.
 * @param {import('@playwright/test').Browser} browser
 */
async function residentMegabytes(browser) {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  await session.detach();
  const kilobytes = processInfo.filter(({ type }) => type === 'renderer')
    .map(({ id }) => Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))?.[1]));
  return Math.round(Math.max(...kilobytes) / 1000);
}

/**
 * @param {import('@playwright/test').Browser} browser
 * @param {string} url of the site
 * @returns {Promise<object[]>}
 */
export async function soak(browser, url) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' });
  const session = await page.context().newCDPSession(page);
  await page.goto(`${url}workbench.html`);
  await page.getByRole('button', { name: 'Sound', exact: true }).click();
  const chooser = page.getByRole('combobox', { name: 'Instrument' });
  const presets = await chooser.locator('option[value^="preset="]:not([value$=empty])').evaluateAll((all) => all.map((option) => option.getAttribute('value')));
  const random = randomFrom(20);
  /** @type {<T>(items: T[]) => T} */
  const any = (items) => items[Math.floor(random() * items.length)];

  const readings = [];
  for (let action = 1; action <= ACTIONS; action++) {
    if (action % EDITS_PER_PRESET === 0) {
      // Pieces are removed as they are left, or the browser's storage would fill and have them all kept in memory.
      const remove = page.getByRole('button', { name: 'Remove from this browser' });
      if (await remove.isVisible()) await remove.dispatchEvent('click');
      await chooser.selectOption(any(presets));
    } else {
      await page.getByRole('slider', { name: any(SLIDERS), exact: true }).evaluate((/** @type {HTMLInputElement} */ slider, share) => {
        slider.value = String(share * Number(slider.max));
        for (const name of ['input', 'change']) slider.dispatchEvent(new Event(name, { bubbles: true }));
      }, 0.2 + 0.6 * random());
    }
    await page.keyboard.press(any(['KeyA', 'KeyD', 'KeyG']), { delay: 20 });
    if (action % ACTIONS_PER_READING > 0) continue;

    await page.waitForTimeout(500);
    await session.send('HeapProfiler.collectGarbage');
    const [{ usedSize }, { nodes, jsEventListeners }] = await Promise.all([session.send('Runtime.getHeapUsage'), session.send('Memory.getDOMCounters')]);
    const moduleBytes = await page.evaluate(async () => {
      const script = document.querySelector('meta[name=sproing-site]')?.getAttribute('content') ?? '';
      const { default: start } = await import(new URL(script, document.baseURI).href);
      return (await start()).memory.buffer.byteLength;
    });
    readings.push({
      actions: action,
      'process, MB': await residentMegabytes(browser),
      'page’s module, MB': Math.round(moduleBytes / 1e6),
      'script heap, MB': Number((usedSize / 1e6).toFixed(1)),
      nodes,
      listeners: jsEventListeners,
    });
  }
  await page.close();
  return readings;
}
