// The engine's figures, put into words.

import type { Cell, knights } from "hexgames";

import { spaced } from "../shell/controls.js";
import { fromOffset, same, toOffset } from "../stage/geometry.js";
import type { Order } from "../worker/battle.js";
import { nameOfStart, SIDE_NAMES, type Recipe } from "./recipe.js";

const VERBS: Record<knights.Command["type"], string> = {
  move: "Move",
  attack: "Attack",
  charge: "Charge",
  heal: "Heal",
  siege: "Besiege",
  breakaway: "Break away",
  enter_garrison: "Enter the castle",
  exit_garrison: "Leave the castle",
  rotate: "Turn",
  end_turn: "End turn",
};

export function verb({ command, route, forecast }: Order): string {
  const cost = (route ?? forecast)?.cost;
  return VERBS[command.type] + (cost === undefined ? "" : ` (${cost} AP)`);
}

/** A line of a forecast: what matters most, and the rest. */
export type Line = [gist: string, detail?: string];

function factors(modifiers: knights.Modifier[]): string {
  const each = modifiers.map(({ kind, factor }) => `${spaced(kind)} ×${Number(factor.toFixed(2))}`);
  return each.length > 0 ? ` (${each.join(", ")})` : "";
}

function blow(deed: string, { chance_percent, ...hit }: knights.Blow): Line {
  const chance = chance_percent < 100 ? ` (${chance_percent}% chance)` : "";
  const rout = hit.routs ? " in a rout" : "";
  return [
    `${deed} ${hit.casualties}${chance}`,
    `leaving ${hit.soldiers}${rout}${factors(hit.modifiers)}`,
  ];
}

export function foretell(forecast: knights.Forecast): Line[] {
  switch (forecast.type) {
    case "attack": {
      const { counter, counter_if_missed: missed } = forecast;
      const lines = [
        blow("Kills", forecast.blow),
        counter ? blow("Loses", counter) : (["No blow in return"] satisfies Line),
      ];
      const differs = missed && missed.casualties !== counter?.casualties;
      return differs ? [...lines, [`Loses ${missed.casualties}`, "if it misses"]] : lines;
    }
    case "charge": {
      const push = { yes: "drives it back", no: undefined, unknown: "may drive it back" };
      return [
        blow("Kills", forecast.blow),
        [`Costs ${forecast.will_cost} will`, push[forecast.push]],
      ];
    }
    case "heal":
      return [[`Restores ${forecast.gained}`, `making ${forecast.soldiers}`]];
    case "siege":
      return [
        [
          `Does ${forecast.damage} damage`,
          `leaving ${forecast.health}${factors(forecast.modifiers)}`,
        ],
      ];
    case "breakaway":
      return [[`${forecast.chance_percent}% chance`, `for ${forecast.will_cost} will`]];
  }
}

export function statesOf(unit: knights.Unit): string[] {
  const states = [
    unit.routed && "routed",
    unit.disrupted && "disrupted",
    unit.engaged_with !== null && "engaged",
    unit.garrison !== null && "in the castle",
    ...unit.generals.map((general) => `led by a ${spaced(general)}`),
  ];
  return states.filter((state) => typeof state === "string");
}

function condition(unit: knights.Unit): string {
  const figures = `${unit.soldiers} of ${unit.max_soldiers} soldiers, morale ${unit.morale}`;
  return [figures, ...statesOf(unit)].join(", ");
}

/** A battle's line in History. */
export function describe({ start, seed, seats, steps }: Recipe): string {
  const players = seats.map((seat) => (seat === "human" ? "a person" : seat)).join(" against ");
  return `${nameOfStart(start)}, seed ${seed}, ${players}, orders: ${steps.length}`;
}

/** What the user knows of a hex; nothing if it is off the board. */
export function readHex(view: knights.View, cell: Cell): string | undefined {
  const { x, y } = toOffset(cell);
  const isHere = (pos: knights.Pos): boolean => same(fromOffset(pos), cell);
  const terrain = view.terrain[y]?.[x];
  if (terrain === undefined) return undefined;
  const facts = [
    terrain === null ? "unexplored" : spaced(terrain),
    ...view.castles
      .filter(isHere)
      .map(
        (castle) =>
          `${SIDE_NAMES[castle.player]}’s castle, ${castle.health} of ${castle.max_health}`,
      ),
    ...view.units
      .filter(isHere)
      .map((unit) => `${unit.name}, ${spaced(unit.type)}: ${condition(unit)}`),
    ...view.contacts.filter(isHere).map(() => "an enemy at the edge of sight"),
  ];
  return `${x},${y}: ${facts.join("; ")}`;
}
