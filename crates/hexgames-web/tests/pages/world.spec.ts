import { expect } from "@playwright/test";
import { unzipSync } from "fflate";
import type { canal } from "hexgames";

import { toOffset } from "../../playground/stage/geometry.js";
import { workIn, world } from "../support/links.js";
import { native, runScript } from "../support/native.js";
import { test, type User } from "../support/user.js";

function drawing(user: User) {
  return user.page.locator("canvas").evaluate((canvas: HTMLCanvasElement) => {
    const pixels = new Uint32Array(
      canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.buffer ??
        new ArrayBuffer(0),
    );
    return {
      gaps: pixels.filter((pixel) => pixel >>> 24 < 255).length,
      sum: pixels.reduce((a, b) => a + b, 0),
    };
  });
}

test("is dragged and zoomed, and shows the world that the command makes", async ({
  page,
  user,
}) => {
  await user.visit("world.html");
  const [start, first] = [await user.view(), await drawing(user)];
  await user.drag({ q: 3, r: 4 }, { q: -3, r: -4 });
  expect((await user.view()).y - start.y).toBeCloseTo(12, 0);
  await user.zoomIn({ q: 6, r: 8 });
  await expect.poll(async () => (await user.view()).scale / start.scale).toBeGreaterThan(1.9);
  await user.wait();
  const moved = await drawing(user);
  expect(moved.gaps).toBe(0);
  expect(moved.sum).not.toBe(first.sum);

  await user.tap({ q: 6, r: 8 });
  const cell = JSON.parse(
    native("canal-wfc world --seed 1 --from 10,8 --size 1x1"),
  ) as canal.RegionFile;
  await expect(user.caption).toContainText(`Column 10, row 8: ${cell.variants[0]?.tile ?? "?"},`);

  await user.unfold("Download");
  const text = await user.downloadText("Map file");
  const { rows } = JSON.parse(text) as canal.RegionFile;
  const { x, y } = toOffset(rows[0] ?? { q: 0, r: 0 });
  expect(text).toBe(
    native(
      `canal-wfc world --seed 1 --from=${x},${y} --size ${rows[0]?.cells.length ?? 0}x${rows.length}`,
    ),
  );
  await expect(page.locator(".message")).toHaveCount(0);
});

/** The tile that the command puts at a cell of a world of `v0`. */
function tileAt(seed: number, { x, y }: { x: number; y: number }) {
  const line = `canal-wfc world --tiles v0 --seed ${seed} --from=${x},${y} --size 1x1`;
  const { tile, rotation } = (JSON.parse(native(line)) as canal.RegionFile).variants[0] ?? {};
  return `${tile ?? ""}, turned ${60 * (rotation ?? 0)}°`;
}

const MIDDLE = { q: 6, r: 12 };

test("reads the cell anew for a new seed, and downloads it while it is typed", async ({
  page,
  user,
}) => {
  const place = toOffset(MIDDLE);
  const seed = [2, 3, 4, 5, 6, 7, 8, 9].find((it) => tileAt(it, place) !== tileAt(1, place)) ?? 0;
  await user.visit(world({}, "v0"));
  await user.tap(MIDDLE);
  await expect(user.caption).toContainText(tileAt(1, place));
  await user.type("Seed", String(seed));
  await expect(user.caption).toContainText(tileAt(seed, place));

  await user.unfold("Download");
  await page.getByLabel("Seed").fill("77");
  expect((JSON.parse(await user.downloadText("Map file")) as canal.RegionFile).config.seed).toBe(
    77,
  );
});

test("keeps a far place over a reload, and goes back to it by undo after a link", async ({
  page,
  user,
}) => {
  await user.visit(world({}, "v0"));
  await user.type("Column", "-9000001");
  await expect.poll(() => workIn(page.url()).at).toMatch(/^-155/);
  await user.wait();
  const far = await drawing(user);
  await user.reload();
  await expect(page.getByLabel("Column")).toHaveValue("-9000001");

  await user.visit(world({}, "v0"));
  await expect(page.getByLabel("Column")).toHaveValue("12");
  await user.press("Undo");
  await expect(page.getByLabel("Column")).toHaveValue("-9000001");
  await user.wait();
  expect(await drawing(user)).toEqual(far);
  await user.press("Redo");
  await expect(page.getByLabel("Column")).toHaveValue("12");
});

test("is pinned and painted, as its command shows, and keeps what fits another set", async ({
  page,
  user,
}) => {
  await user.visit(world());
  await user.press("Pin");
  await user.choose("Tile or tag", "windmill");
  await user.tap(MIDDLE);
  await expect(user.caption).toContainText("Column 12, row 12: windmill");
  await user.press("Paint");
  await user.choose("Effect", "never");
  await user.choose("Tile or tag", "#dry");
  await user.choose("Brush", "0");
  await user.tap(MIDDLE);
  await expect(user.alert).toContainText("the pin of windmill at 6,12");
  await user.press("Dismiss");
  await user.choose("Tile or tag", "#wet");
  await user.tap({ q: 8, r: 12 });

  await user.unfold("Download");
  const text = await user.downloadText("Map file");
  const { config } = JSON.parse(text) as canal.RegionFile;
  expect(config.biomes?.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["woods", "Never #wet"]),
  );
  await user.unfold("Command line");
  const files = unzipSync(await user.download("Download the files for it"));
  expect(runScript(await page.getByLabel("Commands").innerText(), files, "region.json")).toBe(text);

  await user.choose("Tile set", "v0");
  await expect(user.alert.getByRole("listitem")).toHaveText([/The pin of windmill/]);
  await user.unfold("Pins and areas");
  await expect(user.button("Remove Never #wet")).toBeVisible();
});

test("opens a config or a region, and refuses what no world can keep @once", async ({
  page,
  user,
}) => {
  await user.visit(world({}, "v0"));
  await user.open({ "routed.json": { waypoints: [{ q: 1, r: 1 }] } });
  await expect(user.alert).toContainText("cannot honour waypoints");
  await expect(user.button("Undo")).toBeDisabled();

  await user.open({ "isle.json": { tiles: "island", seed: 3 } });
  await expect(page.getByLabel("Tile set")).toHaveValue("island");

  const region = JSON.parse(
    native("canal-wfc world --tiles v0 --seed 4 --from 100,100 --size 1x1"),
  ) as canal.RegionFile;
  await user.open({ "region.json": region });
  await user.type("Seed", "5");
  await user.wait();
  await user.tap({ q: 50, r: 100 });
  await expect(user.caption).toContainText(tileAt(4, { x: 100, y: 100 }));
});
