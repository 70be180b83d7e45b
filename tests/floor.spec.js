// The styles keep to the oldest browsers that docs/hosting.md names, by MDN's compatibility data.
import { readFileSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { parse, walk } from 'css-tree';
import { DIST } from './support/server.js';

const { css } = createRequire(import.meta.url)('@mdn/browser-compat-data');
const hosting = readFileSync(new URL('../docs/hosting.md', import.meta.url), 'utf8');
const [, safari, chrome, firefox] = hosting.match(/Safari ([\d.]+), Chrome (\d+)\s+and\s+Firefox (\d+)/).map(Number);
/** A browser that ignores one of these loses only a nicety. */
const NICETIES = ['text-wrap', 'text-size-adjust', 'forced-color-adjust', 'scrollbar-color', 'scrollbar-width'];

/** The names of the browsers at the floor that lack a feature, given the prefixes that it is also written with. */
function lacking(feature, prefixes = []) {
  const works = (floor) => ({ version_added: added, version_removed: removed, prefix, flags, alternative_name: alias }) => added && !flags && !alias
    && parseFloat(added.replace('≤', '')) <= floor && !(parseFloat(removed) <= floor) && (!prefix || prefixes.includes(prefix));
  return Object.entries({ safari, chrome, firefox }).filter(([name, floor]) => ![feature.__compat.support[name]].flat().some(works(floor))).map(([name]) => name);
}

function faults(text) {
  const found = [];
  const check = (name, feature, prefixes) => feature?.__compat && lacking(feature, prefixes).length && found.push(`${name} in ${lacking(feature, prefixes)}`);
  walk(parse(text), function (node) {
    if (node.type === 'Atrule' && node.name === 'supports') return walk.skip;
    // What has a prefix is written for one family of browsers alone.
    if (/^-(webkit|moz)-/.test(node.property ?? node.name)) return undefined;
    if (node.type === 'Atrule') check(`@${node.name}`, css['at-rules'][node.name]);
    if (/^Pseudo/.test(node.type)) check(`:${node.name}`, css.selectors[node.name]);
    if (node.type === 'NestingSelector') check('&', css.selectors.nesting);
    if (node.type === 'Function') check(`${node.name}()`, css.types[node.name] ?? css.types.color[node.name]);
    if (node.type === 'Declaration' && !NICETIES.includes(node.property)) {
      const hasTwin = this.block?.children.some(({ property }) => property === `-webkit-${node.property}`);
      check(node.property, css.properties[node.property], hasTwin ? ['-webkit-'] : []);
    }
    return undefined;
  });
  return found;
}

test('no style needs a newer browser than the floor', () => {
  expect(faults('a:has(b) { mask-image: none }')).toEqual([':has in firefox', 'mask-image in chrome']);
  const sheets = readdirSync(DIST).filter((name) => name.endsWith('.css'));
  expect(sheets.map((name) => faults(readFileSync(join(DIST, name), 'utf8')))).toEqual([[], [], []]);
});
