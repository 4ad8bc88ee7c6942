// The shapes of docs/formats/knights.md, which gives each key's meaning and limits.

import type { Problem } from "../error.js";
import type { Direction, Files, Real } from "../json.js";

export type { Direction, Files, Problem };

/** Blue is 1 and Red is 2. */
export type Player = 1 | 2;

/** The built-in players, from the weakest. */
export type AiKind = "random" | "greedy" | "search";

/** Who plays a side. */
export type Seat = "human" | AiKind;

/** How to make a board of a Tiled map. */
export interface ImportOptions {
  name?: string;
  /** The terrain of each tile, by its id in Tiled, as TILESET:ID, or by its class. */
  terrain?: Record<string, string>;
}

/** A hex in odd-r coordinates. */
export interface Pos {
  x: number;
  y: number;
}

/** A `knights_rules` file: only what differs from the standard rules. */
export type RulesFile = Record<string, unknown>;

/** A `knights_save` file. */
export type SaveFile = object;

/** A unit of a scenario. */
export interface Deployment extends Pos {
  name: string;
  type: string;
  player: number;
  facing?: string;
  health?: number;
  morale?: number;
  generals?: string[];
  garrison?: boolean;
  soldiers?: number;
  arrives?: number;
  /** It waits for an `arrive` edit. */
  reserve?: boolean;
  orders?: Orders;
  /** Who it is from battle to battle of a campaign. */
  key?: string;
  meta?: unknown;
}

/** Where a built-in player keeps a unit. */
export interface Orders {
  guard: Pos;
  radius?: number;
}

/** A change by the referee. `unit` is an id, or a name that only one unit has. */
export type Edit =
  | { type: "arrive" | "remove"; unit: number | string }
  | { type: "place"; unit: number | string; to: Pos }
  | {
      type: "set";
      unit: number | string;
      soldiers?: number;
      morale?: number;
      will?: number;
      action_points?: number;
    }
  | { type: "terrain"; at: Pos; terrain: string }
  | { type: "say"; text: string; player?: Player }
  | { type: "end"; winner: Player | null };

/** What a trigger waits for. */
export type When =
  | { type: "enters"; hexes: Pos[]; player?: Player; unit?: number | string }
  | { type: "round"; round: number; player?: Player }
  | { type: "destroyed"; unit: number | string }
  | { type: "castle_fell"; at?: Pos; player?: Player };

/** Edits that a scenario makes, once. */
export interface Trigger {
  when: When;
  do: Edit[];
}

/** A further way to win. */
export interface Objective {
  player: number;
  type: "reach" | "hold" | "destroy" | "survive";
  unit?: number | string;
  hexes?: Pos[];
  rounds?: number;
}

/** A `knights_scenario` file. */
export interface ScenarioFile {
  format?: string;
  version?: number;
  name?: string;
  description?: string;
  board_size?: number[];
  terrain?: { base?: string; rows?: string[]; tiles?: (Pos & { type: string })[] };
  units: Deployment[];
  castles?: (Pos & { player: number })[];
  victory_conditions?: { type?: string; turns?: number; description?: string };
  round_limit?: number;
  rules?: RulesFile;
  triggers?: Trigger[];
  /** The keys of units that died earlier in a campaign. */
  fallen?: string[];
  objectives?: Objective[];
}

/** An order from the player to move. */
export type Command =
  | { type: "move" | "exit_garrison"; unit: number; to: Pos }
  | { type: "attack" | "charge" | "heal"; unit: number; target: number }
  | { type: "siege" | "enter_garrison"; unit: number; castle: number }
  | { type: "rotate"; unit: number; facing: Direction }
  | { type: "breakaway"; unit: number }
  | { type: "end_turn" };

/** Either kind of step in a battle. */
export type Action = Command | Edit;

/** A command or an edit that was given. */
export interface Order {
  /** The one to move at the time. */
  player: Player;
  command?: Command;
  edit?: Edit;
}

/** What a player supposes of the unseen. */
export interface Guesses {
  terrain?: { at: Pos; terrain: string }[];
  castles?: Pos[];
  units?: { unit: number; at: Pos; facing: Direction }[];
}

/** Something that happened, such as `moved` or `attacked`. Later releases may add kinds. */
export interface Event {
  type: string;
  [key: string]: unknown;
}

