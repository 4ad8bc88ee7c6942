import { deflateSync, strToU8, zipSync } from "fflate";
import type { canal, Cell } from "hexgames";
import * as knights from "hexgames/knights";

import { centre, PITCH, type Picture } from "../stage/geometry.js";
import type { Art } from "../studio/art.js";
import { commands, fileOfEdit } from "../studio/commands.js";
import type { Recipe, Snapshot } from "../studio/recipe.js";
import { lend } from "./cache.js";
import { extraOf, keysAfter, replayed } from "./canal-edits.js";
import { exported, type Export } from "./canal-export.js";
import { artwork, configFile, tileSet } from "./canal-tiles.js";
import { named } from "./files.js";
import { canalPitch, pngBlob } from "./pictures.js";

/** The pixels to spend on a picture, and the pixels that a hex of size 1 takes. */
const [PIXELS, HEX_AREA] = [6e6, 2.6];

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

export interface Solved extends Pick<canal.MapFile, "variants"> {
  rows: (Cell & { cells: (number | null)[]; fields?: Record<string, (number | null)[]> })[];
  picture: Picture;
  snapshot: Snapshot;
  generator: number | undefined;
  fields: canal.Config["fields"];
  wetShare: number;
  routeLength: number | undefined;
  /** How many cells the last edit changed, if it has just been made. */
  changed: number;
}

export function solve(
  { recipe, art }: { recipe: Recipe; art: Art },
  report: (progress: canal.Progress) => void,
): Solved {
  let reported = 0;
  const watch: canal.OnProgress = (progress) => {
    if (performance.now() - reported < 50) return;
    reported = performance.now();
    report(progress);
  };
  const { map, warnings, changed } = replayed(recipe, { watch });
  return lend(map, () => {
    report({ attempt: 1, stage: "drawing", filled: 1, cells: 1 });
    const [text, edits] = [map.toJson(), recipe.edits.length];
    const { variants, rows, config } = JSON.parse(text) as canal.MapFile;
    return {
      variants,
      rows: rows as Solved["rows"],
      picture: picture(map, rows, artwork(recipe.tiles, art)),
      snapshot:
        recipe.snapshot?.edits === edits
          ? recipe.snapshot
          : { map: deflateSync(strToU8(text), { level: 1 }), edits, warnings },
      generator: config.generator,
      fields: config.fields,
      wetShare: map.wetShare,
      routeLength: map.path?.length,
      changed,
    };
  });
}

/** The page's commands as a script, with the files that they read. */
function commandFiles(recipe: Recipe): File {
  const { tiles, config, opened, edits } = recipe;
  const files: Record<string, string> = { "commands.sh": `${commands(recipe).join("\n")}\n` };
  if (typeof tiles !== "string") files["tiles.json"] = tiles.text;
  if (opened) files["opened.json"] = opened.text;
  else files["config.json"] = configFile(tiles, config);
  edits.forEach(({ patch }, index) => {
    if (patch?.effect) files[fileOfEdit("patch", index)] = JSON.stringify(extraOf(patch));
  });
  const onConfig = (index: number, mended: canal.Config): void => {
    files[fileOfEdit("config", index)] = configFile(tiles, mended);
  };
  replayed({ ...recipe, snapshot: undefined }, { onConfig }).map.free();
  const entries = Object.entries(files).map(([name, text]) => [name, strToU8(text)] as const);
  return named("commands.zip", zipSync(Object.fromEntries(entries)));
}

export type MapDownload = Export | "config" | "tiles" | "commands";

export function exportMap(input: { recipe: Recipe; art: Art; what: MapDownload }): File {
  const { recipe, art, what } = input;
  if (what === "tiles") return named("tiles.json", tileSet(recipe.tiles).toJson());
  if (what === "commands") return commandFiles(recipe);
  if (what === "config" && recipe.edits.length === 0)
    return named("config.json", configFile(recipe.tiles, recipe.config));
  return lend(replayed(recipe).map, (map) =>
    what === "config"
      ? named("config.json", configFile(recipe.tiles, keysAfter(recipe, recipe.edits.length, map)))
      : exported(map, `map-${map.config.seed ?? 1}`, what, artwork(recipe.tiles, art)),
  );
}

/** A scenario on the map, with the standard armies. It goes by way of Tiled, as the commands do. */
export async function battlefield({ recipe, art }: { recipe: Recipe; art: Art }): Promise<File> {
  await knights.init();
  const [tiled, name] = lend(
    replayed(recipe).map,
    (map) =>
      [
        map.toTiled({ hexSize: 4 }, artwork(recipe.tiles, art)).map,
        `Studio map ${map.config.seed ?? 1}`,
      ] as const,
  );
  const scenario = lend(knights.Scenario.fromTiled(tiled, null, { name }), (it) => it.toJson());
  return named(`${name}.json`, scenario);
}
