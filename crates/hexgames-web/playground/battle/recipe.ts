import type { knights } from "hexgames";
import * as v from "valibot";

import { OPENED, type Opened } from "../shell/schemas.js";
import bridge from "./released/bridge.json" with { type: "json" };
import thePass from "./released/the-pass.json" with { type: "json" };

export type Step = knights.Command | "undo";
export type Seats = [knights.Seat, knights.Seat];

/** A scenario or a save. A shipped scenario is held whole too, since a later release may change it. */
export interface StartFile extends Opened {
  isSave: boolean;
  isShipped?: boolean;
}

/** A file, or the name of a shipped scenario that is as it was first released. */
export type Start = string | StartFile;

/** All that makes a battle. The computer's commands are among the steps, so it never thinks twice. */
export interface Recipe {
  start: Start;
  seed: string;
  /** Who plays Blue, and who Red. */
  seats: Seats;
  steps: Step[];
}

export const FIRST: Recipe = { start: "default", seed: "1", seats: ["human", "greedy"], steps: [] };

export const SIDE_NAMES = { 1: "Blue", 2: "Red" } as const;

const SEAT = v.picklist(["human", "random", "greedy", "search"]);
const BATTLE = {
  start: v.union([v.string(), v.object({ ...OPENED.entries, isSave: v.boolean() })]),
  seed: v.string(),
  steps: v.array(v.unknown()),
};

export const RECIPE = v.union([
  v.object({ ...BATTLE, seats: v.tuple([SEAT, SEAT]) }),
  v.object({ ...BATTLE, side: v.picklist([1, 2]), opponent: SEAT }),
]);

/** A recipe as 0.1 stored it. */
type FirstRelease = Omit<Recipe, "seats"> & { side: knights.Player; opponent: knights.Seat };

/** The scenarios that 0.1 stored by name, and that have changed since. Its orders fit only these. */
const CHANGED = new Map<Start, object>([
  ["bridge", bridge],
  ["the-pass", thePass],
]);

export function upgrade(recipe: Recipe | FirstRelease): Recipe {
  if ("seats" in recipe) return recipe;
  const { side, opponent, start, seed, steps } = recipe;
  const text = CHANGED.has(start) && JSON.stringify(CHANGED.get(start));
  return {
    start: text ? { name: nameOfStart(start), text, isSave: false, isShipped: true } : start,
    seed,
    seats: side === 1 ? ["human", opponent] : [opponent, "human"],
    steps,
  };
}

export function nameOfStart(start: Start): string {
  return typeof start === "string" ? start : start.name;
}

export function seatOf({ seats }: Recipe, player: knights.Player): knights.Seat {
  return player === 1 ? seats[0] : seats[1];
}

/** The sides that people play. */
export function peopleOf(recipe: Recipe): knights.Player[] {
  return ([1, 2] as const).filter((player) => seatOf(recipe, player) === "human");
}
