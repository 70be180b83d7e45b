// A diagram's state in the address: links, reloads and Back.
import { INSTRUMENTS, LESSONS, THINGS, centreOf, expect, test } from './support/site.js';

test.use({ tapped: false, permissions: ['clipboard-read', 'clipboard-write'], contextOptions: { reducedMotion: 'reduce' } });

/** What a reader can see of a diagram's state. Masses are left out, since motion is not kept. */
const state = (lesson) => lesson.figure.evaluate((figure) => {
  const stage = figure.querySelector('.stage').getBoundingClientRect();
  const place = (handle) => {
    const { x, y } = handle.getBoundingClientRect();
    return [x - stage.x, y - stage.y];
  };
  return {
    sliders: [...figure.querySelectorAll('[type=range]')].map((slider) => `${slider.value} ${slider.ariaValueText}`),
    choices: [...figure.querySelectorAll(':checked')].map((radio) => radio.labels[0].textContent),
    switches: [...figure.querySelectorAll(':scope > .buttons > [aria-pressed=true]')].map(({ textContent }) => textContent),
    places: [...figure.querySelectorAll('[data-handle]:not([data-handle=mass], [aria-label=Key], [aria-label=Strings])')].flatMap(place),
  };
});

/** A link makes no sound, so it leaves these off. */
const SOUNDING = ['Push', 'Sweep', 'Drop balls', 'Bow', 'Sand'];

async function changeEverything(lesson) {
  const { figure } = lesson;
  for (const group of await figure.getByRole('radiogroup').all()) await group.getByRole('radio').nth(1).press('Space');
  for (const slider of await figure.locator('[type=range]:enabled').all()) {
    const isLast = await slider.evaluate(({ value, max }) => value === max);
    // The solid is left whole, or it would have no mallet to aim.
    if ((await slider.getAttribute('aria-valuetext')) !== 'whole') await slider.press(isLast ? 'ArrowLeft' : 'ArrowRight');
  }
  for (const button of await figure.locator(':scope > .buttons > [aria-pressed]').all()) {
    if (!SOUNDING.includes(await button.textContent())) await button.press('Enter');
  }
  await expect(figure.locator('[data-placed=false]')).toHaveCount(0);
  for (const handle of await figure.locator('[data-handle]:not([data-handle=mass], [aria-label=Key])').all()) {
    for (const key of ['ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowDown', 'Enter']) await handle.press(key).then(() => lesson.frames(1));
  }
  await lesson.page.waitForTimeout(400);
  for (const name of ['Push', 'Bow']) {
    if (await lesson.button(name).and(figure.locator('[aria-pressed=true]')).count()) await lesson.button(name).click();
  }
}

for (const id of [...LESSONS, ...THINGS, ...INSTRUMENTS]) {
  test(`${id} comes back from its link`, async ({ site, page }) => {
    const lesson = await site.open(id);
    await expect(lesson.figure.locator('[data-placed=false]')).toHaveCount(0);
    const before = await state(lesson);
    await changeEverything(lesson);
    await lesson.more('Copy link');
    await expect(lesson.figure.getByText('Link copied')).toBeInViewport();
    const link = await page.evaluate(() => navigator.clipboard.readText());
    expect(new URL(link).hash).toBe(`#${id}`);
    await page.keyboard.press('Escape');
    const { places, ...controls } = await state(lesson);
    // The first lesson has nothing to set, and its link only shows it whole.
    if (id !== 'spring') expect({ places, ...controls }).not.toEqual(before);

    await page.goto('about:blank');
    await page.goto(link);
    await expect(lesson.figure.locator('.menu')).toBeAttached();
    if (id !== 'intro') await expect(lesson.figure).toHaveAttribute('data-all');
    await expect(lesson.figure).toBeInViewport({ ratio: 0.9 });
    await expect(async () => {
      const { places: placesNow, ...controlsNow } = await state(lesson);
      expect(controlsNow).toEqual(controls);
      placesNow.forEach((pixels, index) => expect(pixels).toBeNear(places[index], 3));
    }).toPass({ timeout: 15_000 });
    await lesson.button('More').click();
    await expect(lesson.figure.getByRole('textbox', { name: 'Link' })).toHaveValue(link);
  });
}

