// The ways to put right a tile that was entered wrongly.

import type { Cell } from "hexgames";
import type * as eclipse from "hexgames/eclipse";

import type { Recipe } from "../galaxy/recipe.js";
import { after, allows, believesWormholes, cellOf, gameOf, refusalOf } from "./galaxy-game.js";

const ROTATIONS = [0, 1, 2, 3, 4, 5];

export interface Corrections {
  /** Each way that the tile may lie, without look-alikes. */
  turns: { rotation: number; wormholes: number[] }[];
  /** Each tile that may take its place. Cubes that it has no square for go back to their owner. */
  swaps: { tile: number; actions: eclipse.Action[] }[];
  /** The removals of the players' pieces, which must go before the tile does. */
  clearing: eclipse.Action[];
  whyItStays: string | undefined;
  isUncertain: boolean;
}

function turnsOf(galaxy: eclipse.Galaxy, at: Cell): Corrections["turns"] {
  const turns = ROTATIONS.map((rotation) => ({ type: "turn", at, rotation }))
    .filter((turn) => allows(galaxy, turn))
    .map((turn) => ({
      rotation: turn.rotation,
      wormholes: after(galaxy, [turn], (trial) => trial.sector(at)?.wormholes ?? []),
    }));
  const looks = turns.map(({ wormholes }) => wormholes.join());
  return turns.filter(({ wormholes }, nth) => looks.indexOf(wormholes.join()) === nth);
}

function swapsOf(galaxy: eclipse.Galaxy, sector: eclipse.Sector): Corrections["swaps"] {
  const [at, { tiles }] = [cellOf(sector), galaxy.view().tile_set];
  const kind = galaxy.tile(sector.tile)?.kind;
  const cubes = Object.entries(sector.cubes).flatMap(([square, count]) =>
    Array.from({ length: count }, () => ({ at, piece: "cube", square })),
  );
  const lifting = cubes.map((cube) => ({ type: "remove", ...cube }));
  return after(galaxy, lifting, (bare) =>
    tiles.flatMap(({ id: tile, kind: other }) => {
      if (other !== kind) return [];
      const swap = [sector.rotation, ...ROTATIONS]
        .map((rotation) => ({ type: "swap", at, tile, rotation }))
        .find((action) => allows(bare, action));
      if (!swap) return [];
      // A cube that can be put back on the new tile need never be lifted.
      const homeless = after(bare, [swap], (trial) =>
        lifting.filter((cube) => refusalOf(() => trial.apply({ ...cube, type: "add" }))),
      );
      return [{ tile, actions: [...homeless, swap] }];
    }),
  );
}

function clearingOf(sector: eclipse.Sector): eclipse.Action[] {
  const pieces = [
    ...sector.ships.map(({ ship, player, count }) => ({ piece: ship, player, count })),
    ...(sector.owner === null ? [] : [{ piece: "disc", player: sector.owner }]),
    ...(["orbital", "monolith"] as const).filter((it) => sector[it]).map((piece) => ({ piece })),
  ];
  return pieces.map((piece) => ({ type: "remove", at: cellOf(sector), ...piece }));
}

export function corrections({ recipe, at }: { recipe: Recipe; at: Cell }): Corrections | null {
  const { galaxy } = gameOf(recipe);
  const sector = galaxy.sector(at);
  if (!sector) return null;
  const clearing = clearingOf(sector);
  return {
    turns: turnsOf(galaxy, at),
    swaps: swapsOf(galaxy, sector),
    clearing,
    whyItStays: after(galaxy, clearing, (bare) =>
      refusalOf(() => bare.check({ type: "take_back", at })),
    )?.message,
    isUncertain: believesWormholes(galaxy, { type: "turn", at }),
  };
}
