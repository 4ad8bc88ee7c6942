import { expect } from "@playwright/test";
import { unzipSync } from "fflate";
import type { canal, Cell } from "hexgames";

import { native } from "../support/native.js";
import { SCRIPT, test, type User } from "../support/user.js";

const BANK = Array<string>(6).fill("bank");
const WATER = (...sides: number[]) =>
  BANK.map((bank, side) => (sides.includes(side) ? "water" : bank));
const OWN_TILES = {
  tiles: [
    { id: SCRIPT, sockets: BANK, weight: 30, image: "art/land.png" },
    { id: "straight", sockets: WATER(0, 3) },
    { id: "bend", sockets: WATER(0, 2) },
    { id: "lonely road", sockets: ["road", "bank", "bank", "road", "bank", "bank"], weight: 0 },
    { id: "twin", sockets: WATER(0, 3) },
  ],
};
/** One magenta pixel. */
const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z/AfAAQAAf8iCjrwAAAAAElFTkSuQmCC",
  "base64",
);

async function mapText(user: User) {
  await user.unfold("Download");
  return user.downloadText("Map file");
}

async function mapOf(user: User) {
  return JSON.parse(await mapText(user)) as canal.MapFile;
}

function tileAt({ rows, variants }: canal.MapFile, { q, r }: Cell) {
  const row = rows.find((it) => it.r === r);
  return variants[row?.cells[q - row.q] ?? -1];
}

/** The colour of the picture under a cell's centre. */
async function colourAt(user: User, cell: Cell) {
  return user.page.locator(".stage img").evaluate(
    (image: HTMLImageElement, { x, y }) => {
      const [box, context] = [
        image.getBoundingClientRect(),
        new OffscreenCanvas(1, 1).getContext("2d"),
      ];
      const scale = image.naturalWidth / box.width;
      context?.drawImage(
        image,
        (x - box.x) * scale,
        ((y - box.y) * image.naturalHeight) / box.height,
        1,
        1,
        0,
        0,
        1,
        1,
      );
      return [...(context?.getImageData(0, 0, 1, 1).data ?? [])].slice(0, 3).join();
    },
    await user.pixelOf(cell),
  );
}

test("shapes a map that the command makes too @main", async ({ page, user }) => {
  await user.visit("studio.html");
  await user.type("Width", "20");
  await user.type("Height", "14");
  await user.type("Seed", "18446744073709551615");
  await user.wait();

  await user.press("Pin");
  await user.press(
    page.getByRole("region", { name: "Tool" }).getByRole("button", { name: "basin", exact: true }),
  );
  await user.tap({ q: 3, r: 4 });
  await user.press("Entry");
  await user.tap({ q: -4, r: 8 });
  await user.press("Waypoint");
  await user.tap({ q: 5, r: 10 });
  await user.press("Paint");
  await user.choose("Effect", "never");
  await user.choose("Tile or tag", "#wet");
  await user.drag({ q: 11, r: 3 }, { q: 15, r: 3 });

  const text = await mapText(user);
  const map = JSON.parse(text) as canal.MapFile;
  expect(tileAt(map, { q: 3, r: 4 })?.tile).toBe("basin");
  expect(map.entry).toMatchObject({ q: -4, r: 8 });
  expect(map.path).toContainEqual({ q: 5, r: 10 });
  expect(map.config.biomes?.at(-1)).toMatchObject({
    never: ["#wet"],
    cells: expect.arrayContaining([{ q: 13, r: 3 }]),
  });
  expect(native("canal-wfc generate --config -", await user.downloadText("Config"))).toBe(text);

  await user.press("Patch");
  await user.press(page.getByLabel("With paint"));
  await user.choose("Effect", "more");
  await user.choose("Tile or tag", "wood");
  await user.choose("Brush", "2");
  await user.tap({ q: 13, r: 3 });
  const patched = await mapOf(user);
  const cells = map.rows.flatMap(({ q, r, cells }) => cells.map((_, at) => ({ q: q + at, r })));
  const changed = cells.filter(
    (cell) => JSON.stringify(tileAt(map, cell)) !== JSON.stringify(tileAt(patched, cell)),
  );
  expect(changed).not.toEqual([]);
  expect(
    changed.filter(
      ({ q, r }) => Math.max(Math.abs(q - 13), Math.abs(r - 3), Math.abs(q + r - 16)) > 2,
    ),
  ).toEqual([]);

  await user.press("Undo");
  await user.wait();
  expect(await mapText(user)).toBe(text);
});

test("keeps its work and its history over a reload, and shares them by a link", async ({
  page,
  user,
  stranger,
}) => {
  await user.visit("studio.html");
  const first = await mapText(user);
  await user.press("Hole");
  await user.tap({ q: 10, r: 10 });
  const holed = await mapText(user);
  expect(holed).not.toBe(first);

  await stranger.visit(page.url());
  expect(await mapText(stranger)).toBe(holed);
  await user.visit("galaxy.html");
  await user.visit("studio.html");
  await user.reload();
  expect(await mapText(user)).toBe(holed);
  await user.press("Erase");
  await user.tap({ q: 10, r: 10 });
  expect(await mapText(user)).toBe(first);
  await user.press("Undo");
  await user.press("Undo");
  await user.wait();
  await expect(user.button("Undo")).toBeDisabled();

  await page.goto(page.url().slice(0, -20));
  await expect(user.alert).toContainText("damaged");
  await user.wait();
  expect(await mapText(user)).toBe(first);
});

