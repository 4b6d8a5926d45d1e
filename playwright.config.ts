import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/e2e/support/chromium";

export default defineConfig({
  testDir: "tests/e2e",
  outputDir: "build/test-results",
  reporter: "list",
  // A test spends half its time waiting for the page's own pauses.
  workers: 3,
  forbidOnly: true,
  // A test that passes only when retried is listed as flaky in the log.
  retries: process.env.CI ? 2 : 0,
  // Generous, since nothing here is a test of speed.
  timeout: 300_000,
  expect: { timeout: 90_000 },
  use: {
    launchOptions,
    locale: "en-US",
    viewport: { width: 1280, height: 800 },
    actionTimeout: 90_000,
    serviceWorkers: "block",
    contextOptions: { reducedMotion: "reduce" },
  },
});
