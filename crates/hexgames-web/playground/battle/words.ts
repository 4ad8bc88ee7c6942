// The engine's figures, put into words.

import type { Cell, knights } from "hexgames";

import { spaced } from "../shell/controls.js";
import { fromOffset, same, toOffset } from "../stage/geometry.js";
import type { Order } from "../worker/battle.js";
import { SIDE_NAMES } from "./recipe.js";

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

function factors(modifiers: knights.Modifier[]): string {
  const each = modifiers.map(({ kind, factor }) => `${spaced(kind)} ×${factor}`);
  return each.length > 0 ? ` (${each.join(", ")})` : "";
}

function blow({ casualties, soldiers, modifiers, routs, chance_percent }: knights.Blow): string {
  const chance = chance_percent < 100 ? `, with a ${chance_percent}% chance` : "";
  return `${casualties}, leaving ${soldiers}${routs ? " in a rout" : ""}${factors(modifiers)}${chance}.`;
}

export function foretell(forecast: knights.Forecast): string {
  switch (forecast.type) {
    case "attack":
      return `Kills ${blow(forecast.blow)} ${forecast.counter ? `Loses ${blow(forecast.counter)}` : "No blow in return."}`;
    case "charge": {
      const push = { yes: "Drives it back", no: "It stands", unknown: "May drive it back" }[
        forecast.push
      ];
      return `Kills ${blow(forecast.blow)} ${push}. Costs ${forecast.will_cost} will.`;
    }
    case "heal":
      return `Restores ${forecast.gained}, making ${forecast.soldiers}.`;
    case "siege":
      return `Does ${forecast.damage} damage, leaving ${forecast.health}${factors(forecast.modifiers)}.`;
    case "breakaway":
      return `A ${forecast.chance_percent}% chance. Costs ${forecast.will_cost} will.`;
  }
}

export function condition(unit: knights.Unit): string {
  const states = [
    unit.routed && "routed",
    unit.disrupted && "disrupted",
    unit.engaged_with !== null && "engaged",
    unit.garrison !== null && "in the castle",
    ...unit.generals.map((general) => `led by ${general}`),
  ];
  const figures = `${unit.soldiers} of ${unit.max_soldiers} soldiers, morale ${unit.morale}`;
  return [figures, ...states.filter(Boolean)].join(", ");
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
