import { expect } from "@playwright/test";
import { unzipSync } from "fflate";
import type { canal, Cell } from "hexgames";

import { stepsApart } from "../../playground/stage/geometry.js";
import { studio } from "../support/links.js";
import { native, runScript } from "../support/native.js";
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

function cellsOf({ rows }: canal.MapFile) {
  return rows.flatMap(({ q, r, cells }) => cells.map((_, at) => ({ q: q + at, r })));
}

function changed(a: canal.MapFile, b: canal.MapFile) {
  const named = (map: canal.MapFile, cell: Cell) => {
    const { tile, rotation } = tileAt(map, cell) ?? {};
    return `${tile ?? ""} ${rotation ?? ""}`;
  };
  return cellsOf(a).filter((cell) => named(a, cell) !== named(b, cell));
}

/** The map that the page's commands make from its files. */
async function commanded(user: User) {
  await user.unfold("Command line");
  const files = unzipSync(await user.download("Download the files for it"));
  return runScript(await user.page.getByLabel("Commands").innerText(), files, "map.json");
}

test("shapes a map with each tool, and shows the commands that make it", async ({ page, user }) => {
  await user.visit(studio({ width: 20, height: 14, seed: "18446744073709551615" }));
  await user.press("Pin");
  await user.press(
    page.getByRole("region", { name: "Tool" }).getByRole("button", { name: "basin", exact: true }),
  );
  await user.tap({ q: 3, r: 4 });
  await user.press("Entry");
  await user.tap({ q: -4, r: 8 });
  await user.press("Waypoint");
  await user.tap({ q: 5, r: 10 });
  await user.press("Hole");
  await user.tap({ q: 9, r: 7 });
  await user.press("Paint");
  await user.choose("Effect", "never");
  await user.choose("Tile or tag", "#village");
  await user.drag({ q: 11, r: 3 }, { q: 15, r: 3 });
  await user.press("Patch");
  await user.choose("Paint", "once");
  await user.choose("Effect", "more");
  await user.choose("Tile or tag", "wood");
  await user.tap({ q: 13, r: 3 });

  const text = await mapText(user);
  const map = JSON.parse(text) as canal.MapFile;
  expect(tileAt(map, { q: 3, r: 4 })?.tile).toBe("basin");
  expect(tileAt(map, { q: 9, r: 7 })).toBeUndefined();
  expect(map.entry).toMatchObject({ q: -4, r: 8 });
  expect(map.path).toContainEqual({ q: 5, r: 10 });
  expect(map.config.biomes?.at(-1)).toMatchObject({
    never: ["#village"],
    cells: expect.arrayContaining([{ q: 13, r: 3 }]),
  });
  await expect(page.locator("aside")).toContainText("The config alone generates a different map");
  expect(await commanded(user)).toBe(text);

  await user.press("Generate");
  await expect(user.alert).toContainText("a new map");
  const fresh = await mapText(user);
  expect(native("canal-wfc generate --config -", await user.downloadText("Config"))).toBe(fresh);
  expect((JSON.parse(fresh) as canal.MapFile).config).toEqual(map.config);
});

test("a far pin leaves an opened map and its patch as they are", async ({ user, stranger }) => {
  const text = native("canal-wfc generate --tiles countryside --size 24x12 --seed 5");
  const opened = JSON.parse(text) as canal.MapFile;
  await user.visit(studio());
  await user.open({ "map.json": Buffer.from(`\ufeff${text}`, "utf16le") });
  expect(await mapText(user)).toBe(text);
  await user.press("Patch");
  await user.choose("Brush", "4");
  await user.tap({ q: 1, r: 4 });
  const patched = await mapOf(user);
  expect(changed(opened, patched)).not.toEqual([]);
  expect(changed(opened, patched).filter((cell) => stepsApart(cell, { q: 1, r: 4 }) > 4)).toEqual(
    [],
  );

  const isOpen = (cell: Cell) =>
    /^(meadow|trees|wood|wheat|hay|pasture|ploughland)$/.test(tileAt(patched, cell)?.tile ?? "");
  const far = cellsOf(patched).findLast((cell) => cell.r < 11 && isOpen(cell)) ?? { q: 0, r: 0 };
  await user.press("Pin");
  await user.choose("Tile or tag", "windmill");
  await user.tap(far);
  await expect(user.caption).toHaveText(/^1 changed/);
  await user.reload();
  const pinned = await mapText(user);
  expect(changed(patched, JSON.parse(pinned) as canal.MapFile)).toEqual([far]);
  expect(await commanded(user)).toBe(pinned);
  await stranger.visit(user.page.url());
  expect(await mapText(stranger)).toBe(pinned);
});

