// Undo, tabs and the list of stored pieces: nothing is lost, and nothing is stored that the visitor did not make.
import { expect, test } from './support/site.js';
import { Workbench } from './support/workbench.js';

const open = (site, fragment, page = site.page) => Workbench.open(page, `${site.server.url}workbench.html`, fragment);
const yours = (bench) => bench.chooser.locator('[label=Yours] option');
const storedNames = (page) => page.evaluate(() => Object.keys(localStorage)
  .filter((key) => key.startsWith('sproing.work.')).map((key) => JSON.parse(localStorage[key]).name).sort());
const choose = async (bench, name) => bench.chooser.selectOption(await yours(bench).filter({ hasText: name }).getAttribute('value'));
const DAMPING = 'Damping (1/s)';

test('Undo never reaches a piece that has been left, and each piece keeps its own history', async ({ site, page }) => {
  const bench = await open(site, 'preset=empty');
  await bench.button('String').click();
  await bench.set('Name', 'My string');
  const built = await bench.patch();
  await bench.chooser.selectOption('preset=bell');
  await expect(bench.button('Undo')).toBeDisabled();
  await bench.unfold('Physics');
  await bench.set(DAMPING, '5');
  await bench.keys(...Array(5).fill('Control+z'));
  await expect(bench.field('Name')).toHaveValue('Bell');
  await bench.chooser.selectOption('preset=harp');
  expect(await storedNames(page)).toEqual(['My string']);

  await choose(bench, 'My string');
  expect(await bench.patch()).toEqual(built);
  await bench.button('Undo').click();
  await expect(bench.field('Name')).not.toHaveValue('My string');
  await bench.chooser.selectOption('preset=bell');
  await bench.button('Redo').click();
  await expect(bench.field(DAMPING)).toHaveValue('5');
});

test('a preset whose changes are undone leaves nothing stored', async ({ site, page, context }) => {
  const bench = await open(site, 'workbench');
  const plain = await bench.patch();
  for (const damping of ['5', '6', '7']) {
    await bench.unfold('Physics');
    await bench.set(DAMPING, damping);
    await expect(yours(bench)).toHaveCount(1);
    await bench.button('Undo').click();
    await expect(yours(bench)).toHaveCount(0);
  }
  await page.goto('about:blank');
  for (const tab of [page, await context.newPage()]) expect(await (await open(site, 'workbench', tab)).patch()).toEqual(plain);
  expect(await storedNames(page)).toEqual([]);
});

test('Remove can be undone and redone, but not from another piece', async ({ site, page }) => {
  const bench = await open(site, 'workbench');
  await bench.set('Name', 'Mine');
  for (const [button, names] of [['Remove from this browser', []], ['Undo', ['Mine']], ['Redo', []]]) {
    await bench.button(button).click();
    await expect(yours(bench)).toHaveCount(names.length);
    expect(await storedNames(page)).toEqual(names);
  }
  await bench.chooser.selectOption('preset=bell');
  await bench.chooser.selectOption('preset=empty');
  await expect(bench.button('Undo')).toBeDisabled();
});

test('a tab that is only open follows the one that edits, and adds no copy', async ({ site, page, context }) => {
  const editor = await open(site, 'workbench');
  await editor.set('Name', 'One');
  await expect(yours(editor)).toHaveCount(1);
  const onlooker = await open(site, 'workbench', await context.newPage());
  await editor.set('Name', 'Two');
  await expect(onlooker.field('Name')).toHaveValue('Two');
  await onlooker.page.reload();
  await expect(onlooker.field('Name')).toHaveValue('Two');

  // Now the first tab is the one that is left open.
  await onlooker.set('Name', 'Three');
  await expect(yours(editor)).toHaveText([/Three/]);
  await page.reload();
  await expect(yours(editor)).toHaveText([/Three/]);
  expect(await storedNames(page)).toEqual(['Three']);
});

test('work that could not be stored stays in the list', async ({ site, page }) => {
  await page.addInitScript(() => { Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }; });
  const bench = await open(site, 'workbench');
  await bench.set('Name', 'Precious');
  const work = await bench.patch();
  await bench.unfold('Physics');
  await bench.set(DAMPING, '5');
  await bench.chooser.selectOption('preset=bell');
  await expect(page.getByRole('alert').filter({ hasText: 'Open it from the list' })).toBeVisible();
  await choose(bench, 'Precious (not stored)');
  expect(await bench.patch()).toEqual({ ...work, damping: 5 });
});

test('Back leads from the workbench to the lesson, and Forward to the work', async ({ site, page }) => {
  await site.open('damping');
  await page.locator('#damping').getByRole('link', { name: 'Open in workbench' }).click();
  const bench = new Workbench(page);
  await bench.field('Name').fill('Typed and left');
  await page.goBack();
  await expect(site.lesson('damping').handle()).toBeInViewport();
  await page.goForward();
  await expect(bench.field('Name')).toHaveValue('Typed and left');
  expect(await storedNames(page)).toEqual(['Typed and left']);
});
