import type { Problem } from "hexgames";
import * as canal from "hexgames/canal";

import { centre, PITCH, type Picture } from "../stage/geometry.js";
import type { Art } from "../studio/art.js";
import type { Patch, Recipe } from "../studio/recipe.js";
import { Replayed } from "./cache.js";
import { exported, type Export } from "./canal-export.js";
import { artwork, tileSet, whole } from "./canal-tiles.js";
import { named, refusal } from "./files.js";
import { canalPitch, pngBlob } from "./pictures.js";

/** Beyond this, the picture of a whole map is too coarse to edit on. */
const MOST_SIDE = 512;
/** The pixels to spend on a picture, and the pixels that a hex of size 1 takes. */
const [PIXELS, HEX_AREA] = [6e6, 2.6];

let watch: canal.OnProgress | undefined;

const maps = new Replayed<canal.Map, Patch>((map, { cells, seed, effect }) =>
  map.regenerate({ cells }, seed, effect ? { biomes: [{ cells, ...effect }] } : {}, watch),
);

function mapOf({ tiles, config, opened, patches }: Recipe): canal.Map {
  const { width = 0, height = 0, radius = 0 } = tileSet(tiles).resolve(whole(config)).config;
  if (Math.max(width, height, 2 * radius + 1) > MOST_SIDE) {
    const message = `The studio shows maps of up to ${MOST_SIDE} cells a side. The canal-wfc command makes larger ones from the same config.`;
    throw refusal("too_large", message);
  }
  return maps.get([tiles, config, opened], patches, () =>
    opened ? canal.Map.fromJson(opened.text) : canal.generate(tileSet(tiles), whole(config), watch),
  );
}

/** The picture of a map, in which its cells are centred. */
function picture(map: canal.Map, rows: canal.MapFile["rows"], images: canal.Artwork): Picture {
  const ends = rows.flatMap(({ q, r, cells }) => {
    const filled = cells.flatMap((cell, at) => (cell === null ? [] : [at]));
    return [...filled.slice(0, 1), ...filled.slice(-1)].map((at) => centre({ q: q + at, r }));
  });
  const [xs, ys] = [ends.map(({ x }) => x), ends.map(({ y }) => y)];
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const [top, bottom] = [Math.min(...ys), Math.max(...ys)];
  const hexes = ((right - left) / PITCH.x + 1) * ((bottom - top) / PITCH.y + 1);
  const hexSize = Math.min(48, 2 * Math.ceil(Math.sqrt(PIXELS / HEX_AREA / hexes) / 2));
  const png = map.toPng({ hexSize }, images);
  const header = new DataView(png.buffer, png.byteOffset);
  const width = (header.getUint32(16) / canalPitch(hexSize).x) * PITCH.x;
  const height = (header.getUint32(20) / canalPitch(hexSize).y) * PITCH.y;
  const rect = { x: (left + right - width) / 2, y: (top + bottom - height) / 2, width, height };
  return { image: pngBlob(png), rect };
}

export interface Solved extends Pick<canal.MapFile, "variants" | "rows"> {
  picture: Picture;
  strategy: string;
  wetShare: number;
  routeLength: number | undefined;
  warnings: Problem[];
}

export function solve(
  { recipe, art }: { recipe: Recipe; art: Art },
  report: (progress: canal.Progress) => void,
): Solved {
  let reported = 0;
  watch = (progress) => {
    if (performance.now() - reported < 50) return;
    reported = performance.now();
    report(progress);
  };
  try {
    const map = mapOf(recipe);
    report({ attempt: 1, stage: "drawing", filled: 1, cells: 1 });
    const { variants, rows } = JSON.parse(map.toJson()) as canal.MapFile;
    return {
      variants,
      rows,
      picture: picture(map, rows, artwork(recipe.tiles, art)),
      strategy: map.config.strategy ?? "",
      wetShare: map.wetShare,
      routeLength: map.path?.length,
      warnings: map.warnings,
    };
  } finally {
    watch = undefined;
  }
}

export function exportMap(input: {
  recipe: Recipe;
  art: Art;
  what: Export | "config" | "tiles";
}): File {
  const { recipe, art, what } = input;
  if (what === "tiles") return named("tiles.json", tileSet(recipe.tiles).toJson());
  if (what === "config") {
    const { config } = tileSet(recipe.tiles).resolve(whole(recipe.config));
    const tiles = typeof recipe.tiles === "string" ? recipe.tiles : "tiles.json";
    return named("config.json", `${JSON.stringify({ ...config, tiles }, null, 1)}\n`);
  }
  const map = mapOf(recipe);
  return exported(map, `map-${map.config.seed ?? 1}`, what, artwork(recipe.tiles, art));
}
