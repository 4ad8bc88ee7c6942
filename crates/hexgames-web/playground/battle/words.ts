// The engine's figures, put into words.

import type { Cell, knights } from "hexgames";

import { capital, spaced } from "../shell/controls.js";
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

function factors(modifiers: knights.Modifier[]): string {
  const each = modifiers.map(({ kind, factor }) => `${spaced(kind)} ×${factor}`);
  return each.length > 0 ? ` (${each.join(", ")})` : "";
}

/** A blow, such as "Kills 12, leaving 68", or with a roll "75% chance: kills 12, leaving 68". */
function blow(deed: string, { chance_percent, ...hit }: knights.Blow): string {
  const lead = chance_percent < 100 ? `${chance_percent}% chance: ${deed}` : capital(deed);
  const rout = hit.routs ? " in a rout" : "";
  return `${lead} ${hit.casualties}, leaving ${hit.soldiers}${rout}${factors(hit.modifiers)}.`;
}

export function foretell(forecast: knights.Forecast): string {
  switch (forecast.type) {
    case "attack": {
      const { counter, counter_if_missed: missed } = forecast;
      const answer = counter ? blow("loses", counter) : "No blow in return.";
      const otherwise = missed ? ` After a miss, the answer kills ${missed.casualties}.` : "";
      return `${blow("kills", forecast.blow)} ${answer}${otherwise}`;
    }
    case "charge": {
      const push = { yes: "Drives it back", no: "It stands", unknown: "May drive it back" }[
        forecast.push
      ];
      return `${blow("kills", forecast.blow)} ${push}. Costs ${forecast.will_cost} will.`;
    }
    case "heal":
      return `Restores ${forecast.gained}, making ${forecast.soldiers}.`;
    case "siege":
      return `Does ${forecast.damage} damage, leaving ${forecast.health}${factors(forecast.modifiers)}.`;
    case "breakaway":
      return `A ${forecast.chance_percent}% chance. Costs ${forecast.will_cost} will.`;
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
