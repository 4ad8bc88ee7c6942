// The engine's figures, actions and refusals, put into words.

import type { Cell, eclipse } from "hexgames";

import { capital, spaced } from "../shell/controls.js";
import { nameOf } from "../stage/geometry.js";
import type { Shown } from "../worker/galaxy.js";
import type { Recipe } from "./recipe.js";

export function squareName(square: string): string {
  return square.replace(/(.*)_adv/, "advanced $1");
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** A tile's number as it is printed. */
export function tileNumber(tile: number): string {
  return String(tile).padStart(3, "0");
}

export function playerName({ players }: Shown, player: number | "neutral" | null): string {
  return players.find(({ id }) => id === player)?.name ?? "Neutral ships";
}

export function tileOf({ view }: Shown, id: number): eclipse.Tile | undefined {
  return view.tile_set.tiles.find((tile) => tile.id === id);
}

/** A tile as it is printed. */
export function printed(tile: eclipse.Tile | undefined): string {
  const { name, points = 0, squares = {}, ancients, discovery, artifact, warp_portal } = tile ?? {};
  const facts = [
    name,
    `${points} VP`,
    ...Object.entries(squares).map(([square, count]) => `${count} ${squareName(square)}`),
    ancients && counted(ancients, "ancient"),
    discovery && "a discovery",
    artifact && "an artifact",
    warp_portal && "a warp portal",
  ];
  return facts.filter(Boolean).join(", ");
}

/** The neutral ships in a sector, by their piece. */
export function neutralsIn(sector: eclipse.Sector): [piece: string, count: number][] {
  const { ancients: ancient, guardians: guardian, defender } = sector;
  const counts = Object.entries({ ancient, guardian, defender: Number(defender) });
  return counts.filter(([, count]) => count > 0);
}

/** A problem of an edit, after the name that its control has too. */
export function reasonOf({ path, message }: eclipse.Problem): string {
  const key = /(\w+)(\[\d+\])*$/.exec(path)?.[1];
  return key ? `${key}: ${message}` : message;
}

/** A message of the engine, with the page's names for players, cells and squares. */
export function plainly(message: string, shown: Shown | undefined): string {
  const named = message
    .replace(/\b(\w+)_adv\b/g, "advanced $1")
    .replace(/\((-?\d+), (-?\d+)\)/g, "$1,$2")
    .replaceAll("_", " ")
    .replace(
      /\bplayer (\d)\b/g,
      (whole, id: string) => shown?.players[Number(id) - 1]?.name ?? whole,
    );
  return named.replace(/^./, (first) => first.toUpperCase()).replace(/\.?$/, ".");
}

/** The keys that any action may have. */
interface Keys extends Partial<Record<"at" | "zone" | "from" | "to", Cell>> {
  type: string;
  player?: number;
  tile?: number;
  count?: number;
  disc?: boolean;
  piece?: string;
  square?: string;
  ship?: string;
  class?: string;
  ability?: string;
}

/** A line of the log. It never gives a reputation tile's value. */
export function narrate(action: eclipse.Action, shown: Shown): string {
  const { type, player, tile = 0, count = 1, piece = "", square = "", ...keys } = action as Keys;
  const [at = "", from = "", to = ""] = [keys.at ?? keys.zone, keys.from, keys.to].map(
    (cell) => cell && nameOf(cell),
  );
  const pieces = counted(count, spaced(piece === "cube" ? `${squareName(square)} cube` : piece));
  const deeds: Partial<Record<string, string>> = {
    explore: `explores ${at}`,
    draw_second: "draws a second tile",
    place: `lays tile ${tile}${keys.disc ? " and claims it" : ""}`,
    discard: "discards the draw",
    place_disc: `claims ${at}`,
    remove_disc: `gives up ${at}`,
    move_disc: `moves the disc from ${from} to ${to}`,
    colonise: `colonises ${squareName(square)} at ${at}`,
    move: `${keys.ship ?? ""} from ${from} to ${to}`,
    add: `${pieces} added at ${at}`,
    remove: `${pieces} removed at ${at}`,
    grant: `gains ${spaced(keys.ability ?? "")}`,
    revoke: `loses ${spaced(keys.ability ?? "")}`,
    blueprint: `${keys.class ?? ""} blueprint changed`,
    score: "score sheet changed",
    turn: `tile at ${at} turned`,
    swap: `tile at ${at} swapped for ${tile}`,
    take_back: `tile at ${at} taken back`,
  };
  const deed = deeds[type] ?? spaced(type);
  return player ? `${playerName(shown, player)}: ${deed}` : deed.replace(/^./, capital);
}

/** A galaxy's line in History. */
export function describe({ table, seed, opened, steps }: Recipe): string {
  const start = opened?.name ?? `${table.players} players, seed ${seed}`;
  return `${start}, ${counted(steps.length, "step")}`;
}
