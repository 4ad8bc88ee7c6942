// The tiles in use, and what is chosen to pin and paint with. The studio and the world share this.

import { computed, signal } from "@preact/signals";
import type { canal, Cell } from "hexgames";

import { call } from "../shell/engine.js";
import { complain, type Busy } from "../shell/notice.js";
import { cellAt, disc, nameOf, same } from "../stage/geometry.js";
import type { Brush } from "../stage/gestures.js";
import type { TilesInfo } from "../worker/canal-tiles.js";
import { art, type Art } from "./art.js";
import { isSame, type Effect, type TilesChoice } from "./recipe.js";

/** Known even while no map can be made of them, which is when lint helps most. */
export const tilesInfo = signal<TilesInfo | undefined>(undefined);
let described: { tiles: TilesChoice; art: Art } | undefined;

export async function loadTiles(tiles: TilesChoice, report: (busy: Busy) => void): Promise<void> {
  if (described?.tiles === tiles && described.art === art.value) return;
  const subject = { tiles, art: art.value };
  described = undefined;
  report({ label: "Reading the tiles" });
  const info = await call("describeTiles", subject);
  [described, tilesInfo.value] = [subject, info];
}

export const thumbnails = signal(new Map<string, Blob | undefined>());
let drawn: typeof described;

/** Thumbnails are drawn when a palette first shows, so that the map does not wait for them. */
export async function drawThumbnails(): Promise<void> {
  const subject = described;
  if (!subject || subject === drawn) return;
  drawn = subject;
  try {
    thumbnails.value = await call("drawTiles", subject);
  } catch (error) {
    drawn = undefined;
    complain(error);
  }
}

/** The greatest multiplier. A set's own weights and biomes would drown weaker paint. */
export const PAINT_STRENGTH = 1_000_000;

export const WAYS = {
  more: {
    label: "More of",
    effect: (tile: string): Effect => ({ multipliers: { [tile]: PAINT_STRENGTH } }),
  },
  less: {
    label: "Less of",
    effect: (tile: string): Effect => ({ multipliers: { [tile]: 0.0001 } }),
  },
  only: { label: "Only", effect: (tile: string): Effect => ({ only: [tile] }) },
  never: { label: "Never", effect: (tile: string): Effect => ({ never: [tile] }) },
} as const;

export type Way = keyof typeof WAYS;

export const way = signal<Way>("more");
export const brushRadius = signal(1);
export const rotation = signal<number | "any">("any");
export const picked = signal<string | undefined>(undefined);

/** Every tile and tag of the set. */
export const tileNames = computed((): string[] => {
  const { tiles = [], tags = [] } = tilesInfo.value ?? {};
  return [...tiles.map((tile) => tile.id), ...tags];
});

/** The tile or tag that is painted and pinned. */
export const subject = computed((): string => {
  const names = tileNames.value;
  return (
    [picked.value, "wood", "forest"].find((name) => names.includes(name ?? "")) ?? names[0] ?? ""
  );
});

/** The cells of the stroke under way, by name. */
export const stroke = signal<ReadonlyMap<string, Cell>>(new Map());

/** A brush that gathers the cells that `accepts` lets through, and hands them over at the end. */
export function brushOf(accepts: (cell: Cell) => boolean, use: (cells: Cell[]) => void): Brush {
  return {
    touch(point) {
      const cells = disc(cellAt(point), brushRadius.value);
      const fresh = cells.filter((cell) => !stroke.value.has(nameOf(cell)) && accepts(cell));
      if (fresh.length === 0) return;
      stroke.value = new Map([
        ...stroke.value,
        ...fresh.map((cell) => [nameOf(cell), cell] as const),
      ]);
    },
    finish() {
      const cells = [...stroke.value.values()];
      stroke.value = new Map();
      if (cells.length > 0) use(cells);
    },
    abandon() {
      stroke.value = new Map();
    },
  };
}

/** The keys that a tool changes in a config. It is made when the tool is used, and may run later. */
export type Change = (config: canal.Config) => canal.Config;

export function pinning(cell: Cell): Change {
  const pin = { ...cell, tile: subject.value, rotation: rotation.value };
  return ({ pins = [] }) => ({ pins: [...pins.filter((other) => !same(other, cell)), pin] });
}

/** One area gathers all strokes of one paint. */
export function painting(cells: Cell[]): Change {
  const { label } = WAYS[way.value];
  const paint = { name: `${label} ${subject.value}`, ...WAYS[way.value].effect(subject.value) };
  return ({ biomes = [] }) => {
    const old = biomes.find((biome) => biome.cells && biome.name === paint.name);
    const merged = new Map([...(old?.cells ?? []), ...cells].map((cell) => [nameOf(cell), cell]));
    const area = { ...paint, ...old, cells: [...merged.values()] };
    return {
      biomes: old ? biomes.map((biome) => (biome === old ? area : biome)) : [...biomes, area],
    };
  };
}

export function erasing(cells: Cell[]): Change {
  const gone = new Set(cells.map(nameOf));
  const stays = (cell: Cell): boolean => !gone.has(nameOf(cell));
  return (before) => {
    const after: canal.Config = {
      pins: before.pins?.filter(stays),
      holes: before.holes?.filter(stays),
      waypoints: before.waypoints?.filter(stays),
      entry_port: before.entry_port && (stays(before.entry_port) ? before.entry_port : null),
      exit_port: before.exit_port && (stays(before.exit_port) ? before.exit_port : null),
      biomes: before.biomes
        ?.map((biome) => (biome.cells ? { ...biome, cells: biome.cells.filter(stays) } : biome))
        .filter((biome) => biome.cells?.length !== 0),
    };
    const differs = ([key, value]: [string, unknown]): boolean =>
      !isSame(value, before[key as keyof canal.Config]);
    return Object.fromEntries(Object.entries(after).filter(differs));
  };
}
