// Each lesson's challenge, solved with nothing but keys; predictions; and the progress that is kept.
import { INSTRUMENTS, LESSONS, THINGS, expect, test } from './support/site.js';

test.use({ tapped: false });

/** `keys` is like "ArrowUp*3 Enter". */
async function press(target, keys) {
  for (const [key, times = 1] of keys.split(' ').map((word) => word.split('*'))) {
    for (let time = 0; time < times; time++) await target.press(key);
  }
}

/** Presses a key until one of the diagram's numbers passes a test, as a reader watching the figure would. */
async function pressUntil(lesson, target, key, name, isReached) {
  await expect.poll(async () => {
    if (isReached(await lesson.measured(name))) return true;
    await target.press(key);
    await lesson.frames(3);
    return false;
  }, { intervals: [0], timeout: 30_000 }).toBe(true);
}

const choose = (lesson, name) => lesson.figure.getByRole('radio', { name, exact: true }).press('Space');
const strike = (lesson) => lesson.button('Strike').press('Enter');
const pluck = (lesson) => lesson.handle().press('Enter');

/** These follow the answers on the page for teachers. */
const SOLUTIONS = {
  spring: (lesson) => press(lesson.handle(), 'ArrowDown*2 Enter'),
  sound: (lesson) => press(lesson.handle(), 'Shift+ArrowDown*3 Enter'),
  damping: (lesson) => lesson.type('Damping', 3.5).then(() => pluck(lesson)),
  async 'stiffness-mass'(lesson) {
    for (const name of ['Stiffness', 'Mass']) await lesson.slider(name).press('End');
    await pluck(lesson);
  },
  'two-masses': (lesson) => lesson.type('Mass 2', 2.24).then(() => pluck(lesson)),
  async 'two-dimensions'(lesson) {
    for (const anchor of [0, 1]) await press(lesson.handle('anchor', anchor), 'ArrowUp*2 Shift+ArrowUp*2 Enter');
  },
  'net-force': (lesson) => press(lesson.handle(), 'ArrowLeft*2 ArrowUp*3'),
  microphone: (lesson) => pluck(lesson).then(() => press(lesson.handle('mic'), 'ArrowLeft*3')),
  mallet: (lesson) => press(lesson.handle('mallet'), 'ArrowLeft*3').then(() => strike(lesson)),
  'hardness-noise': (lesson) => lesson.slider('Hardness').press('Home').then(() => strike(lesson)),
  'time-dilation': ({ page }) => page.keyboard.down('KeyG'),
  synth: ({ page }) => page.keyboard.down('KeyH').then(() => page.keyboard.down('KeyU')),
  nonlinearity: (lesson) => press(lesson.handle(), 'ArrowUp*3 Enter'),
  async stereo(lesson) {
    await press(lesson.handle('mic', 0), 'ArrowRight*6');
    await press(lesson.handle('mic', 1), 'ArrowLeft*6');
    await pluck(lesson);
  },
  async molecule(lesson) {
    for (const diagonal of ['AC', 'BD']) await choose(lesson, diagonal).then(() => lesson.type('Rest length', 1.4));
  },
  net: (lesson) => choose(lesson, 'Taut chain').then(() => lesson.type('Masses', 24)).then(() => strike(lesson)),
  async modes(lesson) {
    const bar = lesson.handle('mass', 1);
    await bar.press('.');
    await pressUntil(lesson, bar, 'Shift+ArrowDown', 'third', (value) => value < 0.03);
    await bar.press(',');
    await pressUntil(lesson, bar, 'Shift+ArrowUp', 'second', (value) => value > 0.57);
  },
  resonance: (lesson) => lesson.type('Frequency', 296).then(() => lesson.button('Push').press('Enter')),
  'modal-synthesis': (lesson) => press(lesson.handle('mallet'), '.*3 Enter'),
  async solids(lesson) {
    await pressUntil(lesson, lesson.slider('Size'), 'ArrowRight', 'lowest', (hz) => hz < 340);
    await strike(lesson);
  },
  async 'level-of-detail'(lesson) {
    await lesson.frames(3);
    await expect(lesson.readout('Awake')).toHaveText('0 of 12');
    await press(lesson.handle('listener', 1), 'Enter*2');
    await press(lesson.handle('mallet'), ',*3 Enter');
  },
  async air(lesson) {
    await pressUntil(lesson, lesson.handle('mic', 1), 'ArrowLeft', 'gaps', (gaps) => gaps < 40 * 0.364 + 0.5);
    await lesson.handle('mic', 1).press('Enter');
  },
  clavichord: (lesson) => lesson.type('Size', 40),
  pluck: (lesson) => lesson.type('Finger at', 33.3).then(() => lesson.button('Finger').press('Enter')),
  body: (lesson) => choose(lesson, 'Violin').then(() => lesson.page.waitForTimeout(1000)).then(() => lesson.page.keyboard.down('KeyU')),
  bow: (lesson) => lesson.type('Position', 6).then(() => lesson.type('Pressure', 70)).then(() => lesson.button('Bow').press('Enter')),
  piano: (lesson) => lesson.type('Tuning pin', 11).then(() => lesson.button('Two strings').press('Enter')),
  drum: (lesson) => choose(lesson, 'Bar').then(() => lesson.type('Carve', 69.25)),
};

/** The first thing that a reader would do, which must not be enough. */
async function dabble(lesson) {
  if (await lesson.key(60).count()) await lesson.key(60).press('Enter');
  else if (await lesson.button('Strike').count()) await strike(lesson);
  else if (await lesson.button('Push').count()) await lesson.button('Push').press('Enter');
  else await lesson.figure.locator('[data-handle]').first().press('Enter');
}

