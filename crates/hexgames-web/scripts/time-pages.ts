// For the benchmark `web`. Prints, in milliseconds, the longest that the page went without a frame
// during a large solve and during a turn of `search`.

import { chromium, expect } from "@playwright/test";

import { launchOptions } from "./browsers.js";
import { host } from "./host.js";
import { PLAYGROUND } from "./places.js";

/** Runs in the page. It is text because tsx adds helpers to functions that the page would lack. */
const WATCH_FRAMES = `(() => {
  let last = performance.now();
  window.longest = 0;
  const frame = () => {
    window.longest = Math.max(window.longest, performance.now() - last);
    last = performance.now();
    requestAnimationFrame(frame);
  };
  frame();
})()`;

const [server, browser] = [await host(PLAYGROUND, 0), await chromium.launch(launchOptions())];
const page = await browser.newPage({ baseURL: server.url, viewport: { width: 1280, height: 800 } });
const patient = expect.configure({ timeout: 120_000 });

async function settled(): Promise<void> {
  await patient(page.locator(".stage img")).toBeVisible();
  await patient(page.locator("[aria-busy=true]")).toHaveCount(0);
}

async function longestStall(work: () => Promise<void>): Promise<number> {
  await settled();
  await page.evaluate(WATCH_FRAMES);
  await work();
  await page.waitForTimeout(1000);
  return page.evaluate<number>("window.longest");
}

await page.goto("studio.html");
const solving = await longestStall(async () => {
  const buffer = Buffer.from('{"width": 256, "height": 256}');
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "large.json", mimeType: "application/json", buffer });
  await patient(page.getByLabel("Width")).toHaveValue("256");
  await settled();
});

await page.goto("battle.html");
await page.getByLabel("Red", { exact: true }).selectOption("search");
const thinking = await longestStall(async () => {
  await page.getByRole("button", { name: "End turn" }).click();
  await patient(page.locator(".status")).toHaveText("Your move Round 2");
});

console.log(solving, thinking);
await browser.close();
await server.close();