test("drops a failed edit, names what is at odds, and says when nothing changed", async ({
  page,
  user,
}) => {
  const [cell, other] = [
    { q: 4, r: 4 },
    { q: 8, r: 2 },
  ];
  const pins = [{ ...other, tile: "meadow" }];
  await user.visit(
    studio({ pins, biomes: [{ name: "Dry_land", cells: [cell], never: ["#wet"] }] }),
  );
  await user.press("Waypoint");
  await user.tap(cell);
  await expect(user.alert).toContainText("At odds there: waypoint 1 and the area “Dry_land”.");
  await expect(user.alert).not.toContainText(/biome|only.never|impossible/);
  await expect(page.locator(".faults")).toHaveAttribute("d", /M/);

  await user.press("Dismiss");
  await user.press("Patch");
  await user.choose("Brush", "0");
  await user.choose("Paint", "once");
  await user.choose("Effect", "only");
  await user.tap(other);
  await expect(user.alert).toContainText("the pin of meadow at 8,2");
  await expect(user.button("Undo")).toBeDisabled();

  await user.press("Dismiss");
  await user.choose("Paint", "none");
  await user.tap(other);
  await expect(user.alert).toContainText("No cell changed");
  await expect(user.button("Undo")).toBeEnabled();
});

test("keeps settings that give no map, to be put right, in the page's words", async ({
  page,
  user,
}) => {
  await user.visit(studio({ min_path_length: 900 }, "v0"));
  await expect(user.alert).toContainText("“Route at least” asks for more");
  await user.type("Route at least", "");
  await expect(user.alert).toHaveCount(0);
  await user.wait();
  await user.type("Width", "0");
  await expect(page.locator("details.faulty")).toContainText("Width: expected a whole number");
  await user.reload();
  await expect(user.caption).toContainText("the last map that worked");
  await user.type("Width", "4000");
  await expect(user.alert).toContainText("up to 512");
  await user.press("Take it back");
  await user.press("Undo");
  await expect(page.getByLabel("Width")).toHaveValue("12");

  await page.goto(page.url().slice(0, -20));
  await expect(user.alert).toContainText("damaged");
  await expect(page.getByLabel("Width")).toHaveValue("12");
});

test("keeps what fits another set or size, and lists the rest", async ({ user }) => {
  const pins = [
    { q: 1, r: 1, tile: "meadow" },
    { q: 8, r: 1, tile: "windmill" },
  ];
  const dry = { name: "Dry", cells: [{ q: 2, r: 6 }], never: ["#wet"] };
  const waypoints = [{ q: 9, r: 4 }];
  await user.visit(studio({ pins, waypoints, biomes: [dry] }));
  await user.choose("Tile set", "waterways");
  await expect(user.alert.getByRole("listitem")).toHaveText([/The pin of windmill at 8,1/]);
  const { config, tileset } = await mapOf(user);
  expect(tileset.name).toBe("waterways");
  expect(config).toMatchObject({ width: 12, pins: [pins[0]], waypoints });
  expect(config.biomes).toContainEqual(dry);

  await user.type("Width", "8");
  await expect(user.alert.getByRole("listitem")).toHaveText([/Waypoint 1/]);
  await user.open({ "mine.json": OWN_TILES });
  await expect(user.alert.getByRole("listitem")).toHaveText([/The pin of meadow at 1,1/]);
  expect((await mapOf(user)).config.biomes).toEqual([dry]);
});

test("downloads the map of a seed that is still being typed", async ({ page, user }) => {
  await user.visit(studio({}, "v0"));
  await user.unfold("Download");
  await page.getByLabel("Seed").fill("77");
  expect(await user.downloadText("Map file")).toBe(
    native("canal-wfc generate --tiles v0 --size 12x8 --seed 77"),
  );
});

