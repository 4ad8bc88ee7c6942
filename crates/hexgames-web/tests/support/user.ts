// A user of the playground, with a mouse or with fingers, and the site that they visit.

import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { test as base, expect, type Locator, type Page } from "@playwright/test";
import type { Cell } from "hexgames";

import { DOUBLE } from "../../playground/shell/presses.js";
import { apart, centre, type Point } from "../../playground/stage/geometry.js";
import { host } from "../../scripts/host.js";
import { PLAYGROUND } from "../../scripts/places.js";

/** Taken for markup, either part would put an error on the console. */
export const SCRIPT = "<script>console.error(1)</script><img src=x>";

function middleOf(target: Locator): Promise<Point> {
  return target.evaluate((element) => {
    element.scrollIntoView({ block: "nearest", inline: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  });
}

export class User {
  #pressed = { x: 0, y: 0, time: 0, repeater: "" };

  constructor(
    readonly page: Page,
    readonly hasTouch: boolean,
  ) {}

  async visit(address: string) {
    await this.page.goto(address);
    await this.wait();
  }

  async reload() {
    await this.page.reload();
    await this.wait();
  }

  /** Waits until the page shows something and has nothing left to do. */
  async wait() {
    await this.page.waitForFunction(() =>
      document.querySelector(".stage img, .stage canvas, .cover"),
    );
    await this.#idle();
  }

  /** Two frames on end, since one piece of work may lead to another. */
  async #idle() {
    await this.page.evaluate(async () => {
      for (let calm = 0; calm < 2;) {
        await new Promise(requestAnimationFrame);
        calm = document.querySelector("[aria-busy=true]") ? 0 : calm + 1;
      }
    });
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(what: string | RegExp | Locator) {
    const target = this.#located(what);
    await this.#makeRoom(target);
    const [pixel, mark] = await Promise.all([
      middleOf(target),
      target.getAttribute("data-repeats"),
    ]);
    const isRepeat = mark !== null && this.#pressed.repeater === target.toString();
    if (!isRepeat) await this.#pause(pixel);
    await (this.hasTouch ? target.tap() : target.click());
    this.#pressed = { ...pixel, time: Date.now(), repeater: target.toString() };
  }

  async doublePress(what: string | RegExp | Locator) {
    await this.#double(await middleOf(this.#located(what)));
  }

  async doubleTap(cell: Cell) {
    await this.#double(await this.pixelOf(cell));
  }

  /** On a phone, a tall card can leave the panels no room until they are raised. */
  async #makeRoom(target: Locator) {
    const room = await target.evaluate((it) => it.closest(".panels")?.clientHeight ?? Infinity);
    if (room < 60) await this.press("Larger panel");
  }

  #located(what: string | RegExp | Locator) {
    return typeof what === "string" || what instanceof RegExp ? this.button(what) : what;
  }

  /** Waits until a press here would not be the second half of a double one. */
  async #pause(pixel: Point) {
    const left = this.#pressed.time + DOUBLE.ms - Date.now();
    if (left > 0 && apart(pixel, this.#pressed) < 2 * DOUBLE.pixels)
      await this.page.waitForTimeout(left);
  }

  /** The page has time to change between the halves, whose own times are 150 ms apart. */
  async #double({ x, y }: Point) {
    await this.#pause({ x, y });
    const session = await this.page.context().newCDPSession(this.page);
    const start = Date.now() / 1000;
    for (const clickCount of [1, 2]) {
      const timestamp = start + 0.15 * (clickCount - 1);
      if (this.hasTouch) {
        const touch = "Input.dispatchTouchEvent";
        await session.send(touch, { type: "touchStart", touchPoints: [{ x, y }], timestamp });
        await session.send(touch, { type: "touchEnd", touchPoints: [], timestamp });
      } else {
        const click = { x, y, button: "left", clickCount, timestamp } as const;
        await session.send("Input.dispatchMouseEvent", { type: "mouseMoved", x, y, timestamp });
        await session.send("Input.dispatchMouseEvent", { type: "mousePressed", ...click });
        await session.send("Input.dispatchMouseEvent", { type: "mouseReleased", ...click });
      }
      await this.page.waitForTimeout(150);
      await this.#idle();
    }
    await session.detach();
    this.#pressed = { x, y, time: Date.now(), repeater: "" };
  }

  /** The same user in a new tab, which has yet to visit a page. */
  async secondTab() {
    return new User(await this.page.context().newPage(), this.hasTouch);
  }

  /** Fails if any task holds up the page's own thread for long while `work` runs. */
  async expectResponsive(work: () => Promise<void>) {
    const session = await this.page.context().newCDPSession(this.page);
    // The thread's own processor time, which a busy machine does not stretch.
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    const spent = async () => {
      const { metrics } = await session.send("Performance.getMetrics");
      return 1000 * (metrics.find(({ name }) => name === "ScriptDuration")?.value ?? NaN);
    };
    const progress = { isDone: false };
    let [before, longest] = [await spent(), 0];
    const working = work().finally(() => (progress.isDone = true));
    working.catch(() => undefined);
    while (!progress.isDone) {
      await new Promise((resolve) => setTimeout(resolve, 50));
      const now = await spent();
      [before, longest] = [now, Math.max(longest, now - before)];
    }
    await working;
    await session.detach();
    expect(longest).toBeLessThan(200);
    return longest;
  }

  async unfold(title: string) {
    const heading = this.page.getByRole("heading", { name: title, exact: true, level: 2 });
    if (!(await heading.evaluate((it) => it.closest("details")?.open))) await this.press(heading);
  }

  async type(label: string, text: string) {
    const field = this.page.getByLabel(label, { exact: true });
    await field.fill(text);
    await field.press("Enter");
  }

  async choose(label: string, value: string) {
    await this.page.getByRole("combobox", { name: label, exact: true }).selectOption(value);
    await this.wait();
  }

  /** The stage's top left corner in its own units, and its scale. */
  async view() {
    const view = await this.page.locator(".stage").getAttribute("data-view");
    const [x = 0, y = 0, scale = 0] = (view ?? "").split(" ").map(Number);
    return { x, y, scale };
  }

  async pixelOf(cell: Cell) {
    if (await this.button("Larger picture").isVisible()) {
      await this.press("Larger picture");
      await this.#idle();
    }
    const [box, view] = [await this.page.locator(".stage").boundingBox(), await this.view()];
    const { x, y } = centre(cell);
    return {
      x: (box?.x ?? 0) + (x - view.x) * view.scale,
      y: (box?.y ?? 0) + (y - view.y) * view.scale,
    };
  }

  async tapPixel({ x, y }: Point) {
    await this.#pause({ x, y });
    await (this.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
    this.#pressed = { x, y, time: Date.now(), repeater: "" };
  }

  async tap(cell: Cell) {
    await this.tapPixel(await this.pixelOf(cell));
    await this.wait();
  }

  /** Points at a cell without acting: a mouse hovers, and a finger touches it once. */
  async point(cell: Cell) {
    const { x, y } = await this.pixelOf(cell);
    await (this.hasTouch ? this.tapPixel({ x, y }) : this.page.mouse.move(x, y));
  }

  async drag(from: Cell, to: Cell) {
    const [a, b] = [await this.pixelOf(from), await this.pixelOf(to)];
    if (this.hasTouch) {
      await this.#slide([[a, b]]);
    } else {
      await this.page.mouse.move(a.x, a.y);
      await this.page.mouse.down();
      await this.page.mouse.move(b.x, b.y, { steps: 4 });
      await this.page.mouse.up();
    }
    this.#pressed = { ...a, time: Date.now(), repeater: "" };
    await this.wait();
  }

  /** Throws the picture to one side with a finger, and taps `next` at once. */
  async flick(way: 1 | -1, next: Locator) {
    const [from, to] = [await middleOf(this.page.locator(".stage")), await middleOf(next)];
    const session = await this.page.context().newCDPSession(this.page);
    const start = Date.now() / 1000;
    const touch = (type: "touchStart" | "touchMove" | "touchEnd", ms: number, point?: Point) =>
      session.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: point ? [point] : [],
        timestamp: start + ms / 1000,
      });
    await Promise.all([
      touch("touchStart", 0, from),
      ...[1, 2, 3, 4].map((step) =>
        touch("touchMove", 10 * step, { ...from, x: from.x + 30 * way * step }),
      ),
      touch("touchEnd", 45),
    ]);
    await touch("touchStart", 100, to);
    await touch("touchEnd", 130);
    await session.detach();
  }

  /** Zooms in on a cell, by the wheel or by two fingers. */
  async zoomIn(cell: Cell) {
    const { x, y } = await this.pixelOf(cell);
    if (this.hasTouch) {
      await this.#slide(
        [-1, 1].map((way) => [
          { x: x + 30 * way, y },
          { x: x + 60 * way, y },
        ]),
      );
    } else {
      await this.page.mouse.move(x, y);
      await this.page.mouse.wheel(0, -350);
    }
  }

  async #slide(fingers: [Point, Point][]) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const share of [0, 0.25, 0.5, 0.75, 1]) {
      const touchPoints = fingers.map(([a, b], id) => ({
        id,
        x: a.x + share * (b.x - a.x),
        y: a.y + share * (b.y - a.y),
      }));
      await session.send("Input.dispatchTouchEvent", {
        type: share === 0 ? "touchStart" : "touchMove",
        touchPoints,
      });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await session.detach();
    this.#pressed = { x: 0, y: 0, ...fingers.at(-1)?.[0], time: Date.now(), repeater: "" };
  }

  async open(files: Record<string, string | Uint8Array | object>) {
    const payloads = Object.entries(files).map(([name, content]) => ({
      name,
      mimeType: name.endsWith(".png") ? "image/png" : "application/json",
      buffer: Buffer.from(
        typeof content === "string" || content instanceof Uint8Array
          ? content
          : JSON.stringify(content),
      ),
    }));
    await this.page.locator("input[type=file]").setInputFiles(payloads);
    await this.wait();
  }

  async download(name: string) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return readFileSync(await download.path());
  }

  async downloadText(name: string) {
    return (await this.download(name)).toString();
  }

  get alert() {
    return this.page.getByRole("alert");
  }

  get caption() {
    return this.page.locator(".caption");
  }
}

