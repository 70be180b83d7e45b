import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'tests',
  // The tests listen to real-time audio, which a second browser could starve.
  workers: 1,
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
