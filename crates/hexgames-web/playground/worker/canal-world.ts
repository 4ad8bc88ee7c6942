import { strToU8, zipSync, type Zippable } from "fflate";
import type { Cell, Problem } from "hexgames";
import * as canal from "hexgames/canal";

import type { Art } from "../studio/art.js";
import type { Piece } from "../world/pieces.js";
import type { Recipe } from "../world/recipe.js";
import { Latest, lend } from "./cache.js";
import { exported, type Export } from "./canal-export.js";
import { artwork, pathOf, tileSet } from "./canal-tiles.js";
import { named } from "./files.js";
import { canalPitch, pngBlob } from "./pictures.js";

/** Cells drawn around a piece and cut off, since a tile's look depends on its neighbours. */
const MARGIN = 2;

const worlds = new Latest<canal.World>();

function worldOf({ tiles, config, kept }: Recipe): canal.World {
  const keep = kept && [kept.text];
  return worlds.get([tiles, config, kept], () => new canal.World(tileSet(tiles), config, { keep }));
}

export function makeWorld(recipe: Recipe): { warnings: Problem[] } {
  return { warnings: worldOf(recipe).warnings };
}

/** The picture from the centre of a piece's first cell to that of the next piece's. */
export async function worldPiece(input: {
  recipe: Recipe;
  art: Art;
  piece: Piece;
}): Promise<ImageBitmap> {
  const { column, row, side, hexSize } = input.piece;
  const whole = side + 2 * MARGIN;
  const region = worldOf(input.recipe).region(column - MARGIN, row - MARGIN, whole, whole);
  const images = artwork(input.recipe.tiles, input.art);
  const png = lend(region, (map) => map.toPng({ hexSize, route: false }, images));
  const [header, pitch] = [new DataView(png.buffer, png.byteOffset), canalPitch(hexSize)];
  // The cells are centred in the picture, and its odd rows stand half a cell to the east.
  const left = Math.round(header.getUint32(16) / 2 - (side / 2 - 0.25) * pitch.x);
  const top = Math.round(header.getUint32(20) / 2 - (side / 2 - 0.5) * pitch.y);
  return createImageBitmap(pngBlob(png), left, top, side * pitch.x, side * pitch.y);
}

export function inspectCell(input: { recipe: Recipe; cell: Cell }): canal.Placed | null {
  return worldOf(input.recipe).get(input.cell);
}

/** The files that the page's command reads. */
export function worldFiles({ tiles, config, kept }: Recipe): File {
  const keys = { format: "canal_config", version: 3, ...config, tiles: pathOf(tiles) };
  const files = { "config.json": strToU8(`${JSON.stringify(keys, null, 1)}\n`) };
  const own = typeof tiles === "string" ? {} : { "tiles.json": strToU8(tiles.text) };
  return named(
    "world.zip",
    zipSync({ ...files, ...own, ...(kept && { "kept.json": strToU8(kept.text) }) } as Zippable),
  );
}

export function exportRegion(input: {
  recipe: Recipe;
  art: Art;
  window: { x: number; y: number; width: number; height: number };
  what: Export;
}): File {
  const { x, y, width, height } = input.window;
  const images = artwork(input.recipe.tiles, input.art);
  return lend(worldOf(input.recipe).region(x, y, width, height), (map) =>
    exported(map, `region_${x}_${y}`, input.what, images),
  );
}
