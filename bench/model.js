// Times a large model on its way through lesson 20, and watches the page's frames and the solver's memory meanwhile.
import { cup, egg } from '../tests/support/models.js';

/**
 * @param {import('@playwright/test').Page} page
 * @param {string} url of the site
 * @param {Buffer} buffer an STL file
 * @returns {Promise<Record<string, number>>}
 */
async function timeModel(page, url, buffer) {
  await page.goto('about:blank');
  await page.goto(`${url}things.html#solids`);
  const figure = page.locator('#solids .diagram');
  await figure.locator('[data-placed=true]').first().waitFor();
  await page.getByRole('button', { name: 'Sound', exact: true }).click();

  const watching = figure.locator('.word').evaluate(async (word) => {
    const frame = () => new Promise(requestAnimationFrame);
    while (!word.textContent) await frame();
    const start = performance.now();
    let [last, first, longest] = [start, 0, 0];
    while (/%$/.test(word.textContent)) {
      await frame();
      longest = Math.max(longest, performance.now() - last);
      last = performance.now();
      if (!first && word.textContent.startsWith('Refining')) first = last;
    }
    return { 'first sound, ms': Math.round(first - start), 'final sound, ms': Math.round(last - start), 'longest frame, ms': Math.round(longest) };
  }, undefined, { timeout: 120_000 });
  await figure.locator('[type=file]').setInputFiles({ name: 'model.stl', mimeType: '', buffer });

  // A module's memory only grows, so the last reading before the worker ends is near its peak.
  let bytes = 0;
  const readMemory = async () => {
    const reading = page.workers().at(-1)?.evaluate('loading.then((jobs) => jobs.memory.buffer.byteLength)');
    bytes = Math.max(bytes, Number(await reading?.catch(() => 0)));
  };
  const timer = setInterval(readMemory, 200);
  const times = await watching;
  clearInterval(timer);
  return { ...times, 'memory, MB': Math.round(bytes / 1e6) };
}

/**
 * @param {import('@playwright/test').Page} page
 * @param {string} url of the site
 * @returns {Promise<Record<string, Record<string, number>>>}
 */
export async function timeModels(page, url) {
  return {
    'a solid egg of 101,124 triangles, as text': await timeModel(page, url, egg(159)),
    'an open cup of 100,000 triangles, binary': await timeModel(page, url, cup(200, 250)),
  };
}