export const test = base.extend<
  { user: User; stranger: User },
  { site: { url: string; folder: string } }
>({
  // A copy under a deep path with a space in it, as on somebody's static host.
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from the pattern.
    async ({}, use) => {
      const root = mkdtempSync(join(tmpdir(), "hexgames-site-"));
      const folder = join(root, "some one/deep");
      cpSync(PLAYGROUND, folder, { recursive: true });
      const server = await host(root, 0);
      await use({ url: `${server.url}some%20one/deep/`, folder });
      await server.close();
      rmSync(root, { recursive: true });
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site.url),
  user: ({ page, hasTouch, site }, use) =>
    watched(page, site.url, () => use(new User(page, hasTouch))),
  /** Someone else, with nothing stored, to send a link to. */
  stranger: async ({ browser, hasTouch, site }, use) => {
    const page = await browser.newPage();
    await watched(page, site.url, () => use(new User(page, hasTouch)));
    await page.close();
  },
});

/** Fails on any console error in any tab, any request beyond the site, and any sideways scrolling. */
async function watched(page: Page, site: string, run: () => Promise<void>) {
  const faults: string[] = [];
  const context = page.context();
  context.on("console", (message) => {
    if (message.type() === "error") faults.push(message.text());
  });
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("request", (request) => {
    if (!request.url().startsWith(site) && !/^(blob|data):/.test(request.url()))
      faults.push(request.url());
  });
  await run();
  expect(faults).toEqual([]);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width).toBeLessThanOrEqual(page.viewportSize()?.width ?? 0);
}
