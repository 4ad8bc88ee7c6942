// The battle page's jobs.

import { HexgamesError, type Problem } from "hexgames";
import * as knights from "hexgames/knights";

import { seatOf, type Recipe, type Seats, type StartFile } from "../battle/recipe.js";
import type { Picture } from "../stage/geometry.js";
import { gameOf, pictureOf, watcherOf } from "./battle-game.js";
import { effectsOf, Recorder, type Effect, type Scene } from "./battle-scenes.js";
import { lend } from "./cache.js";
import { named, readAs } from "./files.js";

/** The lines of the log that are shown. The replay page has them all. */
const LOG_LINES = 200;
const NEWS_LINES = 3;

/** Something that the scenario said. `id` is its place among the watcher's events. */
export interface Message {
  id: number;
  text: string;
}

export interface Shown {
  shipped: string[];
  /** Whose side the page is on; nobody's, if two computers play. */
  watcher: knights.Player | undefined;
  view: knights.View;
  briefing: knights.Briefing;
  picture: Picture;
  log: string[];
  /** What came of the watcher's last order. */
  latest: { lines: string[]; effects: Effect[] };
  /** The last few things that happened since the watcher last ended a turn. */
  news: string[];
  /** What has been said since the watcher last ended a turn. */
  messages: Message[];
  whyNoUndo: string | undefined;
  redo: knights.Command | undefined;
  /** The units that can still move or strike. */
  ready: number[];
  /** The shipped battle that follows this one in a campaign. */
  sequel: string | undefined;
}

/** `log` has a line for each of the last `events`. */
function newsIn(
  events: knights.Event[],
  log: string[],
  watcher: knights.Player | undefined,
): Pick<Shown, "news" | "messages"> {
  const since = events.findLastIndex(
    ({ type, player }) => type === "turn_ended" && player === (watcher ?? player),
  );
  const recent = events.map((event, id) => ({ event, id })).slice(since + 1);
  return {
    news: recent
      .filter(({ event }) => !["turn_ended", "turn_started", "said"].includes(event.type))
      .slice(-NEWS_LINES)
      .flatMap(({ id }) => log.at(id - events.length) ?? []),
    messages: recent.flatMap(({ event, id }) =>
      event.type === "said" ? [{ id, text: String(event.text) }] : [],
    ),
  };
}

/** A campaign's battles are shipped as `campaign-1`, `campaign-2` and so on. A save has only the title. */
function sequelOf(title: string): string | undefined {
  const shipped = knights.shipped();
  return shipped.find((name) => {
    const before = name.replace(/\d+$/, (number) => String(Number(number) - 1));
    if (before === name || !shipped.includes(before)) return false;
    return lend(new knights.Battle(before, 1), (battle) => battle.briefing().name === title);
  });
}

export function showBattle(recipe: Recipe): Shown {
  const { battle, latest, undone } = gameOf(recipe);
  const watcher = watcherOf(recipe, battle);
  // Once it is over, there is nothing left to hide.
  const eyes = battle.outcome ? undefined : watcher;
  const commands = battle.currentPlayer === watcher ? battle.legalCommands() : [];
  const acting = commands.flatMap((c) =>
    c.type === "end_turn" || c.type === "rotate" ? [] : [c.unit],
  );
  const events = battle.events(watcher);
  const log = battle.log(watcher, Math.max(events.length - LOG_LINES, 0));
  const own = latest && latest.player === watcher ? latest.events : [];
  const briefing = battle.briefing(eyes);
  return {
    shipped: knights.shipped(),
    watcher,
    view: battle.view(eyes),
    briefing,
    picture: pictureOf(battle, eyes),
    log,
    latest: { lines: log.slice(log.length - own.length), effects: effectsOf(own) },
    ...newsIn(events, log, watcher),
    whyNoUndo: battle.whyNoUndo(battle.currentPlayer),
    redo: undone.at(-1),
    ready: [...new Set(acting)],
    sequel: battle.outcome ? sequelOf(briefing.name) : undefined,
  };
}

/** A legal command, with what would come of it. */
export interface Order {
  command: knights.Command;
  route?: knights.Route;
  forecast?: knights.Forecast;
}

