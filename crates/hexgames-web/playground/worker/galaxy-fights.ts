// Who could fight for a sector, and how it would go.

import type { Cell } from "hexgames";
import * as eclipse from "hexgames/eclipse";

import type { Recipe } from "../galaxy/recipe.js";
import { same } from "../stage/geometry.js";
import { cellOf, gameOf, refusalOf } from "./galaxy-game.js";

/** About a tenth of a second. */
const QUICK: eclipse.Effort = { budget: 30, samples: 2000 };

export type Opponent = NonNullable<eclipse.Attack["against"]>;

export interface Fight {
  /** The player's other fleets that are free to leave, nearest first. One with no way has no `moves`. */
  fleets: { cell: Cell; tile: number; moves: number | undefined; joins: boolean }[];
  opponents: Opponent[];
  against: Opponent | undefined;
  /** The battle, or why there is none. */
  battle: eclipse.Battle | { code: string; message: string };
}

/** Unless `from` says otherwise, the ships in the sector fight alone, or else the nearest fleet. */
export function planFight({ recipe, ...attack }: eclipse.Attack & { recipe: Recipe }): Fight {
  const { galaxy } = gameOf(recipe);
  const [{ player, at }, view] = [attack, galaxy.view()];
  const codeOf = (keys: Partial<eclipse.Attack>): string =>
    refusalOf(() => galaxy.battle({ player, at, ...keys }))?.code ?? "";

  const journeys = galaxy.journeys({ player, to: at });
  const free = view.sectors
    .filter((sector) => !same(sector, at) && sector.ships.some((it) => it.player === player))
    .map((sector) => ({
      cell: cellOf(sector),
      tile: sector.tile,
      moves: journeys.find(({ from }) => same(from, sector))?.moves,
    }))
    .filter(({ cell }) => !["no_fleet", "pinned"].includes(codeOf({ from: [cell] })))
    .sort((a, b) => (a.moves ?? view.sectors.length) - (b.moves ?? view.sectors.length));
  const cells = free.map(({ cell }) => cell);
  const wanted = attack.from ?? (codeOf({}) === "no_attacker" ? cells.slice(0, 1) : []);
  const from = cells.filter((cell) => wanted.some((other) => same(other, cell)));

  const opponents = [...view.players.map(({ id }) => id), "neutral" as const].filter(
    (against) => !["which_opponent", "no_attacker"].includes(codeOf({ from: cells, against })),
  );
  const against = opponents.find((it) => it === attack.against) ?? opponents[0];
  const battle = (): eclipse.Battle => galaxy.battle({ player, at, from, against });
  const refusal = refusalOf(battle);
  return {
    fleets: free.map((fleet) => ({ ...fleet, joins: from.includes(fleet.cell) })),
    opponents,
    against,
    battle: refusal ? { code: refusal.code, message: refusal.message } : battle(),
  };
}

/** A large battle takes seconds, so an estimate is reported first. */
export function battleOdds(
  battle: eclipse.Battle,
  report: (estimate: eclipse.BattleOdds) => void,
): eclipse.BattleOdds {
  const quick = eclipse.battleOdds(battle, QUICK);
  if (quick.exact) return quick;
  report(quick);
  return eclipse.battleOdds(battle);
}
