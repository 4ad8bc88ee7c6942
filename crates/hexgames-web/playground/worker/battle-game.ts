// The battle that a recipe leads to, and who is looking at it.

import * as knights from "hexgames/knights";

import { peopleOf, type Recipe, type Start, type Step } from "../battle/recipe.js";
import type { Picture } from "../stage/geometry.js";
import { Replayed } from "./cache.js";
import { refusal } from "./files.js";
import { svgPicture } from "./pictures.js";

const HEX_SIZE = 32;
/** The board is one picture, drawn again after each order. Past this it would stall the page. */
const MOST_HEXES = 10_000;

/** A battle, with what its last steps left behind. */
class Game {
  /** The orders that can be given again, the next one last. */
  undone: knights.Command[] = [];
  /** The events of the last step, as its giver saw them. */
  latest: { player: knights.Player; events: knights.Event[] } | undefined;

  constructor(readonly battle: knights.Battle) {}

  take(step: Step): this {
    const player = this.battle.currentPlayer;
    if (step === "undo") {
      this.undone.push(this.battle.undo(player) as knights.Command);
      this.latest = undefined;
    } else {
      this.latest = { player, events: this.battle.submit(step) };
      if (JSON.stringify(this.undone.pop()) !== JSON.stringify(step)) this.undone = [];
    }
    return this;
  }

  free(): void {
    this.battle.free();
  }
}

const games = new Replayed<Game, Step>((game, step) => game.take(step));

function begin(start: Start, seed: string): knights.Battle {
  const source = typeof start === "string" ? start : start.text;
  const isSave = typeof start !== "string" && start.isSave;
  const battle = isSave ? knights.Battle.fromJson(source) : new knights.Battle(source, seed);
  const [width, height] = battle.view(1).board_size;
  if (width * height <= MOST_HEXES) return battle;
  battle.free();
  const message = `This board is ${width}×${height}, and the playground draws up to ${MOST_HEXES} hexes. The command knights-tactics plays any size.`;
  throw refusal("too_large", message);
}

export function gameOf({ start, seed, steps }: Recipe): Game {
  return games.get([start, seed], steps, () => new Game(begin(start, seed)));
}

/** Whose eyes the page has: the one person's, the mover's of two, or the referee's with none. */
export function watcherOf(recipe: Recipe, battle: knights.Battle): knights.Player | undefined {
  const people = peopleOf(recipe);
  return people.length === 2 ? battle.currentPlayer : people[0];
}

export function pictureOf(battle: knights.Battle, watcher: knights.Player | undefined): Picture {
  return svgPicture(battle.toSvg(watcher), HEX_SIZE);
}
