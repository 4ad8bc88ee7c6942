import type { Cell } from "hexgames";
import * as canal from "hexgames/canal";

import { toOffset } from "../stage/geometry.js";
import type { Art } from "../studio/art.js";
import type { Piece } from "../world/pieces.js";
import type { Recipe } from "../world/recipe.js";
import { Latest, lend } from "./cache.js";
import { exported, type Export } from "./canal-export.js";
import { artwork, tileSet, whole } from "./canal-tiles.js";
import { canalPitch, pngBlob } from "./pictures.js";

/** Cells drawn around a piece and cut off, since a tile's look depends on its neighbours. */
const MARGIN = 2;

const worlds = new Latest<canal.World>();

function worldOf({ tiles, config }: Recipe): canal.World {
  return worlds.get([tiles, config], () => new canal.World(tileSet(tiles), whole(config)));
}

export function makeWorld(recipe: Recipe): { shipped: string[] } {
  worldOf(recipe);
  return { shipped: canal.shipped() };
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

export function inspectCell(input: {
  recipe: Recipe;
  cell: Cell;
}): canal.RegionFile["variants"][number] | undefined {
  const { x, y } = toOffset(input.cell);
  const text = lend(worldOf(input.recipe).region(x, y, 1, 1), (map) => map.toJson());
  return (JSON.parse(text) as canal.RegionFile).variants[0];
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
