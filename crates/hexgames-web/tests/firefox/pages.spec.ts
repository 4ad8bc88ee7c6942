// Each page's main job in Debian's Firefox. Playwright drives only its own build of Firefox, so
// Puppeteer drives this one, through WebDriver BiDi.

import { expect, test as base } from "@playwright/test";
import type { canal, Cell } from "hexgames";
import { launch, type Browser, type Page } from "puppeteer-core";

import { DOUBLE } from "../../playground/shell/presses.js";
import { centre } from "../../playground/stage/geometry.js";
import { findProgram } from "../../scripts/browsers.js";
import { host } from "../../scripts/host.js";
import { PLAYGROUND } from "../../scripts/places.js";
import { studio, world } from "../support/links.js";
import { native } from "../support/native.js";

class Visitor {
  constructor(
    readonly page: Page,
    readonly site: string,
  ) {}

  async visit(address: string) {
    await this.page.goto(this.site + address);
    await this.wait();
  }

  async wait() {
    await this.page.waitForSelector(".stage img, .stage canvas");
    await this.page.evaluate(async () => {
      for (let calm = 0; calm < 2;) {
        await new Promise(requestAnimationFrame);
        calm = document.querySelector("[aria-busy=true]") ? 0 : calm + 1;
      }
    });
  }

  /** Clicks the button or the section's heading that has this name. */
  async press(name: string) {
    const path = `//*[self::button or self::h2][@aria-label="${name}" or normalize-space()="${name}"]`;
    await this.page.locator(`::-p-xpath(${path})`).click();
    await this.#rest();
  }

  async tap(cell: Cell) {
    const [left = 0, top = 0, x = 0, y = 0, scale = 0] = await this.page.$eval(
      ".stage",
      (stage) => {
        const box = stage.getBoundingClientRect();
        return [box.x, box.y, ...(stage.getAttribute("data-view") ?? "").split(" ").map(Number)];
      },
    );
    await this.page.mouse.click(
      left + (centre(cell).x - x) * scale,
      top + (centre(cell).y - y) * scale,
    );
    await this.#rest();
  }

  text(selector: string) {
    return this.page.$eval(selector, (element) => element.textContent);
  }

  /** The text of the file that a button hands to the browser. */
  async download(name: string) {
    const handed = await this.page.evaluateHandle(() => ({
      text: new Promise<string>((resolve) => {
        URL.createObjectURL = new Proxy(URL.createObjectURL.bind(URL), {
          apply(create, _, [blob]: [Blob]) {
            if (blob instanceof File) resolve(blob.text());
            return create(blob);
          },
        });
      }),
    }));
    await this.press(name);
    return handed.evaluate(({ text }) => text);
  }

  async #rest() {
    await Promise.all([this.wait(), new Promise((resolve) => setTimeout(resolve, DOUBLE.ms))]);
  }
}

const test = base.extend<{ visitor: Visitor }, { firefox: Browser }>({
  firefox: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from the pattern.
    async ({}, use, { project }) => {
      const firefox = await launch({
        browser: "firefox",
        executablePath: findProgram("FIREFOX", ["firefox-esr", "firefox"]),
        defaultViewport: { width: 1280, height: 800 },
        timeout: project.timeout,
        extraPrefsFirefox: {
          "ui.prefersReducedMotion": 1,
          "browser.download.folderList": 2,
          "browser.download.dir": project.outputDir,
        },
      });
      await use(firefox);
      await firefox.close();
    },
    { scope: "worker" },
  ],
  async visitor({ firefox }, use, { timeout }) {
    const [server, page] = await Promise.all([host(PLAYGROUND, 0), firefox.newPage()]);
    const faults: string[] = [];
    page.setDefaultTimeout(timeout / 2);
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(String(error)));
    await use(new Visitor(page, server.url));
    await page.close();
    await server.close();
    expect(faults).toEqual([]);
  },
});

// One Firefox serves them all.
test.describe.configure({ mode: "default" });

test("the studio makes the command's map, mends it, and keeps it", async ({ visitor }) => {
  await visitor.visit(studio());
  await visitor.press("Pin");
  await visitor.press("basin");
  await visitor.tap({ q: 4, r: 4 });
  await visitor.page.goto("about:blank");
  await visitor.visit("studio.html");
  await visitor.press("Download");
  const { rows, variants } = JSON.parse(await visitor.download("Map file")) as canal.MapFile;
  expect(variants[rows[4]?.cells[6] ?? -1]?.tile).toBe("basin");
  await visitor.press("Undo");
  expect(await visitor.download("Map file")).toBe(
    native("canal-wfc generate --tiles countryside --size 12x8"),
  );
});

test("the world is drawn and pinned", async ({ visitor }) => {
  await visitor.visit(world());
  const gaps = await visitor.page.$eval("canvas", (canvas) => {
    const pixels = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data;
    return pixels?.filter((value, at) => at % 4 === 3 && value < 255).length;
  });
  expect(gaps).toBe(0);
  await visitor.press("Pin");
  await visitor.press("windmill");
  await visitor.tap({ q: 6, r: 12 });
  await expect.poll(() => visitor.text(".caption")).toContain("Column 12, row 12: windmill");
});

test("a battle takes an order, and the computer replies", async ({ visitor }) => {
  await visitor.visit("battle.html");
  await visitor.press("Next unit");
  await visitor.press("Face north east");
  expect(await visitor.text(".log")).toMatch(/north.east/);
  await visitor.press("End turn");
  await expect.poll(() => visitor.text(".status")).toMatch(/Your move\s*Round 2/);
});

test("a galaxy takes a drawn tile, and scores it", async ({ visitor }) => {
  await visitor.visit("galaxy.html");
  await visitor.tap({ q: 3, r: 0 });
  await visitor.press("Tile 306");
  await visitor.press("Place and claim");
  const scores = await visitor.page.$$eval(
    'table[aria-label="Score"] tbody tr:first-child td',
    (cells) => cells.map((cell) => cell.textContent),
  );
  expect(scores).toEqual(["6", "3", "3", "3"]);
});
