// Which tools ./dev takes from PATH, tried with stand-ins that only print their versions.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@playwright/test';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const bash = (script, env) => execFileSync('bash', ['-euo', 'pipefail', '-c', `source scripts/tools.sh; ${script}`], { cwd: ROOT, env: { ...process.env, ...env }, encoding: 'utf8' });

test('a tool on PATH is used only if its version will do, and otherwise the pinned one is installed', () => {
  const folder = test.info().outputPath();
  mkdirSync(folder, { recursive: true });
  const installed = (versions) => {
    for (const [name, version] of Object.entries(versions)) writeFileSync(`${folder}/${name}`, `#!/bin/sh\necho '${version}'`, { mode: 0o755 });
    const nothingElse = 'conda_install() { echo "${*:2}"; }; cargo() { :; }; have_wasm_target() { :; }';
    return bash(`${nothingElse}; need_rust_tools`, { SPROING_TOOLS: `${folder}/none`, PATH: `${folder}:${process.env.PATH}` });
  };
  expect(installed({ trunk: 'trunk 0.21.14', 'wasm-opt': 'wasm-opt version 123 (version_123)' })).toBe('');
  expect(installed({ 'wasm-opt': 'wasm-opt version 108' })).toBe('binaryen=121\n');
  for (const trunk of ['trunk 0.21.4', 'trunk 0.22.0']) expect(installed({ trunk })).toBe('trunk=0.21.14\nbinaryen=121\n');
});

test('Trunk runs whatever NO_COLOR is set to', () => {
  for (const NO_COLOR of ['1', '', 'yes']) expect(bash('trunk config show', { NO_COLOR })).toContain('public_url');
});
