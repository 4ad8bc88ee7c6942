// What every page has in common: presses, and the layout.

import { expect } from "@playwright/test";

import { studio, workIn, world } from "../support/links.js";
import { test } from "../support/user.js";

test("a double click acts once, but Undo acts on every click", async ({ page, user }) => {
  const edits = async () => workIn(await page.evaluate(() => location.href)).edits;
  await user.visit(studio({}, "v0"));
  await user.doublePress("New seed");
  await user.press("Undo");
  await expect(user.button("Undo")).toBeDisabled();

  await user.press("Patch");
  await user.doubleTap({ q: 4, r: 4 });
  expect(await edits()).toHaveLength(1);
  await user.tap({ q: 4, r: 4 });
  expect(await edits()).toHaveLength(2);
  await user.doublePress("Undo");
  expect(await edits()).toHaveLength(0);
});

test("a tap straight after a quick drag is not lost @phone", async ({ page, user }) => {
  await user.visit(studio({}, "v0"));
  for (const name of ["Entry", "Look", "Exit", "Look"]) {
    await user.flick(name === "Look" ? 1 : -1, user.button(name));
    await expect(user.button(name)).toHaveAttribute("aria-pressed", "true");
  }
  await expect(page.locator(".message")).toHaveCount(0);
});

for (const [name, address, opener] of [
  ["studio", studio(), "Paint"],
  ["world", world({}, "v0"), "Paint"],
  ["battle", "battle.html", "Next unit"],
  ["galaxy", "galaxy.html", undefined],
] as const) {
  test(`the ${name} keeps its card in view, and all within reach`, async ({ page, user }) => {
    if (user.hasTouch) await page.setViewportSize({ width: 320, height: 568 });
    await user.visit(address);
    if (opener) await user.press(opener);
    if (user.hasTouch) await user.press("Larger panel");
    await page.locator("details").evaluateAll((all: HTMLDetailsElement[]) => {
      for (const section of all) section.open = true;
    });
    await expect(page.locator("details:not(:has(> .stack))")).toHaveCount(0);
    await user.wait();
    await page.locator(".panels").evaluate((panels) => panels.scrollTo(0, panels.scrollHeight));
    await expect(page.locator(".next")).toBeInViewport({ ratio: 0.99 });
    await expect(page.locator(".next > *").first()).toBeInViewport();

    const faults = await page.evaluate(() => {
      const box = (selector: string) => document.querySelector(selector)?.getBoundingClientRect();
      const wide = [...document.querySelectorAll("html, header, .bar, .next, .panels")].filter(
        (part) => part.scrollWidth > part.clientWidth,
      );
      const covered = [...document.querySelectorAll("button, a, select, input, summary")].filter(
        (control) => {
          if (!control.checkVisibility() || control.matches(".unseen")) return false;
          control.scrollIntoView({ block: "nearest", inline: "nearest" });
          const { x, y, width, height } = control.getBoundingClientRect();
          const isHit = control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
          return !isHit || (control as HTMLElement).tabIndex < 0;
        },
      );
      const isZoomOver = (box(".zoom")?.top ?? 0) < (box(".stage")?.bottom ?? 0);
      return [...wide, ...covered]
        .map((it) => `${it.tagName}.${it.className} ${it.textContent.slice(0, 40)}`)
        .concat(isZoomOver ? ["zoom"] : []);
    });
    expect(faults).toEqual([]);
  });
}
