// Carries the user's pins, paint and rules over to another tile set or size. The crate says what fits.

import { HexgamesError, type Problem } from "hexgames";
import * as canal from "hexgames/canal";

import { given, isSame, LISTS, whole, type TilesChoice } from "../studio/recipe.js";
import { entryAt, worded } from "../studio/words.js";
import { lend } from "./cache.js";
import { tileSet } from "./canal-tiles.js";

/** What is wrong with these is for the user to put right. */
const KEPT = /^(shape|width|height|radius|seed|strategy|wrap|levels)$/;

/** A config for one set, less what that set gave it, and with what another set gives. */
function rebased(config: canal.Config, from: canal.Config, to: canal.Config): canal.Config {
  const own = Object.entries(config).flatMap(([key, value]: [string, unknown]) => {
    const list = LISTS.find((name) => name === key);
    if (list) {
      const isOwn = (entry: object): boolean => !from[list]?.some((old) => isSame(old, entry));
      const entries = (value as object[]).filter(isOwn);
      const names = new Set(entries.map((entry) => (entry as canal.Biome).name).filter(Boolean));
      const inherited = to[list]?.filter(({ name }) => !names.has(name)) ?? [];
      return entries.length > 0 ? [[key, [...inherited, ...entries]]] : [];
    }
    const isSize = /^(shape|width|height|radius|seed)$/.test(key);
    const isGiven =
      key === "use_defaults" || key === "replace" || isSame(value, from[key as keyof canal.Config]);
    return isGiven && !isSize ? [] : [[key, value]];
  });
  return Object.fromEntries(own) as canal.Config;
}

export interface Fitted {
  config: canal.Config;
  /** Why each of the rest was left out. */
  dropped: Problem[];
}

/** Keeps what fits of a config whose size has changed, or that was for the tiles `from`. */
export function fitConfig(input: {
  tiles: TilesChoice;
  config: canal.Config;
  from?: TilesChoice;
  isWorld?: boolean;
}): Fitted {
  const before = input.from && tileSet(input.from).resolve().config;
  const set = tileSet(input.tiles);
  const defaults = set.resolve().config;
  const config = given(input.config);
  if (!before) return fitted(set, config, input.isWorld);
  if (input.isWorld) return fitted(set, rebased(config, before, {}), true);
  const carried = rebased(config, before, defaults);
  if (carried.radius !== undefined) return fitted(set, carried);
  // Pins and paint stay on the map only if it stays as large. Without any, a set has its own size.
  const asLarge = fitted(set, { width: before.width, height: before.height, ...carried });
  const { width, height } = carried;
  return hasPlaces(asLarge.config)
    ? asLarge
    : { ...asLarge, config: given({ ...asLarge.config, width, height }) };
}

function hasPlaces({
  pins = [],
  waypoints = [],
  holes = [],
  biomes = [],
  entry_port,
  exit_port,
}: canal.Config): boolean {
  const areas = biomes.filter(({ noise, where }) => !noise && !where);
  return [...pins, ...waypoints, ...holes, ...areas, entry_port, exit_port].some(Boolean);
}

/** Leaves out each entry that the crate finds fault with. */
function fitted(set: canal.TileSet, asked: canal.Config, isWorld = false): Fitted {
  let config = asked;
  const dropped: Problem[] = [];
  for (;;) {
    const problems = problemsOf(set, config, isWorld);
    const isMisfit = ({ severity, path }: Problem): boolean =>
      severity === "error" || /^\$\.holes\[/.test(path);
    const misfits = problems.filter(isMisfit);
    if (misfits.some(({ path }) => KEPT.test(entryAt(path).key))) return { config, dropped };
    const gone = misfits.filter(({ path }) => entryAt(path).key in config);
    if (gone.length === 0) return { config, dropped };
    dropped.push(...gone.map((problem) => worded(problem, config)));
    config = without(
      config,
      gone.map(({ path }) => entryAt(path)),
    );
  }
}

function problemsOf(set: canal.TileSet, config: canal.Config, isWorld: boolean): Problem[] {
  try {
    return isWorld
      ? lend(new canal.World(set, config), (world) => world.warnings)
      : set.resolve(whole(config)).warnings;
  } catch (error) {
    if (error instanceof HexgamesError) return error.problems;
    throw error;
  }
}

function without(config: canal.Config, gone: { key: string; index?: number }[]): canal.Config {
  const rest = Object.entries(config).flatMap(([key, value]: [string, unknown]) => {
    const indices = new Set(gone.filter((entry) => entry.key === key).map(({ index }) => index));
    if (indices.size === 0) return [[key, value]];
    if (indices.has(undefined) || !Array.isArray(value)) return [];
    const kept = value.filter((_, at) => !indices.has(at));
    return kept.length < value.length ? [[key, kept]] : [];
  });
  return Object.fromEntries(rest) as canal.Config;
}
