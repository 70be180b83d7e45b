import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['dist', 'target', 'test-results'] },
  js.configs.recommended,
  { files: ['www/{page,print,sliders,steps}.js', 'www/classroom/*.js'], languageOptions: { globals: globals.browser } },
  { files: ['www/worklet.js'], languageOptions: { globals: globals.audioWorklet } },
  { files: ['www/worker.js'], languageOptions: { globals: globals.worker } },
  { files: ['www/*offline.js'], languageOptions: { globals: globals.serviceworker } },
  // Tests run in Node, and send functions into the page.
  { files: ['*.js', 'tests/**', 'scripts/**', 'bench/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
