// Every address that has been released, written out, so that none can be lost by a change to a list elsewhere.
import { expect, test } from './support/site.js';
import { Workbench, sample } from './support/workbench.js';

const PAGES = {
  'index.html': [
    'intro', 'spring', 'sound', 'damping', 'stiffness-mass', 'two-masses', 'two-dimensions', 'net-force', 'microphone',
    'mallet', 'hardness-noise', 'time-dilation', 'synth', 'nonlinearity', 'stereo',
  ],
  'things.html': ['molecule', 'net', 'modes', 'resonance', 'modal-synthesis', 'solids', 'level-of-detail', 'air', 'clavichord'],
  'instruments.html': ['pluck', 'body', 'bow', 'piano', 'drum', 'build'],
};
const PRESETS = [
  'harp', 'marimba', 'bell', 'pipe', 'drum', 'guitar', 'sitar', 'violin', 'glass', 'bar', 'gong', 'rattle', 'sproing', 'clavichord',
  'steel-guitar', 'cello', 'piano', 'vibraphone',
];

for (const [name, ids] of Object.entries(PAGES)) {
  test(`each lesson of ${name} opens at its address, there and from the other page`, async ({ site, page }) => {
    for (const id of ids) {
      await page.goto(`${site.server.url}${name}#${id}`);
      await expect(page.locator(`#${id}-title`)).toBeInViewport();
      await expect(page.locator(`#${id} canvas`)).toHaveAttribute('aria-label', /\w/);
    }
    const other = Object.keys(PAGES).find((candidate) => candidate !== name);
    await page.goto(`${site.server.url}${other}#${ids.at(-1)}`);
    await expect(page.locator(`#${ids.at(-1)}-title`)).toBeInViewport();
  });
}

test('the clavichord opens with the settings in its query', async ({ site, page }) => {
  await page.goto(`${site.server.url}things.html?size=41&thickness=2.7&rib=1&along=7&across=3#clavichord`);
  const lesson = await site.lesson('clavichord').show();
  await expect(lesson.slider('Size')).toHaveAttribute('aria-valuetext', /^41 /);
  await expect(lesson.slider('Thickness')).toHaveAttribute('aria-valuetext', /^2\.7 /);
  await expect(lesson.button('Rib')).toHaveAttribute('aria-pressed', 'true');
  await expect(lesson.announcement).toContainText('7 along and 3 across');
});

test('each preset opens in the workbench by its name', async ({ site, page }) => {
  for (const name of PRESETS) {
    const bench = await Workbench.open(page, `${site.server.url}workbench.html`, `preset=${name}`);
    await expect(bench.chooser.locator('option:checked')).toHaveText(new RegExp(`^${name}$`, 'i'));
  }
  await (await Workbench.open(page, `${site.server.url}workbench.html`, 'preset=empty')).expectParts('0 masses');
});

test('a link or JSON opens in the workbench, there and from the first page', async ({ site, page }) => {
  const patch = sample('v1/patch.json');
  const fragments = [sample('v1/link.txt').trim().replace(/^.*#/, ''), `json=${encodeURIComponent(patch)}`];
  for (const name of ['workbench.html', 'index.html']) {
    for (const fragment of fragments) {
      await page.goto('about:blank');
      const bench = await Workbench.open(page, site.server.url + name, fragment);
      await expect(bench.field('Name')).toHaveValue(JSON.parse(patch).name);
    }
  }
});

test('the files whose names are promised are there', async ({ site, request }) => {
  for (const name of ['index.html', 'things.html', 'workbench.html', 'offline.js', 'patch.schema.json']) {
    expect((await request.get(site.server.url + name)).status(), name).toBe(200);
  }
});