test("is worked by keys alone", async ({ page, user }) => {
  await user.visit("studio.html");
  await page.locator(".stage").focus();
  for (const key of ["w", "ArrowLeft", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await user.wait();
  expect((await mapOf(user)).config.waypoints).toHaveLength(1);
  await page.keyboard.press("Control+z");
  await user.wait();
  expect((await mapOf(user)).config.waypoints ?? []).toEqual([]);
});

test("shows an impossible request where it arises, and keeps the work", async ({ page, user }) => {
  await user.visit("studio.html");
  await user.press("Paint");
  await user.choose("Effect", "never");
  await user.choose("Tile or tag", "#wet");
  await user.tap({ q: 10, r: 10 });
  const before = await mapText(user);
  await user.press("Waypoint");
  await user.tap({ q: 10, r: 10 });
  await expect(user.alert).toContainText(/impossible|waypoint/);
  await expect(page.locator("details.faulty")).toHaveCount(1);
  await expect(page.locator(".faults")).toHaveAttribute("d", /M/);
  await user.reload();
  await expect(user.alert).toContainText(/impossible|waypoint/);
  await user.press("Take it back");
  await user.wait();
  expect(await mapText(user)).toBe(before);

  await user.type("Width", "0");
  await expect(page.locator("details.faulty")).toContainText("from 1 to 4096");
  await user.type("Width", "4000");
  await expect(user.alert).toContainText("up to 512");
});

test("refuses a faulty or oversized file, and keeps the work", async ({ user }) => {
  await user.visit("studio.html");
  const before = await mapText(user);
  await user.open({
    "bad.json": `{"tiles": [\n{"id": "a", "sockets": ["watr", "bank", "bank", "bank", "bank", "bank"], "weight": -1}]}`,
  });
  await expect(user.alert).toContainText("bad.json was not opened");
  await expect(user.alert.getByRole("listitem")).toHaveText([
    /line 2.*did you mean “water”/,
    /weight/,
  ]);
  await user.open({ "config.json": { width: 9, pins: [{ q: 1, r: 1, tile: "nothing" }] } });
  await expect(user.alert).toContainText("pins[0].tile");
  await user.open({ "cut.json": before.slice(0, 999) });
  await expect(user.alert).toContainText("cut.json was not opened");
  await user.open({ "art.png": "not an image" });
  await expect(user.alert).toContainText("not a PNG");
  await user.open({ "huge.json": new Uint8Array(33 << 20) });
  await expect(user.alert).toContainText("32 MiB");
  expect(await mapText(user)).toBe(before);
  await expect(user.button("Undo")).toBeDisabled();
});

test("takes a dropped set with its art, lints it, and keeps its names as text", async ({
  page,
  user,
}) => {
  await user.visit("studio.html");
  const dataTransfer = await page.evaluateHandle((text) => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([text], "mine.json"));
    return dropped;
  }, JSON.stringify(OWN_TILES));
  await page.locator(".stage").dispatchEvent("drop", { dataTransfer });
  await expect(page.getByRole("list", { name: "Lint findings" })).toContainText("twin");
  await expect(page.getByRole("list", { name: "Lint findings" })).toContainText("land.png");
  await user.open({ "land.png": PNG });
  await user.reload();

  await user.press(page.locator(".palette").getByRole("button", { name: SCRIPT }));
  await user.tap({ q: 20, r: 4 });
  await expect(user.caption).toContainText(`20,4: ${SCRIPT}`);
  await expect.poll(() => colourAt(user, { q: 20, r: 4 })).toBe("255,0,255");
  // The picture lies where the cells do, out to its corners.
  const map = await mapOf(user);
  for (const cell of map.rows
    .filter(({ r }) => r % 19 === 0)
    .flatMap(({ q, r }) => [0, 1, 30, 31].map((at) => ({ q: q + at, r })))) {
    if (tileAt(map, cell)?.tile === SCRIPT && !map.path?.some(({ r }) => r === cell.r))
      expect(await colourAt(user, cell)).toBe("255,0,255");
  }
  expect(await colourAt(user, { q: 32, r: 0 })).not.toBe("255,0,255");
  expect(await user.downloadText("SVG")).toContain("data:image/png");
});

test("downloads pictures and exports, and opens its own map again", async ({ user }) => {
  await user.visit("studio.html");
  const text = await mapText(user);
  expect(await user.downloadText("SVG")).toBe(native("canal-wfc render - --svg -", text));
  expect(await user.downloadText("Placements")).toBe(
    native("canal-wfc render - --placements -", text),
  );
  expect((await user.download("PNG")).subarray(1, 4).toString()).toBe("PNG");
  expect(Object.keys(unzipSync(await user.download("Tiled TMX")))).toEqual([
    "map-1.tmx",
    "map-1.tiles.png",
  ]);

  await user.choose("Tile set", "v0");
  expect(await mapText(user)).toBe(native("canal-wfc generate --tiles v0"));
  await user.open({ "map.json": Buffer.from(`\ufeff${text}`, "utf16le") });
  expect(await mapText(user)).toBe(text);
});

test("answers during a long solve, and cancels it", async ({ page, user }) => {
  await user.visit("studio.html");
  await page.locator("input[type=file]").setInputFiles({
    name: "large.json",
    mimeType: "application/json",
    buffer: Buffer.from('{"width": 512, "height": 512}'),
  });
  await expect(page.getByLabel("Width")).toHaveValue("512");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await user.press("Cancel");
  await expect(user.alert).toContainText("Stopped");
  await user.type("Width", "24");
  await user.type("Height", "8");
  await user.wait();
  expect((await mapOf(user)).config).toMatchObject({ width: 24, height: 8 });
});