export function orders({ recipe, unit }: { recipe: Recipe; unit: number }): Order[] {
  const { battle } = gameOf(recipe);
  return battle.legalCommands(unit).map((command) => {
    if (command.type === "move") return { command, route: battle.route(unit, command.to) };
    const hasForecast = ["attack", "charge", "heal", "siege", "breakaway"].includes(command.type);
    return { command, forecast: hasForecast ? battle.forecast(command) : undefined };
  });
}

/** The blow that a tap on a hex would mean, if an enemy is known to be there. */
function blowAt(
  battle: knights.Battle,
  unit: number,
  { x, y }: knights.Pos,
): knights.Command | undefined {
  const { units, castles, current_player } = battle.view(battle.currentPlayer);
  const isEnemy = (it: knights.Unit | knights.Castle): boolean =>
    it.x === x && it.y === y && it.player !== current_player;
  const [target, castle] = [units.find(isEnemy), castles.find((it) => isEnemy(it) && !it.fallen)];
  if (target) return { type: "attack", unit, target: target.id };
  return castle && { type: "siege", unit, castle: castle.id };
}

/** The way to a hex beyond this turn's reach; or why there is none, or why an enemy there is safe. */
export function journey(input: {
  recipe: Recipe;
  unit: number;
  to: knights.Pos;
}): knights.Journey | string {
  const { battle } = gameOf(input.recipe);
  try {
    const blow = blowAt(battle, input.unit, input.to);
    if (blow) battle.check(blow);
    return battle.journey(input.unit, input.to);
  } catch (error) {
    if (error instanceof HexgamesError) return error.message;
    throw error;
  }
}

/** Plays the computer's turn. */
export function think(recipe: Recipe): { commands: knights.Command[]; scenes: Scene[] } {
  return lend(gameOf(recipe).battle.copy(), (battle) => {
    const player = battle.currentPlayer;
    const recorder = new Recorder(battle, watcherOf(recipe, battle));
    const commands: knights.Command[] = [];
    lend(new knights.Ai(seatOf(recipe, player) as knights.AiKind, battle.seed), (ai) => {
      while (battle.currentPlayer === player && !battle.outcome) {
        const command = ai.choose(battle);
        recorder.submit(command);
        commands.push(command);
      }
    });
    return { commands, scenes: recorder.scenes };
  });
}

/** What the player to move saw of the turn that has just ended. */
export function recap(recipe: Recipe): Scene[] {
  return lend(gameOf(recipe).battle.copy(), (battle) => {
    const [watcher, history] = [battle.currentPlayer, battle.history()];
    const first = 1 + history.findLastIndex(({ player, edit }) => player === watcher || edit);
    const commands = history.slice(first).flatMap(({ command }) => command ?? []);
    commands.forEach(() => battle.undo());
    const recorder = new Recorder(battle, watcher);
    for (const command of commands) recorder.submit(command);
    return recorder.scenes;
  });
}

/** A shipped scenario, perhaps with the survivors of an earlier battle. */
export function shippedScenario({ name, after }: { name: string; after?: Recipe }): StartFile {
  const text = lend(new knights.Scenario(name), (scenario) =>
    after ? lend(scenario.carrying(gameOf(after).battle), (it) => it.toJson()) : scenario.toJson(),
  );
  return { name, text, isSave: false, isShipped: true };
}

export function saveBattle(input: { recipe: Recipe; kind: "save" | "replay" | "svg" }): File {
  const { recipe, kind } = input;
  const { battle } = gameOf(recipe);
  battle.setSeats(...recipe.seats);
  if (kind === "save") return named("battle.json", battle.toJson());
  if (kind === "replay") return named("replay.html", battle.toHtml());
  return named("battle.svg", battle.toSvg(battle.outcome ? undefined : watcherOf(recipe, battle)));
}

export interface OpenedBattle {
  start: StartFile;
  /** Those that a save records. */
  seats?: Seats;
  warnings: Problem[];
}

export function openBattleFile(file: File): Promise<OpenedBattle> {
  const { name } = file;
  return readAs<OpenedBattle>(file, [
    (bytes) =>
      lend(new knights.Scenario(bytes), (scenario) => ({
        start: { name, text: scenario.toJson(), isSave: false },
        warnings: scenario.warnings,
      })),
    (bytes) =>
      lend(knights.Battle.fromJson(bytes), (battle) => ({
        start: { name, text: battle.toJson(), isSave: true },
        seats: (battle.seats as Seats | null) ?? undefined,
        warnings: battle.warnings,
      })),
  ]);
}
