import { expect } from "@playwright/test";
import type { canal } from "hexgames";

import { toOffset } from "../../playground/stage/geometry.js";
import { native } from "../support/native.js";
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

test("is dragged and zoomed, and shows the world that the command makes @main", async ({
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

test("keeps a far place over a reload, and shares it", async ({ page, user, stranger }) => {
  await user.visit("world.html");
  await user.type("Seed", "7");
  await user.type("Column", "-9000001");
  await expect(page).toHaveURL(/at=-155/);
  await user.reload();
  await stranger.visit(page.url());
  await expect(stranger.page.getByLabel("Column")).toHaveValue("-9000001");
  await expect(stranger.page.getByLabel("Seed")).toHaveValue("7");
  expect(await drawing(stranger)).toEqual(await drawing(user));
});

test("refuses a config that no world can keep, and stays as it was", async ({ user }) => {
  await user.visit("world.html");
  const before = await drawing(user);
  await user.open({ "routed.json": { waypoints: [{ q: 1, r: 1 }] } });
  await expect(user.alert).toContainText("cannot honour waypoints");
  expect(await drawing(user)).toEqual(before);
  await expect(user.button("Undo")).toBeDisabled();
});
