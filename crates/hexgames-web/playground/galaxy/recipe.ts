import type { eclipse } from "hexgames";
import * as v from "valibot";

import { OPENED, type Opened } from "../shell/schemas.js";

/** A list of actions is taken whole or not at all. `undo` takes back the galaxy's last action. */
export type Step = eclipse.Action | eclipse.Action[] | "undo" | "simulate";

/** The version of `eclipse_setup` that the page writes. */
export const SETUP_VERSION = 3;

/** The part of a setup that the form shows, with any tiles and species that are not shipped. */
export interface Table extends Pick<eclipse.Setup, "version" | "tile_set" | "species_set"> {
  edition: string;
  players: number;
  seats: { species?: string }[];
  modules: string[];
}

/** All that makes a galaxy. */
export interface Recipe {
  table: Table;
  seed: string;
  /** A galaxy to go on from, in place of a new one. */
  opened?: Opened;
  steps: Step[];
  /** Whose turn it is. */
  player: number;
}

export const FIRST: Recipe = {
  table: { version: SETUP_VERSION, edition: "second_dawn", players: 4, seats: [], modules: [] },
  seed: "1",
  steps: [],
  player: 1,
};

export const RECIPE = v.object({
  table: v.object({
    edition: v.string(),
    players: v.picklist([2, 3, 4, 5, 6]),
    seats: v.array(v.object({ species: v.optional(v.string()) })),
    modules: v.array(v.string()),
  }),
  seed: v.string(),
  opened: v.optional(OPENED),
  steps: v.array(v.unknown()),
  player: v.number(),
});

/** 0.1 stated no version. Its setups are of version 2, in which the first edition has other stacks. */
export function upgrade(recipe: Recipe): Recipe {
  return recipe.table.version ? recipe : { ...recipe, table: { ...recipe.table, version: 2 } };
}

/**
 * Whose turn the page takes it to be after some actions, if they show that. Laying or discarding a
 * tile passes it on. The order of turns is the table's business, so the user can always say otherwise.
 */
export function playerAfter(actions: eclipse.Action[], players: number): number | undefined {
  const turns = ["explore", "draw_second", "place", "discard", "move", "place_disc", "move_disc"];
  const last = actions.findLast(({ type }) => turns.includes(type)) as eclipse.Play | undefined;
  const passes = last?.type === "place" || last?.type === "discard";
  return passes ? (last.player % players) + 1 : last?.player;
}
