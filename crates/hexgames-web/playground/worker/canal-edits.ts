// Makes a recipe's map: generates or opens it, and carries out its edits.

import { inflateSync } from "fflate";
import { HexgamesError, type Problem } from "hexgames";
import * as canal from "hexgames/canal";

import { hasPaintedField, keysOf, whole, type Patch, type Recipe } from "../studio/recipe.js";
import { lend } from "./cache.js";
import { painted } from "./canal-field.js";
import { tileSet } from "./canal-tiles.js";
import { refusal } from "./files.js";

/** Beyond this, the picture of a whole map is too coarse to edit on. */
const MOST_SIDE = 512;

function warning(code: string, message: string): Problem {
  return { severity: "warning", code, path: "$", message };
}

/** The map that a recipe's edits are made on. */
function firstMap({ tiles, config, opened }: Recipe, watch?: canal.OnProgress): canal.Map {
  const { width = 0, height = 0, radius = 0 } = tileSet(tiles).resolve(whole(config)).config;
  if (Math.max(width, height, 2 * radius + 1) > MOST_SIDE) {
    const message = `The studio shows maps of up to ${MOST_SIDE} cells a side. The canal-wfc command makes larger ones.`;
    throw refusal("too_large", message);
  }
  return opened
    ? canal.Map.fromJson(opened.text)
    : canal.generate(tileSet(tiles), whole(config), watch);
}

/** The user's keys after some edits, with the fields that they have painted on `map`. */
export function keysAfter(recipe: Recipe, count: number, map: canal.Map): canal.Config {
  const keys = keysOf(recipe, count);
  return hasPaintedField(recipe.edits.slice(0, count))
    ? { ...keys, fields: map.config.fields }
    : keys;
}

export function extraOf({ cells, effect }: Patch): canal.Config {
  return effect ? { biomes: [{ cells, ...effect }] } : {};
}

interface Replay {
  watch?: canal.OnProgress;
  /** Is given the config that an edit mends the map to. */
  onConfig?(index: number, config: canal.Config): void;
}

/** A recipe's map, from its snapshot if it has one. The caller frees it. */
export function replayed(
  recipe: Recipe,
  replay: Replay = {},
): { map: canal.Map; warnings: Problem[]; changed: number } {
  const { snapshot, edits } = recipe;
  let map = snapshot
    ? canal.Map.fromJson(inflateSync(snapshot.map))
    : firstMap(recipe, replay.watch);
  const warnings = [...(snapshot?.warnings ?? map.warnings)];
  if (
    !snapshot &&
    !recipe.opened &&
    (recipe.generator ?? map.config.generator) !== map.config.generator
  ) {
    const message =
      "Another release made this map. The settings are kept, but they now give a different map.";
    warnings.push(warning("generator", message));
  }
  const become = (next: canal.Map): void => {
    map.free();
    map = next;
  };
  let before: Uint8Array | undefined;
  try {
    for (const [index, { set, unset, field, patch }] of edits.entries()) {
      if (index < (snapshot?.edits ?? 0)) continue;
      before = map.packedCells().slice();
      if (set ?? unset ?? field) {
        const keys = keysAfter(recipe, index + 1, map);
        const config = field ? { ...keys, fields: painted(map, field) } : keys;
        replay.onConfig?.(index, config);
        become(lend(map.refit(whole(config)), (mended) => mended.map()));
      }
      if (!patch) continue;
      try {
        become(map.regenerate({ cells: patch.cells }, patch.seed, extraOf(patch), replay.watch));
      } catch (error) {
        // It worked when it was made, so it is the solver that has changed.
        if (snapshot || !(error instanceof HexgamesError)) throw error;
        warnings.push(
          warning("patch", `The patch of edit ${index + 1} no longer fits, and was left out.`),
        );
      }
    }
  } catch (error) {
    map.free();
    throw error;
  }
  return { map, warnings, changed: before ? differences(before, map.packedCells()) : 0 };
}

/** How many cells differ between two maps' `packedCells`, or are in only one. */
function differences(before: Uint8Array, after: Uint8Array): number {
  const listed = (packed: Uint8Array): Map<number, number> => {
    const numbers = new Int32Array(packed.slice().buffer);
    const at = (index: number): number => numbers[index] ?? 0;
    const cells = new Map<number, number>();
    for (let i = 0; i < numbers.length; i += 5)
      cells.set(at(i) * 4096 + at(i + 1), (at(i + 2) * 6 + at(i + 3)) * 16 + at(i + 4));
    return cells;
  };
  const [old, now] = [listed(before), listed(after)];
  return [...new Set([...old.keys(), ...now.keys()])].filter(
    (cell) => old.get(cell) !== now.get(cell),
  ).length;
}