test('a shape, cuts and every spring of the molecule are in the link too', async ({ site }) => {
  const modes = await site.arrive('modes', '?heights=0,0,0,0.3,0,0,0,0');
  await expect.poll(() => modes.measured('first')).toBeNear((2 / 9) * Math.sin((4 * Math.PI) / 9) ** 2, 0.005);
  const net = await site.arrive('net', '?cuts=3,3,99');
  await net.handle().press('Enter');
  await expect(net.announcement).toContainText('11 springs', { timeout: 15_000 });
  const molecule = await site.arrive('molecule', '?rest-lengths=1,9');
  await molecule.choose('AC');
  await expect(molecule.slider('Rest length')).toHaveAttribute('aria-valuetext', '1.50 metres');
});

test('a link written by hand is exact, clamps what is out of range, and skips what is unknown', async ({ site }) => {
  const lesson = await site.arrive('stiffness-mass', '?stiffness=4000&colour=red&mass=2');
  await expect(lesson.slider('Stiffness')).toHaveAttribute('aria-valuetext', '4,000 newtons per metre');
  await expect(lesson.readout('Pitch')).toHaveText(/^225\sHz$/);
  await site.arrive('stiffness-mass', '?stiffness=1e99&mass=-3');
  await expect(lesson.readout('Pitch')).toHaveText(/^880\sHz$/);
  await site.arrive('stiffness-mass', '?stiffness=%3Cb%3E&mass=4');
  await expect(lesson.figure.locator('.word')).toContainText('stiffness could not be read');
  await expect(lesson.readout('Pitch')).toHaveText(/^110\sHz$/);
  await site.arrive('stiffness-mass', '?utm_source=mail');
  await expect(lesson.slider('Mass')).toBeHidden();
});

test('a link of the first release opens its clavichord, with or without a fragment, and from the first page', async ({ site, page }) => {
  const query = '?size=41&thickness=2.7&rib=1&along=7&across=3';
  const lesson = site.lesson('clavichord');
  for (const address of [`things.html${query}#clavichord`, `things.html${query}`, `${query}#clavichord`]) {
    await page.goto('about:blank');
    await page.goto(site.server.url + address);
    await expect(lesson.slider('Thickness')).toHaveAttribute('aria-valuetext', '2.7 millimetres');
    await expect(lesson.slider('Size')).toHaveValue('41');
    await expect(lesson.button('Rib')).toHaveAttribute('aria-pressed', 'true');
    await lesson.button('Share').click();
    expect(page.url()).toContain('along=7&across=3');
  }
  await lesson.button('Reset').click();
  expect(page.url()).toBe(`${site.server.url}things.html#clavichord`);
});

test('every diagram’s state survives a reload and Back, and the address follows the lesson that it names', async ({ site, page }) => {
  const microphone = await site.open('microphone');
  await microphone.handle('mic').press('ArrowLeft');
  await microphone.frames();
  const mic = await centreOf(microphone.handle('mic'));
  const damping = await site.lesson('damping').show();
  await damping.type('Damping', 5);
  expect(page.url()).toBe(`${site.server.url}?damping=5&slow-motion=0#damping`);

  const leaveAndReturn = async () => {
    await damping.section.getByRole('link', { name: 'Open in workbench' }).click();
    await page.waitForURL(/workbench/);
    await page.goBack();
  };
  for (const interrupt of [() => page.reload(), leaveAndReturn]) {
    await interrupt();
    await expect(damping.slider('Damping')).toHaveAttribute('aria-valuetext', '5.0 per second');
    await microphone.show();
    await expect.poll(() => centreOf(microphone.handle('mic'))).toEqual(mic);
    await damping.show();
  }
  await page.locator('.contents summary').click();
  await page.getByRole('link', { name: 'Choosing a line' }).click();
  await expect(page).toHaveURL(/\?slow-motion=0&microphone=60#microphone$/);
});

test('a slider that is held down changes the address no faster than Safari allows, and its last value arrives', async ({ site, page }) => {
  const lesson = await site.open('resonance');
  await page.evaluate(() => {
    const replace = history.replaceState.bind(history);
    window.times = [];
    history.replaceState = (...all) => (window.times.push(performance.now()), replace(...all));
  });
  for (let press = 0; press < 60; press++) await lesson.slider('Frequency').press('ArrowRight');
  await expect(page).toHaveURL(/frequency=252&/);
  const times = await page.evaluate(() => window.times);
  expect(times.length).toBeLessThanOrEqual(22 + (times.at(-1) - times[0]) / 400);
});