/** Works out MathML that has only numbers in it. */
function evaluate(math) {
  const SIGNS = { '×': '*', '−': '-', '°': '*Math.PI/180', π: 'Math.PI', '⁡': '', '∕': '/' };
  const source = (node) => {
    const parts = [...node.children].map(source);
    const text = node.textContent.trim();
    if (node.localName === 'mfrac') return `((${parts[0]})/(${parts[1]}))`;
    if (node.localName === 'msqrt') return `Math.sqrt(${parts.join('')})`;
    if (node.localName === 'msup') return `((${parts[0]})**(${parts[1]}))`;
    if (node.localName === 'mn') return `(${text.replace('−', '-')})`;
    if (node.localName === 'mtext') return '';
    if (['sin', 'cos', 'ln'].includes(text)) return `Math.${text === 'ln' ? 'log' : text}`;
    return parts.length ? parts.join('') : SIGNS[text] ?? text;
  };
  const sides = source(math).replace(/\)(Math|\()/g, ')*$1').split(/[=≈]/).slice(-2);
  return sides.map((side) => (/^(Math\.\w+|[\d.*/+()-])+$/.test(side) ? Function(`return ${side}`)() : null));
}

/** The others have no side that is only numbers: they list the values that go into a formula. */
const WORKED_OUT = ['spring', 'damping', 'stiffness-mass', 'two-dimensions', 'net-force', 'microphone', 'hardness-noise', 'time-dilation',
  'synth', 'nonlinearity', 'molecule', 'net', 'modal-synthesis', 'solids', 'level-of-detail', 'air', 'pluck', 'bow', 'piano', 'drum'];

for (const id of [...LESSONS.slice(1), ...THINGS, ...INSTRUMENTS]) {
  test(`${id}: the task starts unsolved, is solved by keyboard, and the maths follows`, async ({ site, page }) => {
    const lesson = await site.arrive(id);
    await lesson.step(await lesson.section.locator('[data-step]').count());
    await expect(lesson.figure.locator('[data-placed=false]')).toHaveCount(0);
    await dabble(lesson);
    await page.waitForTimeout(1300);
    await expect(lesson.task).not.toHaveAttribute('data-done');

    await lesson.button('Reset').press('Enter');
    await expect(lesson.figure.locator('[data-placed=false]')).toHaveCount(0);
    await lesson.section.locator('.maths').evaluate((maths) => { maths.open = true; });
    await SOLUTIONS[id](lesson);
    await expect(lesson.task).toHaveAttribute('data-done', { timeout: 15_000 });
    await expect(lesson.task.getByText('Solved', { exact: true })).toBeVisible();

    const formula = lesson.section.locator('.live math').first();
    if (id !== 'clavichord') await expect(formula).not.toContainText('?');
    if (WORKED_OUT.includes(id)) {
      const [worked, stated] = await formula.evaluate(evaluate);
      expect(typeof worked).toBe('number');
      expect(worked).toBeNear(stated, 0.005 * Math.abs(stated) + 0.02);
    }
  });
}

test('a hint shows on request, and progress shows in Contents, lasts, and can be cleared', async ({ site, page }) => {
  const lesson = await site.arrive('stiffness-mass');
  await lesson.step(6);
  await expect(lesson.task.getByText('four times as stiff')).toBeHidden();
  await lesson.task.getByRole('button', { name: 'Hint' }).click();
  await expect(lesson.task.getByText('four times as stiff').first()).toBeVisible();
  await SOLUTIONS['stiffness-mass'](lesson);
  await expect(lesson.task).toHaveAttribute('data-done');
  await site.lesson('spring').step(7);

  await site.arrive('modes');
  await page.locator('.contents summary').click();
  const marks = () => page.locator('.contents a[title]').evaluateAll((links) => links.map(({ hash, title }) => `${hash} ${title}`));
  expect(await marks()).toEqual(['#spring Read', '#stiffness-mass Solved']);
  await page.getByRole('button', { name: 'Clear progress' }).click();
  expect(await marks()).toEqual([]);
  await expect((await site.arrive('stiffness-mass')).task).not.toHaveAttribute('data-done');
});

test('a link to a solved diagram does not solve its task', async ({ site, page }) => {
  const lesson = await site.arrive('clavichord', '?size=40');
  await expect(lesson.task.locator('.reading')).toHaveText(/^2[12]\d\sHz$/);
  await page.waitForTimeout(800);
  await expect(lesson.task).not.toHaveAttribute('data-done');
});

test('ten lessons ask for a prediction, and the next step says how it turned out', async ({ site, page }) => {
  let asked = 0;
  for (const id of ['pluck', 'spring', 'molecule']) {
    await site.arrive(id);
    for (const guess of await page.locator('.guess').all()) {
      await expect(guess.locator('[data-right]')).toHaveCount(1);
      asked++;
    }
  }
  expect(asked).toBe(10);
  const lesson = await site.lesson('molecule').step(3);
  await lesson.section.getByRole('button', { name: 'Five' }).click();
  await expect(lesson.section.locator('[data-step="4"]')).toContainText('A surprise!');
  await lesson.section.getByRole('button', { name: 'All six' }).click();
  await expect(lesson.section.locator('[data-step="4"]')).toContainText('You were right.');
});

test('the page for teachers has every answer, and its links lead to lessons', async ({ site, page }) => {
  await page.goto(`${site.server.url}teachers.html`);
  await expect(page.locator('.answers li')).toHaveCount(29);
  await expect(page.locator('.answers li').nth(17)).toContainText('296 Hz');
  const ids = await page.locator('main a').evaluateAll((links) => links.map(({ hash }) => hash.slice(1)));
  expect(ids.filter((id) => ![...LESSONS, ...THINGS, ...INSTRUMENTS, 'build'].includes(id))).toEqual([]);
});
