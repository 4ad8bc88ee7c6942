import { HexgamesError, type Problem } from "hexgames";
import * as canal from "hexgames/canal";

import type { Art } from "../studio/art.js";
import type { TilesChoice } from "../studio/recipe.js";
import { Latest, lend } from "./cache.js";
import { readAs } from "./files.js";
import { svgBlob } from "./pictures.js";

const MOST_THUMBNAILS = 200;

const sets = new Latest<canal.TileSet>();
const artworks = new Latest<canal.Artwork>();

export function tileSet(choice: TilesChoice): canal.TileSet {
  return sets.get(
    choice,
    () => new canal.TileSet(typeof choice === "string" ? choice : choice.text),
  );
}

/** A page shows and edits each list whole, so one that it gives takes the place of the set's. */
export function whole(config: canal.Config): canal.Config {
  const lists = (["biomes", "counts", "spacing", "networks"] as const).filter((key) => config[key]);
  return { ...config, replace: lists };
}

/** A browser is not told a dropped file's folder, so images go by their names alone. */
function fileName(image: string): string {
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
  };
}

export interface CanalFiles {
  tiles?: TilesChoice;
  config?: canal.Config;
  map?: { text: string };
  images: Map<string, Uint8Array>;
  warnings: Problem[];
}

/** Reads any mix of a tile set, a config, a map and images. One faulty file refuses them all. */
export async function openCanalFiles(input: {
  files: File[];
  tiles: TilesChoice;
}): Promise<CanalFiles> {
  const opened: CanalFiles = { images: new Map(), warnings: [] };
  const current = (): canal.TileSet => tileSet(opened.tiles ?? input.tiles);
  const configs: File[] = [];
  for (const file of input.files) {
    const asImage = (bytes: Uint8Array): void => {
      lend(new canal.Artwork(), (trial) => trial.add(file.name, bytes));
      opened.images.set(file.name, bytes);
    };
    const asTiles = (bytes: Uint8Array): void => {
      lend(new canal.TileSet(bytes), (set) => {
        opened.tiles = { name: file.name, text: set.toJson() };
        opened.warnings.push(...set.warnings);
      });
    };
    // A config is checked last, against the tiles that came with it.
    const asConfig = (bytes: Uint8Array): void => {
      try {
        current().resolve(bytes);
      } catch (error) {
        const isAboutFile = ({ code }: Problem): boolean => /^(wrong_format|too_large)$/.test(code);
        if (!(error instanceof HexgamesError) || error.problems.some(isAboutFile)) throw error;
      }
      configs.push(file);
    };
    const asMap = (bytes: Uint8Array): void => {
      const [text, config] = lend(
        canal.Map.fromJson(bytes),
        (map) => [map.toJson(), map.config] as const,
      );
      const { tileset } = JSON.parse(text) as canal.MapFile;
      opened.tiles = { name: file.name, text: JSON.stringify(tileset) };
      opened.config = config;
      opened.map = { text };
    };
    const isImage = file.type.startsWith("image/");
    await readAs(file, isImage ? [asImage] : [asTiles, asConfig, asMap]);
  }
  for (const file of configs) {
    const { config, warnings } = await readAs(file, [(bytes) => current().resolve(bytes)]);
    opened.config = config;
    opened.map = undefined;
    opened.warnings.push(...warnings);
  }
  return opened;
}
