// The galaxy that a recipe leads to, and ways to ask the rules about it.

import { HexgamesError, type Cell } from "hexgames";
import * as eclipse from "hexgames/eclipse";

import type { Recipe, Step } from "../galaxy/recipe.js";
import { lend, Replayed } from "./cache.js";

class Game {
  /** Who has just taken a discovery by laying a tile, and may keep it for points. */
  finder: { player: number; tile: number } | undefined;

  constructor(readonly galaxy: eclipse.Galaxy) {}

  take(step: Step): this {
    if (typeof step === "string") {
      if (step === "undo") this.galaxy.undo();
      else this.galaxy.simulate(1);
      this.finder = undefined;
      return this;
    }
    const actions = [step].flat();
    // Tried on a copy first, so that a refusal halfway leaves nothing done.
    if (actions.length > 1) after(this.galaxy, actions, () => undefined);
    for (const action of actions) {
      if (this.galaxy.apply(action).took_discovery) this.finder = action as Game["finder"];
      else if (action.type !== "colonise") this.finder = undefined;
    }
    return this;
  }

  free(): void {
    this.galaxy.free();
  }
}

const games = new Replayed<Game, Step>((game, step) => game.take(step));

export function gameOf({ table, seed, opened, steps }: Recipe): Game {
  return games.get(
    [table, seed, opened],
    steps,
    () => new Game(opened ? eclipse.Galaxy.fromJson(opened.text) : new eclipse.Galaxy(table, seed)),
  );
}

/** Asks about the galaxy as some actions would leave it. */
export function after<T>(
  galaxy: eclipse.Galaxy,
  actions: eclipse.Action[],
  ask: (trial: eclipse.Galaxy) => T,
): T {
  return lend(galaxy.copy(), (trial) => {
    for (const action of actions) trial.apply(action);
    return ask(trial);
  });
}

/** Why the rules refuse something; nothing if they do not. */
export function refusalOf(attempt: () => unknown): HexgamesError | undefined {
  try {
    attempt();
    return undefined;
  } catch (error) {
    if (error instanceof HexgamesError) return error;
    throw error;
  }
}

export function allows(galaxy: eclipse.Galaxy, action: eclipse.Action): boolean {
  return !refusalOf(() => galaxy.check(action));
}

/** Whether the rules take the table's word for a tile's wormholes. No tile has both of these sets. */
export function believesWormholes(galaxy: eclipse.Galaxy, action: eclipse.Action): boolean {
  return [[0], [0, 1]].every(
    (wormholes) =>
      refusalOf(() => galaxy.check({ ...action, wormholes }))?.code !== "wormholes_differ",
  );
}

/** A sector's cell alone, since an action may have no other keys. */
export function cellOf({ q, r }: Cell): Cell {
  return { q, r };
}
