// What the rules say of each sector as it stands.

import type { Cell } from "hexgames";
import type * as eclipse from "hexgames/eclipse";

import { same } from "../stage/geometry.js";
import { after, allows, cellOf, refusalOf } from "./galaxy-game.js";

/** Why a ship cannot leave. */
export type Hindrance = "immobile" | "pinned" | "unconnected";

/** One player's ships in a sector. */
export interface Fleet {
  player: number;
  ships: { ship: eclipse.Ship; count: number; hindrance: Hindrance | undefined }[];
  pinned: number;
  /** The sectors that connect to this one, if any of the ships are pinned here. */
  exits: Cell[];
}

export interface Standing extends eclipse.Sector {
  fleets: Fleet[];
  /** Whether enemies share it. */
  isContested: boolean;
  /** Who can take it, and how: any other player's disc goes first. */
  claims: { player: number; actions: eclipse.Action[] }[];
  /** Where its owner can move its disc. */
  discMoves: Cell[];
}

function fleetsIn(
  galaxy: eclipse.Galaxy,
  sector: eclipse.Sector,
  plays: eclipse.Play[],
  cells: Cell[],
): Fleet[] {
  const from = cellOf(sector);
  return [...new Set(sector.ships.map(({ player }) => player))].map((player) => {
    const own = sector.ships.filter((ships) => ships.player === player);
    const unpinned = galaxy.unpinnedShips(player, from);
    const pinned = own.reduce((total, { count }) => total + count, 0) - unpinned;
    const moves = plays.filter(
      (play) => play.type === "move" && play.player === player && same(play.from, from),
    );
    const hindranceOf = (ship: eclipse.Ship): Hindrance | undefined => {
      if (moves.some((move) => "ship" in move && move.ship === ship)) return undefined;
      const refusal = refusalOf(() => galaxy.check({ type: "move", player, ship, from, to: from }));
      if (refusal?.code === "immobile") return "immobile";
      return unpinned === 0 ? "pinned" : "unconnected";
    };
    return {
      player,
      ships: own.map(({ ship, count }) => ({ ship, count, hindrance: hindranceOf(ship) })),
      pinned,
      exits: pinned > 0 ? cells.filter((to) => galaxy.connects(player, from, to)) : [],
    };
  });
}

function isContested(galaxy: eclipse.Galaxy, at: Cell, [first, second]: Fleet[]): boolean {
  if (!first || second) return Boolean(second);
  const attack = { player: first.player, at, against: "neutral" } as const;
  return refusalOf(() => galaxy.battle(attack))?.code !== "which_opponent";
}

function conquests(galaxy: eclipse.Galaxy, sector: eclipse.Sector): Standing["claims"] {
  const [at, { owner }] = [cellOf(sector), sector];
  const invaders = new Set(sector.ships.map(({ player }) => player).filter((it) => it !== owner));
  if (owner === null || invaders.size === 0) return [];
  const eviction = { type: "remove", at, piece: "disc", player: owner };
  return after(galaxy, [eviction], (trial) =>
    [...invaders]
      .map((player) => ({ type: "place_disc", player, at }) as const)
      .filter((claim) => allows(trial, claim))
      .map((claim) => ({ player: claim.player, actions: [eviction, claim] })),
  );
}

export function standings(galaxy: eclipse.Galaxy, view: eclipse.View): Standing[] {
  const plays = view.players.flatMap(({ id }) => galaxy.legalActions(id));
  const cells = view.sectors.map(cellOf);
  return view.sectors.map((sector) => {
    const fleets = fleetsIn(galaxy, sector, plays, cells);
    const claims = plays
      .filter((play) => play.type === "place_disc" && same(play.at, sector))
      .map((play) => ({ player: play.player, actions: [play] }));
    return {
      ...sector,
      fleets,
      isContested: isContested(galaxy, cellOf(sector), fleets),
      claims: [...claims, ...conquests(galaxy, sector)],
      discMoves: plays.flatMap((play) =>
        play.type === "move_disc" && same(play.from, sector) ? [play.to] : [],
      ),
    };
  });
}
