// The workbench as a visitor uses it, and the command as a second opinion.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, painted } from './site.js';

const COMMAND = fileURLToPath(new URL('../../target/release/sproing', import.meta.url));

export const sproing = (...args) => execFileSync(COMMAND, args, { encoding: 'utf8', stdio: 'pipe' });
export const sample = (name) => readFileSync(new URL(`../samples/${name}`, import.meta.url), 'utf8');

/** The address of a preset as release 1 had it: a few beads, whose partials and parts are easy to count. */
export const beadPatch = (name) => `json=${encodeURIComponent(sample(`v1/presets/${name}.json`))}`;

/** A MIDI file that plays each note for half a second, after `rest` half seconds of silence between them. */
export function midiFile(notes, rest = 0) {
  const events = [...notes.flatMap((note, index) => [index ? rest : 0, 0x90, note, 100, 1, 0x80, note, 0]), 0, 0xff, 0x2f, 0];
  const header = Buffer.from([...Buffer.from('MThd'), 0, 0, 0, 6, 0, 0, 0, 1, 0, 1, ...Buffer.from('MTrk'), 0, 0, 0, 0]);
  header.writeUInt32BE(events.length, 18);
  return Buffer.concat([header, Buffer.from(events)]);
}

/** Decoded by the browser, which shares no code with our writer. */
export async function decodeWav(page, bytes) {
  const rate = bytes.readUInt32LE(24);
  const channels = await page.evaluate(async ([text, rate]) => {
    const sound = await new OfflineAudioContext(1, 1, rate).decodeAudioData(Uint8Array.from(atob(text), (c) => c.charCodeAt(0)).buffer);
    return Array.from({ length: sound.numberOfChannels }, (_, channel) => sound.getChannelData(channel));
  }, [bytes.toString('base64'), rate]);
  return { rate, left: channels[0], right: channels[1], channels };
}

export class Workbench {
  constructor(page) {
    this.page = page;
    this.board = page.getByRole('application');
    this.chooser = page.getByRole('combobox', { name: 'Instrument' });
    this.news = page.locator('.news');
    this.remark = page.locator('.remark').first();
    this.selection = page.getByRole('group', { name: 'Selection' });
    this.announcement = page.locator('.bench > [role=status]');
  }

  static async open(page, url, fragment = 'workbench') {
    await page.goto(`${url}#${fragment}`);
    const bench = new Workbench(page);
    await bench.board.waitFor();
    return bench;
  }

  button = (name) => this.page.getByRole('button', { name, exact: true });
  field = (name) => this.page.getByLabel(name, { exact: true }).locator('visible=true');
  expectParts = (words) => expect(this.board).toHaveAttribute('aria-label', new RegExp(`with ${words}`));
  expectPitch = (words) => expect(this.page.getByRole('group', { name: 'Pitch' })).toContainText(words);
  painted = (ink) => painted(this.board.locator('canvas'), ink);
  picture = () => this.board.locator('canvas').evaluate((canvas) => canvas.toDataURL());

  async unfold(name) {
    const summary = this.page.locator('summary').getByText(name, { exact: true });
    if (!(await summary.evaluate((words) => words.closest('details').open))) await summary.click();
  }

  /** A point this many pixels from the middle of the board. */
  async at(right, down) {
    const { x, y, width, height } = await this.board.boundingBox();
    return { x: x + width / 2 + right, y: y + height / 2 + down };
  }

  async tap(tool, ...places) {
    await this.button(tool).click();
    for (const place of places) {
      const { x, y } = await this.at(...place);
      await this.page.mouse.click(x, y);
    }
  }

  async drag(from, to) {
    const [start, end] = [await this.at(...from), await this.at(...to)];
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 6 });
    await this.page.mouse.up();
  }

  async set(name, value, within = this.page) {
    const field = within.getByLabel(name, { exact: true }).locator('visible=true');
    await field.fill(value);
    await field.press('Enter');
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), action()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  async patch() {
    return JSON.parse((await this.download(() => this.button('Save').click())).bytes);
  }

  async pick(name, content) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.button('Open').click()]);
    await chooser.setFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
  }

  async drop(name, content) {
    const dataTransfer = await this.page.evaluateHandle(([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    }, [name, [...Buffer.from(content)]]);
    await this.board.dispatchEvent('drop', { dataTransfer });
  }

  async link() {
    await this.button('Share').click();
    return this.field('Share link').inputValue();
  }

  async render(notes) {
    await this.drop('song.mid', midiFile(notes));
    return (await this.download(() => this.button('Render WAV').click())).bytes;
  }
}
