import { defineConfig } from "@playwright/test";

import { launchOptions } from "./scripts/browsers.js";

const DESKTOP = { viewport: { width: 1280, height: 800 } };
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const PAGES = { testDir: "tests/pages" };
/** In milliseconds. Only a fault waits this long, even on a busy machine. */
const PATIENCE = Number(process.env.PATIENCE ?? 90_000);

export default defineConfig({
  outputDir: "../../target/playwright",
  timeout: 4 * PATIENCE,
  expect: { timeout: PATIENCE },
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  use: { launchOptions: launchOptions(), actionTimeout: PATIENCE, screenshot: "only-on-failure" },
  projects: [
    { name: "package", testDir: "tests/package" },
    { name: "firefox", testDir: "tests/firefox" },
    // Each test of a page is done by mouse and again by touch, unless a tag says which.
    { name: "desktop", ...PAGES, grepInvert: /@phone/, use: DESKTOP },
    { name: "phone", ...PAGES, grepInvert: /@once/, use: PHONE },
  ],
});
