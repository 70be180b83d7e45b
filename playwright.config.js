import { defineConfig } from '@playwright/test';

/** Specs that measure no sound in real time, and so do not mind a busy computer. */
const QUIET = /(accessibility|addresses|alone|floor|links|measuring|phones|pieces|steps|tasks|tools)\.spec\.js/;

export default defineConfig({
  testDir: 'tests',
  // Most tests listen to real-time audio, which a second browser could starve. `./dev test` gives the quiet ones two.
  workers: 1,
  projects: [
    { name: 'quiet', testMatch: QUIET, fullyParallel: true },
    // A stall of the machine spoils a recording, so a failure gets a second try. The report lists it as flaky.
    { name: 'listening', testIgnore: QUIET, retries: 1 },
  ],
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  timeout: 60_000,
  use: {
    viewport: { width: 1440, height: 900 },
    serviceWorkers: 'block',
    launchOptions: {
      executablePath: process.env.CHROMIUM || undefined,
      args: ['--autoplay-policy=document-user-activation-required', '--disable-quic'],
    },
  },
});