/** The result of a battle. */
export interface Outcome {
  winner: Player | null;
  reason: "elimination" | "castles" | "survival" | "round_limit" | "objective" | "declared";
  objective?: number;
}

/** A living unit. */
export interface Unit extends Pos {
  id: number;
  name: string;
  player: Player;
  type: string;
  class?: string;
  facing: Direction;
  soldiers: number;
  max_soldiers: number;
  action_points: number;
  max_action_points: number;
  morale: number;
  will: number;
  /** The castle that it is in. */
  garrison: number | null;
  has_moved: boolean;
  has_acted: boolean;
  has_used_special: boolean;
  has_broken_away: boolean;
  disrupted: boolean;
  routed?: boolean;
  has_healed?: boolean;
  orders?: Orders;
  key?: string;
  meta?: unknown;
  engaged_with: number | null;
  generals: string[];
}

/** A castle, standing or fallen. */
export interface Castle extends Pos {
  id: number;
  player: Player;
  health: number;
  max_health: number;
  fallen: boolean;
  garrison: number[] | null;
}

/** A battle at one moment. */
export interface StateFile {
  turn: number;
  current_player: Player;
  outcome: Outcome | null;
  units: Unit[];
  castles: Castle[];
  objectives?: Objective[];
}

/** A member of either army. The armies are public, but for reserves that the viewer has not met. */
export interface RosterEntry extends Pick<
  Unit,
  "id" | "name" | "player" | "type" | "class" | "max_soldiers"
> {
  destroyed: boolean;
  /** When and where one of the viewer's units is due. */
  arrives?: { round: number; at: Pos };
  /** Where one of the viewer's reserves would come in. */
  reserve?: Pos;
}

/** A battle as one player knows it. */
export interface View extends StateFile {
  player: Player | null;
  board_size: [number, number];
  round_limit: number | null;
  survival_rounds: number | null;
  /** By row, then column. */
  visibility: ("hidden" | "explored" | "partial" | "visible")[][];
  terrain: (string | null)[][];
  contacts: Pos[];
  roster: RosterEntry[];
  trails: { unit: number; player: Player; turn: number; path: Pos[] }[];
}

/** A scenario in English. */
export interface Briefing {
  name: string;
  description: string;
  /** A line for each way in which it can end, with any progress that the viewer knows of. */
  victory: string[];
}

/** A hex that a unit can move to. */
export interface Destination {
  to: Pos;
  cost: number;
}

/** The way of a move, from the unit's own hex. */
export interface Route {
  path: Pos[];
  cost: number;
}

/** A way that may take several turns. */
export interface Journey extends Route {
  turns: number;
  /** Where to move in each of those turns. */
  stops: Pos[];
}

/** One factor on the damage of a blow. */
export interface Modifier {
  kind: string;
  factor: Real;
}

/** One blow, with its target's `soldiers` and `morale` afterwards. */
export interface Blow {
  kind: "melee" | "shot" | "charge" | "counter";
  arc: "front" | "flank" | "rear";
  fighting: number;
  power: Real;
  defence: Real;
  modifiers: Modifier[];
  chance_percent: number;
  casualties: number;
  soldiers: number;
  morale: number;
  routs?: boolean;
}

/** What a command will do. */
export type Forecast = { cost: number } & (
  | {
      type: "attack";
      chance_percent: number;
      blow: Blow;
      counter: Blow | null;
      counter_if_missed?: Blow;
    }
  | { type: "heal"; gained: number; soldiers: number }
  | {
      type: "charge";
      will_cost: number;
      chance_percent: number;
      blow: Blow;
      push: "yes" | "no" | "unknown";
    }
  | { type: "siege"; power: Real; modifiers: Modifier[]; damage: number; health: number }
  | { type: "breakaway"; will_cost: number; chance_percent: number }
);

/** The results of a tournament. */
export interface Standings {
  games: number;
  a_wins: number;
  b_wins: number;
  draws: number;
  decisive: number;
  first_player_wins: number;
  second_player_wins: number;
  median_rounds: number;
  a_score: Real;
  a_score_interval: Real[];
  /** The games that ended for each reason. */
  endings: Record<string, number>;
  objective_wins: number[];
  unit_types: Record<string, UnitTypeRecord>;
}

/** How the units of one type fared in a tournament. */
export interface UnitTypeRecord {
  units: number;
  survivors: number;
  survival: Real;
  casualties_dealt: number;
  casualties_taken: number;
}
