// @ts-check
// Fails if the Rust files of a crate, or its folders, import each other in a circle. Cargo forbids that only of crates.
//
// It reads the paths that start with `crate`, `super` or `self`, and follows re-exports to the file that defines each
// item. A re-export is not itself an import, so a `mod.rs` may offer what its children define. Tests are left out.
import { existsSync, readFileSync, readdirSync } from 'node:fs';

/**
 * A file of a crate.
 * @typedef {object} Module
 * @property {string[][]} imports each a path from the crate's root
 * @property {Map<string, string[]>} reexports from a name to such a path
 *
 * @typedef {Map<string, Module>} Crate by path from the root, joined with `::`
 * @typedef {Map<string, Map<string, string>>} Graph from a module to those that it imports, each with a reason
 */

/**
 * Turns `a::{b, c::{d, e}}` into the paths that it names.
 * @param {string} tree
 * @returns {string[]}
 */
function flatten(tree) {
  const innermost = /([\w:]*)\{([^{}]*)\}/;
  let flat = tree.replace(/\s+as\s+\w+/g, '').replace(/\s/g, '');
  while (innermost.test(flat)) {
    flat = flat.replace(innermost, (_, prefix, list) => list.split(',').filter(Boolean).map((/** @type {string} */ item) => prefix + item).join(','));
  }
  return flat.split(',');
}

/**
 * @param {string} path as it is written in the module
 * @param {string[]} from that module
 * @returns {string[]}
 */
function fromRoot(path, from) {
  const absolute = [...from];
  for (const part of path.split('::')) {
    if (part === 'crate') absolute.length = 0;
    else if (part === 'super') absolute.pop();
    else if (part !== 'self') absolute.push(part);
  }
  return absolute;
}

/**
 * @param {string} source
 * @param {string[]} path
 * @returns {Module}
 */
function readModule(source, path) {
  /** @type {Module} */
  const module = { imports: [], reexports: new Map() };
  const code = source.split(/#\[cfg\(test\)\]\s*mod \w+ \{/)[0].replace(/\/\/.*/g, '');
  const rest = code.replace(/(pub(?:\([^)]*\))? )?\buse ([\w:]+[^;]*);/g, (_, isPublic, tree) => {
    for (const used of flatten(tree).map((item) => fromRoot(item, path))) {
      if (isPublic) module.reexports.set(used[used.length - 1], used);
      else module.imports.push(used);
    }
    return '';
  });
  for (const [inline] of rest.matchAll(/\b(crate|super)(::\w+)+/g)) module.imports.push(fromRoot(inline, path));
  return module;
}

/**
 * @param {string} folder
 * @returns {Crate}
 */
function readCrate(folder) {
  /** @type {Crate} */
  const crate = new Map();
  for (const file of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    if (!file.endsWith('.rs') || /(^|\/)(tests|test_support)\b|^bin\//.test(file)) continue;
    const path = file.replace(/(^(lib|main)|\/mod)?\.rs$/, '').split('/').filter(Boolean);
    crate.set(path.join('::'), readModule(readFileSync(`${folder}/${file}`, 'utf8'), path));
  }
  return crate;
}

/**
 * The file that defines an item. For an item of another crate, that comes out as the file that names it.
 * @param {Crate} crate
 * @param {string[]} item
 * @returns {string[]}
 */
function home(crate, item) {
  let depth = 0;
  while (depth < item.length && crate.has(item.slice(0, depth + 1).join('::'))) depth++;
  const file = item.slice(0, depth);
  const origin = crate.get(file.join('::'))?.reexports.get(item[depth]);
  return origin ? home(crate, [...origin, ...item.slice(depth + 1)]) : file;
}

/**
 * An import joins two files, and also the two neighbouring folders or files in which they lie.
 * @param {Crate} crate
 * @returns {Graph}
 */
function graphOf(crate) {
  /** @type {Graph} */
  const graph = new Map();
  for (const [name, { imports }] of crate) {
    const from = name.split('::').filter(Boolean);
    for (const to of imports.map((item) => home(crate, item))) {
      const fork = from.findIndex((part, index) => part !== to[index]);
      const pairs = [[name, to.join('::')]];
      if (fork >= 0 && fork < to.length) pairs.push([from, to].map((path) => `${path.slice(0, fork + 1).join('::')}/`));
      for (const [user, used] of pairs.filter(([user, used]) => user !== used)) {
        graph.set(user, (graph.get(user) ?? new Map()).set(used, `${name || 'the root'} uses ${to.join('::') || 'the root'}`));
      }
    }
  }
  return graph;
}

/**
 * @param {Graph} graph
 * @returns {string[][]} the reasons round each circle that a depth-first search meets
 */
function circlesIn(graph) {
  /** @type {string[][]} */
  const circles = [];
  const finished = new Set();
  /** @type {(trail: string[], reasons: string[]) => void} */
  const visit = (trail, reasons) => {
    const last = trail[trail.length - 1];
    for (const [next, reason] of graph.get(last) ?? []) {
      if (trail.includes(next)) circles.push([...reasons.slice(trail.indexOf(next)), reason]);
      else if (!finished.has(next)) visit([...trail, next], [...reasons, reason]);
    }
    finished.add(last);
  };
  for (const start of graph.keys()) if (!finished.has(start)) visit([start], []);
  return circles;
}

const folders = ['src', ...readdirSync('crates').map((name) => `crates/${name}/src`)].filter(existsSync);
for (const folder of folders) {
  for (const circle of new Set(circlesIn(graphOf(readCrate(folder))).map((reasons) => reasons.join('; ')))) {
    console.error(`A circle of imports in ${folder}: ${circle}.`);
    process.exitCode = 1;
  }
}
