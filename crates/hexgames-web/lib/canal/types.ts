// The shapes of docs/formats/canal.md, which gives each key's meaning and limits.

import type { Problem } from "../error.js";
import type { Cell, Direction, Files, Real, Seed } from "../json.js";

export type { Cell, Direction, Files, Problem };

/** Where the hex lies in a picture, in pixels. */
export interface HexInImage {
  x?: number;
  y?: number;
  width: number;
  height: number;
  side?: number;
}

/** A picture, or a part of a sheet. */
export interface Image {
  path: string;
  x?: number;
  y?: number;
  width?: number;
  height?: number;
  hex_in_image?: HexInImage;
  mirrored?: boolean;
  rotation?: number;
}

/** One tile of a set. */
export interface Tile {
  id: string;
  /** Six names, from east counter-clockwise. */
  sockets: string[];
  weight?: Real;
  allow_as_boundary_port?: boolean;
  rotations?: number[];
  image?: string | Image;
  /** One for each rotation, drawn unturned. */
  images?: (string | Image)[];
  overlays?: (string | Image)[];
  upright?: boolean;
  /** The grounds that it may stand on. */
  over?: string[];
  scenery?: string;
  tags?: string[];
  rise?: number[];
  channels?: (number | Direction)[][];
  meta?: unknown;
}

/** A `canal_tileset` file. */
export interface TileSetFile {
  format?: string;
  version?: number;
  name?: string;
  extra_sockets?: string[];
  extra_wet_sockets?: string[];
  levelled_sockets?: string[];
  mates?: string[][];
  defaults?: Config;
  colours?: Record<string, string>;
  hex_in_image?: HexInImage;
  flat?: boolean;
  /** The Tiled layers and tile sets that it was learned from. */
  tiled?: { layers: string[]; tilesets: unknown[] };
  tiles: Tile[];
}

/** Where water crosses the boundary. */
export interface Port extends Cell {
  direction: Direction;
  level?: number;
}

/** A tile, or any with a `#tag`, that must stand at a cell. */
export interface Pin extends Cell {
  tile: string;
  rotation?: number | "any";
}

/** `around` a cell with a `radius`, the rectangle `from` one cell `to` another, or some `cells`. */
export interface Area {
  around?: Cell;
  radius?: number;
  from?: Cell;
  to?: Cell;
  cells?: Cell[];
}

/** An area, or seeded patches, where some tiles are likelier, rarer or barred. */
export interface Biome extends Area {
  name?: string;
  noise?: { size: number; share: Real };
  /** For each of some fields, the band that a cell must lie in. */
  where?: Record<string, Real[]>;
  multipliers?: Record<string, Real>;
  only?: string[];
  never?: string[];
}

/** Bounds on the cells that hold `tile`, or any of `tiles`. */
export interface Count {
  name?: string;
  tile?: string;
  tiles?: string[];
  min?: number;
  max?: number | null;
}

/** Keeps `tiles` at least `min` steps from each other, or from those of `from`. */
export interface Spacing {
  name?: string;
  tiles: string[];
  from?: string[];
  min: number;
}

/** Sockets that must form one connected whole, such as roads. */
export interface Network {
  name?: string;
  sockets: string[];
  /** It may be in many pieces, each of which holds one of these tiles. */
  drains_to?: string[];
  /** The field that falls on the way there. */
  downhill?: string;
  loops?: boolean;
}

/** A smooth value from 0 to 1 in each cell. */
export interface Field {
  size?: number;
  shape?: "plain" | "island";
  /** Your own numbers, in place of noise. */
  rows?: Real[][];
}

/** A `canal_config` file. What it leaves out comes from the tile set's defaults. */
export interface Config {
  format?: string;
  version?: number;
  /** The set that it is for. The tiles that a call is given override it. */
  tiles?: string;
  generator?: number;
  /** False drops all of the set's defaults. */
  use_defaults?: boolean;
  /** The lists that take the place of the set's, and do not add to them. */
  replace?: ("biomes" | "counts" | "path_counts" | "spacing" | "networks" | "fields" | "relief")[];
  shape?: "rectangle" | "flat_rectangle" | "parallelogram" | "hexagon";
  width?: number;
  height?: number;
  radius?: number;
  seed?: Seed;
  strategy?: "grown" | "baseline";
  max_attempts?: number;
  require_entry_exit_path?: boolean;
  auto_select_boundary_ports?: boolean;
  require_single_water_component?: boolean;
  disallow_unassigned_boundary_water?: boolean;
  entry_port?: Port | null;
  exit_port?: Port | null;
  holes?: Cell[];
  pins?: Pin[];
  biomes?: Biome[];
  counts?: Count[];
  levels?: number;
  wrap?: "none" | "east_west" | "both";
  rim?: string[];
  spacing?: Spacing[];
  networks?: Network[];
  waypoints?: Cell[];
  min_path_length?: number;
  max_path_length?: number;
  path_counts?: Count[];
  path_sockets?: string[];
  fields?: Record<string, Field>;
  /** The field that levels follow. */
  relief?: string;
  symmetry?: "none" | "half_turn";
}

