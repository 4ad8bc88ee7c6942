import { HexgamesError, type Problem } from "hexgames";
import * as knights from "hexgames/knights";

import type { Recipe, Start, Step } from "../battle/recipe.js";
import type { Picture } from "../stage/geometry.js";
import { lend, Replayed } from "./cache.js";
import { named, readAs, refusal } from "./files.js";
import { svgPicture } from "./pictures.js";

const HEX_SIZE = 32;
/** The board is one picture, drawn again after each order. Past this it would stall the page. */
const MOST_HEXES = 10_000;
/** The lines of the log that are shown. The replay page has them all. */
const LOG_LINES = 200;
/** A long turn shows so many of its orders one by one, and then its end. */
const MOST_FRAMES = 24;

const battles = new Replayed<knights.Battle, Step>((battle, step) => {
  if (step === "undo") battle.undo();
  else battle.submit(step);
  return battle;
});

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

function battleOf({ start, seed, steps }: Recipe): knights.Battle {
  return battles.get([start, seed], steps, () => begin(start, seed));
}

export interface Shown {
  shipped: string[];
  view: knights.View;
  briefing: knights.Briefing;
  picture: Picture;
  log: string[];
  whyNoUndo: string | undefined;
  /** The units that can still move or strike. */
  ready: number[];
}

export function showBattle(recipe: Recipe): Shown {
  const [battle, { side }] = [battleOf(recipe), recipe];
  const commands = battle.currentPlayer === side ? battle.legalCommands() : [];
  const acting = commands.flatMap((c) =>
    c.type === "end_turn" || c.type === "rotate" ? [] : [c.unit],
  );
  return {
    shipped: knights.shipped(),
    view: battle.view(side),
    briefing: battle.briefing(side),
    // Once it is over, there is nothing left to hide.
    picture: svgPicture(battle.toSvg(battle.outcome ? undefined : side), HEX_SIZE),
    log: battle.log(side).slice(-LOG_LINES),
    whyNoUndo: battle.whyNoUndo(side),
    ready: [...new Set(acting)],
  };
}

/** A legal command, with what would come of it. */
export interface Order {
  command: knights.Command;
  route?: knights.Route;
  forecast?: knights.Forecast;
}

export function orders({ recipe, unit }: { recipe: Recipe; unit: number }): Order[] {
  const battle = battleOf(recipe);
  return battle.legalCommands(unit).map((command) => {
    if (command.type === "move") return { command, route: battle.route(unit, command.to) };
    const hasForecast = ["attack", "charge", "heal", "siege", "breakaway"].includes(command.type);
    return { command, forecast: hasForecast ? battle.forecast(command) : undefined };
  });
}

/** The way to a hex beyond this turn's reach, or why there is none. */
export function journey(input: {
  recipe: Recipe;
  unit: number;
  to: knights.Pos;
}): knights.Journey | string {
  try {
    return battleOf(input.recipe).journey(input.unit, input.to);
  } catch (error) {
    if (error instanceof HexgamesError) return error.message;
    throw error;
  }
}

/** One of the computer's orders, as the user saw it. */
export interface Frame {
  picture: Picture;
  caption: string;
  at: knights.Pos | undefined;
}

/** Where the last of some events happened. */
function placeOf(events: knights.Event[]): knights.Pos | undefined {
  const placed = events as { at?: knights.Pos; path?: knights.Pos[] }[];
  return placed.flatMap(({ at, path }) => at ?? path ?? []).at(-1);
}

let thinker: { key: string; turn: number; ai: knights.Ai } | undefined;

/** The same player as last turn if this is the same battle, since it remembers where it has looked. */
function aiFor({ start, seed, side, opponent }: Recipe, turn: number): knights.Ai {
  const key = JSON.stringify([start, seed, side, opponent]);
  if (thinker?.key !== key || thinker.turn !== turn - 1) {
    thinker?.ai.free();
    thinker = { key, turn, ai: new knights.Ai(opponent, seed) };
  }
  thinker.turn = turn;
  return thinker.ai;
}

/** Plays the computer's turn. Only what the user's side saw is in the frames. */
export function think(
  recipe: Recipe,
  report: (orders: number) => void,
): { commands: knights.Command[]; frames: Frame[] } {
  return lend(battleOf(recipe).copy(), (battle) => {
    const [commands, frames]: [knights.Command[], Frame[]] = [[], []];
    const ai = aiFor(recipe, battle.state().turn);
    let seen = battle.events(recipe.side).length;
    while (battle.currentPlayer !== recipe.side && !battle.outcome) {
      const command = ai.choose(battle);
      battle.submit(command);
      commands.push(command);
      const lines = battle.log(recipe.side, seen);
      const at = placeOf(battle.events(recipe.side, seen));
      seen += lines.length;
      if (lines.length > 0 && command.type !== "end_turn" && frames.length < MOST_FRAMES) {
        frames.push({
          picture: svgPicture(battle.toSvg(recipe.side), HEX_SIZE),
          caption: lines.join(" "),
          at,
        });
        report(frames.length);
      }
    }
    return { commands, frames };
  });
}

export function saveBattle({
  recipe,
  kind,
}: {
  recipe: Recipe;
  kind: "save" | "replay" | "svg";
}): File {
  const battle = battleOf(recipe);
  if (kind === "svg") return named("battle.svg", battle.toSvg(recipe.side));
  return kind === "save"
    ? named("battle.json", battle.toJson())
    : named("replay.html", battle.toHtml());
}

export function openBattleFile(file: File): Promise<{ start: Start; warnings: Problem[] }> {
  const { name } = file;
  return readAs<{ start: Start; warnings: Problem[] }>(file, [
    (bytes) =>
      lend(new knights.Scenario(bytes), (scenario) => ({
        start: { name, text: scenario.toJson(), isSave: false },
        warnings: scenario.warnings,
      })),
    (bytes) =>
      lend(knights.Battle.fromJson(bytes), (battle) => ({
        start: { name, text: battle.toJson(), isSave: true },
        warnings: [],
      })),
  ]);
}
