import type { canal, Cell, Problem } from "hexgames";
import * as v from "valibot";

import { CELL, OPENED, SEED, type Opened } from "../shell/schemas.js";

/** A shipped set's name, or the user's own. */
export type TilesChoice = string | Opened;

/** How many of a set's tiles a palette shows. */
export const MOST_THUMBNAILS = 200;

/** What a biome does to its area. */
export type Effect = Pick<canal.Biome, "multipliers" | "only" | "never">;

/** Cells that are solved again. */
export interface Patch {
  cells: Cell[];
  seed: string;
  effect?: Effect;
}

/** One change to a map: its config is changed and the map mended to fit, and then a patch is made. */
export interface Edit {
  set?: canal.Config;
  /** The keys that go back to their defaults. */
  unset?: string[];
  /** Adds to a field's values in some cells. */
  field?: { name: string; cells: Cell[]; by: number };
  patch?: Patch;
}

/** A map's file, deflated, after so many edits. */
export interface Snapshot {
  map: Uint8Array;
  edits: number;
  warnings: Problem[];
}

/** All that makes the studio's map. */
export interface Recipe {
  tiles: TilesChoice;
  /** The keys that the user had set when the map was generated or opened. */
  config: canal.Config;
  /** A map that was opened, in place of a generated one. */
  opened?: { text: string };
  edits: Edit[];
  /** The version of the solver that made it. Another gives a different map for the same seed. */
  generator?: number;
  /** The map itself, so that it need not be solved again. It is too large for a link. */
  snapshot?: Snapshot;
}

export const FIRST: Recipe = { tiles: "countryside", config: { seed: "1" }, edits: [] };

/** Release 0.1 had patches, and no other edits. */
export function upgrade(recipe: Recipe & { patches?: Patch[] }): Recipe {
  const { patches, ...rest } = recipe;
  return patches ? { ...rest, edits: patches.map((patch) => ({ patch })), generator: 1 } : recipe;
}

/** The lists of a config that add to those of its set. */
export const LISTS = ["biomes", "counts", "path_counts", "spacing", "networks"] as const;

/** A page shows and edits each list whole, so one that it gives takes the place of the set's. */
export function whole(config: canal.Config): canal.Config {
  return { ...config, replace: [...LISTS, "fields" as const].filter((key) => config[key]) };
}

/** Whether two values are the same JSON, in any order of keys. */
export function isSame(a: unknown, b: unknown): boolean {
  const sorted = (_: string, value: unknown): unknown =>
    typeof value === "object" && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([x], [y]) => (x < y ? -1 : 1)))
      : value;
  return JSON.stringify(a, sorted) === JSON.stringify(b, sorted);
}

/** A config less its undefined keys. */
export function given(config: canal.Config): canal.Config {
  return Object.fromEntries(Object.entries(config).filter(([, value]) => value !== undefined));
}

/** The keys that the user has set, once the first `count` edits are made. */
export function keysOf({ config, edits }: Recipe, count = edits.length): canal.Config {
  let keys = config;
  for (const { set, unset = [] } of edits.slice(0, count))
    keys = { ...keys, ...set, ...Object.fromEntries(unset.map((key) => [key, undefined])) };
  return given(keys);
}

/** Whether a field has been painted since the fields were last set. The map has its values. */
export function hasPaintedField(edits: Edit[]): boolean {
  const isReset = ({ set, unset }: Edit): boolean => !!set?.fields || !!unset?.includes("fields");
  return edits.findLastIndex((edit) => edit.field) > edits.findLastIndex(isReset);
}

const NAMES = v.array(v.string());
const NUMBER = v.optional(v.number());
const PORT = v.nullish(v.object({ ...CELL.entries, direction: v.string(), level: NUMBER }));
const BIOME = v.object({
  name: v.optional(v.string()),
  around: v.optional(CELL),
  radius: NUMBER,
  from: v.optional(CELL),
  to: v.optional(CELL),
  cells: v.optional(v.array(CELL)),
  noise: v.optional(v.object({ size: v.number(), share: v.number() })),
  multipliers: v.optional(v.record(v.string(), v.number())),
  only: v.optional(NAMES),
  never: v.optional(NAMES),
});
const COUNT = v.object({
  tile: v.optional(v.string()),
  tiles: v.optional(NAMES),
  min: NUMBER,
  max: v.nullish(v.number()),
});

export const TILES = v.union([v.string(), OPENED]);

export const CONFIG = v.partial(
  v.object({
    shape: v.string(),
    width: v.number(),
    height: v.number(),
    radius: v.number(),
    seed: SEED,
    strategy: v.string(),
    wrap: v.string(),
    entry_port: PORT,
    exit_port: PORT,
    holes: v.array(CELL),
    waypoints: v.array(CELL),
    pins: v.array(v.object({ ...CELL.entries, tile: v.string() })),
    biomes: v.array(BIOME),
    counts: v.array(COUNT),
    spacing: v.array(v.object({ tiles: NAMES, from: v.optional(NAMES), min: v.number() })),
    networks: v.array(v.object({ sockets: NAMES })),
    fields: v.record(v.string(), v.object({})),
  }),
);

const PATCH = v.object({ cells: v.array(CELL), seed: v.pipe(v.string(), v.digits()) });
const EDIT = v.partial(
  v.object({
    set: CONFIG,
    unset: NAMES,
    field: v.object({ name: v.string(), cells: v.array(CELL), by: v.number() }),
    patch: PATCH,
  }),
);

export const RECIPE = v.intersect([
  v.object({
    tiles: TILES,
    config: CONFIG,
    opened: v.optional(v.object({ text: v.string() })),
    snapshot: v.optional(v.never()),
  }),
  v.union([
    v.object({ edits: v.array(EDIT), patches: v.optional(v.never()) }),
    v.object({ patches: v.array(PATCH) }),
  ]),
]);

export function nameOfTiles(tiles: TilesChoice): string {
  return typeof tiles === "string" ? tiles : `${tiles.name} (your own)`;
}