/** A `canal_region` file. */
export interface RegionFile {
  /** The odd-r column and row of its top left cell. */
  from: { col: number; row: number };
  format: string;
  version: number;
  tileset: TileSetFile;
  config: Config;
  variants: { tile: string; rotation: number; level?: number }[];
  /** Each starts at its `q`. A cell is an index into `variants`, or `null` for a hole. */
  rows: { r: number; q: number; cells: (number | null)[]; fields?: unknown }[];
}

/** A `canal_map` file. */
export interface MapFile extends Omit<RegionFile, "from"> {
  attempts: number;
  entry: Port | null;
  exit: Port | null;
  path: Cell[] | null;
}

/** How to learn a tile set. */
export interface LearnOptions {
  name?: string;
  /** By default, the largest that fills a large map like the samples. */
  pattern?: string;
  /** Adds each pattern at its five other rotations. */
  turns?: boolean;
}

/** Either kind of map. */
export type AnyMapFile = MapFile | RegionFile;

/** A config with all that it left out filled in. */
export interface Resolved {
  config: Config;
  warnings: Problem[];
}

/** A cell of a map, with what stands on it. */
export interface MapCell extends Cell {
  tile: string;
  /** Steps of 60° counter-clockwise. */
  rotation: number;
  level: number;
}

/** What stands on a cell. */
export interface Placed {
  tile: string;
  rotation: number;
  level: number;
  /** As it is turned, from east counter-clockwise. */
  sockets: string[];
  tags: string[];
}

/** How many cells have a tile. */
export interface TileCount {
  name?: string;
  tile: string;
  count: number;
}

/** A boat's way. */
export interface Route {
  cells: Cell[];
  /** Those of its cells where the level changes. */
  locks: Cell[];
  cost: number;
}

/** A stretch of water at one level. */
export interface Pound {
  level: number;
  cells: Cell[];
}

/** A place, with `y` growing to the south. */
export interface Point {
  x: Real;
  y: Real;
}

/** Something in a valid tile set that its designer probably did not intend. */
export interface Lint {
  kind: string;
  tiles: string[];
  sockets: string[];
  message: string;
  advice: string;
}

/** How far a solve has come. */
export interface Progress {
  attempt: number;
  /** Such as `routing`, `filling` or `joining`. */
  stage: string;
  filled: number;
  cells: number;
}

/** Called every few thousand cells. Returning `false` ends the solve with the code `cancelled`. */
export type OnProgress = (progress: Progress) => unknown;

/** The files of a Tiled map. */
export interface TiledExport {
  map: string;
  /** Each PNG file, by the path that the map gives it. Only a large set has more than one. */
  sheets: Record<string, Uint8Array>;
  /** The first of them. */
  sheet: Uint8Array | undefined;
}

/** A tile at one of its rotations. */
export interface Turned {
  tile: string;
  rotation: number;
}

/** What fits where in a set of tiles. */
export interface Description {
  name: string;
  sockets: DescribedSocket[];
  variants: DescribedVariant[];
}

export interface DescribedSocket {
  name: string;
  wet: boolean;
  /** The sockets that it may face. */
  meets: string[];
  /** The tiles that have it. */
  tiles: string[];
}

/** Its lists by side start from east, and go counter-clockwise. */
export interface DescribedVariant {
  tile: string;
  rotation: number;
  weight: Real;
  sockets: string[];
  tags?: string[];
  rise?: number[];
  channels?: number[][];
}

/** What came of a range of seeds. The means and the limits are `null` if none gave a map. */
export interface Batch {
  solved: number;
  failed: number;
  failures: BatchFailure[];
  /** The number of maps with each code of warning. */
  warnings: Record<string, number>;
  mean_attempts: Real | null;
  max_attempts: number | null;
  mean_wet_share: Real | null;
  min_wet_share: Real | null;
  max_wet_share: Real | null;
  /** The number of cells that held each tile, over all maps. */
  tiles: Record<string, number>;
}

/** The seeds of a batch that failed in one way. */
export interface BatchFailure {
  kind: "impossible" | "out_of_budget" | "bug";
  rule: string;
  count: number;
  first_seed: number | string;
  /** Why the first of them failed. */
  message: string;
}
