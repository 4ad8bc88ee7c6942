import { gzipSync } from "node:zlib";

import { expect } from "@playwright/test";

import { test } from "../support/user.js";

test("says what each crate is for, and leads to its tool", async ({ page, user }) => {
  await page.goto("./");
  for (const crate of ["canal-wfc", "knights-tactics", "eclipse-map", "hexgeo"]) {
    await expect(page.locator("main")).toContainText(crate);
  }
  const widths = await page
    .locator("img")
    .evaluateAll((all: HTMLImageElement[]) => all.map((it) => it.naturalWidth));
  expect(widths.filter((width) => width > 500)).toHaveLength(4);
  await user.press(page.getByRole("link", { name: /Canal studio/ }));
  await user.wait();
  await user.press(page.getByRole("link", { name: "Galaxy" }));
  await expect(page).toHaveTitle(/Galaxy/);
  await user.wait();
});

test("loads under 1.5 MB compressed", async ({ page, user }) => {
  const bodies: Promise<Buffer>[] = [];
  page.on("response", (response) => bodies.push(response.body()));
  await user.page.goto("./");
  const sizes = (await Promise.all(bodies)).map((body) => gzipSync(body).length);
  expect(sizes.length).toBeGreaterThan(5);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(1_500_000);
});

for (const [tool, game] of [
  ["studio", "canal"],
  ["battle", "knights"],
  ["galaxy", "eclipse"],
] as const) {
  test(`the ${tool} fetches only its own game`, async ({ page, user }) => {
    const fetched: string[] = [];
    page.on("request", (request) => fetched.push(request.url()));
    await user.visit(`${tool}.html`);
    const modules = fetched.filter((url) => url.endsWith(".wasm"));
    expect(modules.map((url) => url.split("/").at(-1))).toEqual([`${game}_bg.wasm`]);
  });
}
