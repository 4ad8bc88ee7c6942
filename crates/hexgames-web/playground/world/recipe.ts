import type { canal } from "hexgames";
import * as v from "valibot";

import { CONFIG, TILES, whole, type TilesChoice } from "../studio/recipe.js";

/** All that makes a world, and where the user is in it. */
export interface Recipe {
  tiles: TilesChoice;
  /** Its lists add to the set's, unless `replace` names them. */
  config: canal.Config;
  /** A region that was opened, which is laid where it was. */
  kept?: { text: string };
  /** The camera's `x_y_scale`. */
  at?: string;
}

export const HOME = { x: 0, y: 0, scale: 14 };

export const FIRST: Recipe = { tiles: "countryside", config: { seed: "1", replace: [] } };

export const RECIPE = v.object({
  tiles: TILES,
  config: CONFIG,
  kept: v.optional(v.object({ text: v.string() })),
  at: v.optional(v.string()),
});

/** In release 0.1 each list took the place of the set's. */
export function upgrade(recipe: Recipe): Recipe {
  return recipe.config.replace ? recipe : { ...recipe, config: whole(recipe.config) };
}
