import { HexgamesError } from "hexgames";
import * as canal from "hexgames/canal";

import type { Art } from "../studio/art.js";
import { MOST_THUMBNAILS, whole, type TilesChoice } from "../studio/recipe.js";
import { Latest, lend } from "./cache.js";
import { svgBlob } from "./pictures.js";

const sets = new Latest<canal.TileSet>();
const artworks = new Latest<canal.Artwork>();

export function tileSet(choice: TilesChoice): canal.TileSet {
  return sets.get(
    choice,
    () => new canal.TileSet(typeof choice === "string" ? choice : choice.text),
  );
}

/** How a config file names a set. */
export function pathOf(tiles: TilesChoice): string {
  return typeof tiles === "string" ? tiles : "tiles.json";
}

/** The text of a config file that the command reads as the page does. */
export function configFile(tiles: TilesChoice, config: canal.Config): string {
  const { config: resolved } = tileSet(tiles).resolve(whole(config));
  return `${JSON.stringify({ ...resolved, tiles: pathOf(tiles) }, null, 1)}\n`;
}

/** A browser is not told a dropped file's folder, so images go by their names alone. */
export function fileName(image: string): string {
  return image.split(/[/\\]/).at(-1) ?? image;
}

export function artwork(choice: TilesChoice, art: Art): canal.Artwork {
  return artworks.get([choice, art.edition], () => {
    const found = new canal.Artwork();
    for (const image of tileSet(choice).imagePaths) {
      const png = art.images.get(fileName(image));
      if (png) found.add(image, png);
    }
    return found;
  });
}

/** A map of one pinned cell is the crate's own picture of that tile. */
function thumbnail(set: canal.TileSet, tile: canal.Tile, images: canal.Artwork): Blob | undefined {
  const config: canal.Config = {
    shape: "hexagon",
    radius: 0,
    pins: [{ q: 0, r: 0, tile: tile.id, rotation: tile.rotations?.[0] ?? 0 }],
    require_entry_exit_path: false,
    auto_select_boundary_ports: false,
    require_single_water_component: false,
    disallow_unassigned_boundary_water: false,
    use_defaults: false,
  };
  try {
    const options = { hexSize: 48, route: false, legend: false };
    return svgBlob(lend(canal.generate(set, config), (map) => map.toSvg(options, images)));
  } catch (error) {
    // Some tiles cannot stand alone. Such a one is shown by its name.
    if (error instanceof HexgamesError) return undefined;
    throw error;
  }
}

/** Pictures of a set's first tiles, by their ids. */
export function drawTiles(input: { tiles: TilesChoice; art: Art }): Map<string, Blob | undefined> {
  const [set, images] = [tileSet(input.tiles), artwork(input.tiles, input.art)];
  const first = set.tiles().slice(0, MOST_THUMBNAILS);
  return new Map(first.map((tile) => [tile.id, thumbnail(set, tile, images)]));
}

export interface TilesInfo {
  shipped: string[];
  tiles: { id: string; sockets: string[]; rotations: number[] }[];
  tags: string[];
  /** The config that the set gives when nothing is asked. */
  defaults: canal.Config;
  lint: canal.Lint[];
  missingImages: string[];
  /** Whether any tile says what terrain it is in a battle. */
  hasTerrain: boolean;
}

export function describeTiles({ tiles, art }: { tiles: TilesChoice; art: Art }): TilesInfo {
  const set = tileSet(tiles);
  const all = set.tiles();
  const names = new Set(set.imagePaths.map(fileName));
  const tags = new Set(["wet", "dry", ...all.flatMap((tile) => tile.tags ?? [])]);
  return {
    shipped: canal.shipped(),
    tiles: all.map((tile) => ({
      id: tile.id,
      sockets: tile.sockets,
      rotations: tile.rotations ?? [0, 1, 2, 3, 4, 5],
    })),
    tags: [...tags].map((tag) => `#${tag}`),
    defaults: set.resolve().config,
    lint: set.lint(),
    missingImages: [...names].filter((name) => !art.images.has(name)),
    hasTerrain: all.some(({ meta }) => typeof meta === "object" && !!meta && "terrain" in meta),
  };
}