test("is worked by keys alone @once", async ({ page, user }) => {
  await user.visit(studio());
  await page.locator(".stage").focus();
  for (const key of ["w", "ArrowLeft", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await user.wait();
  expect((await mapOf(user)).config.waypoints).toHaveLength(1);
  await page.keyboard.press("Control+z");
  expect((await mapOf(user)).config.waypoints ?? []).toEqual([]);
});

test("takes the set that a config names, and refuses a file of no known kind", async ({
  page,
  user,
}) => {
  await user.visit(studio({}, "v0"));
  for (const [content, said] of [
    [{ name: "app", version: "1.0.0", scripts: {} }, "it is not a tile set, a config, a map"],
    [{ name: "mine", tile: [] }, 'the key "tiles" is missing'],
    [{ widht: 9 }, "did you mean “width”"],
    [{ variants: [], rows: [] }, 'the key "format" is missing'],
    [{ tiles: "sets/mine.json" }, "it is for the tile set sets/mine.json"],
  ] as const) {
    await user.open({ "some.json": content });
    await expect(user.alert).toContainText("some.json was not opened");
    await expect(user.alert).toContainText(said);
  }
  await expect(user.button("Undo")).toBeDisabled();

  const config =
    "{Tiles: 'dungeon', width: 12, height: 8, pins: [{q: 0, r: 0, tile: 'rock'}] /* small */}";
  await user.open({ "config.json": config });
  await expect(page.getByLabel("Tile set")).toHaveValue("dungeon");
  expect(await mapText(user)).toBe(native("canal-wfc generate --config -", config));
});

test("paints an island's height, and fights on the map", async ({ page, user }) => {
  await user.visit(studio({ width: 24, height: 18, counts: [] }, "island"));
  const [before, cell] = [await mapOf(user), { q: 1, r: 1 }];
  expect(tileAt(before, cell)?.tile).toMatch(/sea|coast|mouth/);
  await user.press("Field");
  await user.choose("Change", "0.4");
  await user.tap(cell);
  await user.tap(cell);
  const text = await mapText(user);
  const raised = JSON.parse(text) as canal.MapFile;
  expect(tileAt(raised, cell)?.tile).not.toMatch(/sea|coast|mouth/);
  expect(raised.rows.slice(3).map(({ fields }) => fields)).toEqual(
    before.rows.slice(3).map(({ fields }) => fields),
  );
  expect(changed(before, raised).length).toBeLessThan(60);
  expect(await commanded(user)).toBe(text);

  await user.press("Fight on this map");
  await expect(page).toHaveTitle(/Battle/);
  await expect(page.getByLabel("Scenario")).toHaveValue(/Studio map/);
  await expect(page.locator(".status")).toContainText("Your move");
});

test("learns a set from a Tiled map, and its tile set in another folder", async ({
  page,
  user,
}) => {
  const data = Array.from(
    { length: 144 },
    (_, at) => 1 + Number(((at % 12) >> 2) % 2 === ((at / 48) >> 0) % 2),
  );
  const sample = {
    type: "map",
    orientation: "hexagonal",
    staggeraxis: "y",
    staggerindex: "odd",
    width: 12,
    height: 12,
    tilewidth: 14,
    tileheight: 16,
    hexsidelength: 8,
    tilesets: [{ firstgid: 1, source: "../sets/land.tsx" }],
    layers: [{ type: "tilelayer", name: "ground", width: 12, height: 12, data }],
  };
  const tile = (id: number, type: string) =>
    `<tile id="${id}" type="${type}"><image source="${type}.png" width="1" height="1"/></tile>`;
  const set = `<tileset name="land" tilewidth="1" tileheight="1">${tile(0, "grass")}${tile(1, "sand")}</tileset>`;
  await user.visit(studio({}, "v0"));
  await user.open({ "sample.tmj": sample });
  await expect(user.alert).toContainText("land.tsx");
  await user.open({ "sample.tmj": sample, "land.tsx": set, "grass.png": PNG, "sand.png": PNG });
  await expect(page.getByLabel("Tile set")).toHaveValue("sample.tmj (your own)");
  const { tileset, rows } = await mapOf(user);
  expect([tileset.tiled?.layers, rows.length]).toEqual([["ground"], 8]);
  expect(await user.downloadText("SVG")).toContain("data:image/png");
});

test("refuses a faulty or oversized file, and keeps the work @once", async ({ user }) => {
  await user.visit(studio());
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
  const dataTransfer = await user.page.evaluateHandle(() => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([new Uint8Array(33 << 20)], "huge.json"));
    return dropped;
  });
  await user.page.locator(".stage").dispatchEvent("drop", { dataTransfer });
  await expect(user.alert).toContainText("32 MiB");
  expect(await mapText(user)).toBe(before);
  await expect(user.button("Undo")).toBeDisabled();
});

test("takes a dropped set with its art, lints it, and keeps its names as text @once", async ({
  page,
  user,
}) => {
  await user.visit(studio({ width: 32, height: 20 }, "v0"));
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

test("downloads pictures and exports @once", async ({ user }) => {
  await user.visit(studio());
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
});

test("stays responsive during a 256×256 solve @once", async ({ page, user }) => {
  await user.visit(studio());
  await user.expectResponsive(async () => {
    const opening = user.open({ "large.json": { width: 256, height: 256 } });
    await expect(page.getByRole("progressbar")).toBeVisible();
    await page.keyboard.press("h");
    await expect(user.button("Hole")).toHaveAttribute("aria-pressed", "true");
    await opening;
  });
  await expect(user.caption).toContainText("65536 cells");
});

test("cancels a long solve", async ({ page, user }) => {
  await user.visit(studio());
  await page.evaluate((address) => location.assign(address), studio({ width: 512, height: 512 }));
  await user.press("Cancel");
  await expect(user.alert).toContainText("Stopped");
  await user.press("Take it back");
  await user.wait();
  expect((await mapOf(user)).config).toMatchObject({ width: 12, height: 8 });
});

test("keeps the chosen tile in view in the palette", async ({ page, user }) => {
  const chosen = page.locator(".next .palette [aria-pressed=true]");
  await user.visit("studio.html");
  await user.press("Pin");
  await user.choose("Tile or tag", "basin");
  await expect(chosen).toHaveAccessibleName("basin");
  await expect(chosen).toBeInViewport({ ratio: 0.9 });
  await user.open({ "vault.json": { tiles: "dungeon", width: 12, height: 8 } });
  await expect(chosen).toHaveAccessibleName("rock");
  await expect(chosen).toBeInViewport({ ratio: 0.9 });
});
