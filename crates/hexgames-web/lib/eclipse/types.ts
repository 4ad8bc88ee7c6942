// The shapes of docs/formats/eclipse.md, which gives each key's meaning and limits.

import type { Problem } from "../error.js";
import type { Cell, Real, Seed } from "../json.js";

export type { Cell, Problem };

export type Ring = "inner" | "middle" | "outer";
export type Ship = "interceptor" | "cruiser" | "dreadnought" | "starbase";

/** Counts by kind of population square, such as `{money: 1, science_adv: 1}`. */
export type Squares = Record<string, number>;

/** A zone's id in a layout, such as 102. */
export type ZoneId = number | string;

/** A cell, or its zone id. */
export type Place = Cell | ZoneId;

/** An `eclipse_galaxy` file. */
export type GalaxyFile = object;

/** An `eclipse_layout` file. */
export type LayoutFile = object;

/** An `eclipse_setup` file. */
export interface Setup {
  format?: string;
  version?: number;
  edition?: string;
  players?: number;
  seats?: (string | { species?: string; home?: number; start?: Place; rotation?: number })[];
  guardians?: (number | { tile: number; start?: Place })[];
  modules?: string[];
  layout?: string | object;
  species_set?: object;
  tile_set?: string | object;
}

/** What a setup may choose in one shipped edition. */
export interface Choices {
  edition: string;
  name: string;
  species: { id: string; name: string }[];
  modules: string[];
}

/** What a player may do. */
export type Play = { player: number } & (
  | { type: "explore"; zone: Cell; tiles?: number[]; one_at_a_time?: boolean }
  | { type: "place"; tile: number; rotation?: number; wormholes?: number[]; disc?: boolean }
  | { type: "discard" | "draw_second" }
  | { type: "place_disc" | "remove_disc"; at: Cell }
  | { type: "move_disc"; from: Cell; to: Cell }
  | { type: "colonise"; at: Cell; square: string }
  | { type: "move"; ship: Ship; from: Cell; to: Cell; jump?: boolean }
);

/** A play, or an edit such as `add`, `remove` or `grant`, by which the caller keeps the rest. */
export type Action = Play | { type: string; [key: string]: unknown };

/** What came of an action. */
export interface Outcome {
  drawn: number[] | null;
  reshuffled: boolean;
  took_discovery: boolean;
  returned_cubes: Squares;
  /** An uncertain tile whose wormholes the action set right. */
  amended: number | null;
}

/** A tile on the map, with what stands on it. */
export interface Sector extends Cell {
  tile: number;
  rotation: number;
  /** The edges after rotation, from 0 in the east, counter-clockwise. */
  wormholes: number[];
  owner: number | null;
  cubes: Squares;
  ships: { player: number; ship: Ship; count: number }[];
  ancients: number;
  guardians: number;
  defender: boolean;
  discovery: boolean;
  orbital: boolean;
  warp_portal: boolean;
  monolith?: boolean;
}

/** A tile as it is printed. */
export interface Tile {
  id: number;
  kind: string;
  name?: string;
  wormholes: number[];
  squares?: Squares;
  points?: number;
  ancients?: number;
  discovery?: boolean;
  artifact?: boolean;
  warp_portal?: boolean;
  module?: string;
  status?: string;
  sources?: string[];
  note?: string;
}

/** An `eclipse_tiles` file. */
export interface TileSetFile {
  format?: string;
  version?: number;
  edition?: string;
  name?: string;
  credit?: string;
  outer_stack?: unknown;
  blueprints?: Record<string, Partial<Blueprint>>;
  tiles: Tile[];
}

/** A species that is in the game. */
export interface Species {
  id: string;
  name?: string;
  aliases?: string[];
  homes: number[];
  start?: Place;
  ships: Record<string, number>;
  cubes?: Squares;
  extra_cubes?: Squares;
  orbital?: boolean;
  abilities?: string[];
  points?: Record<string, number>;
  blueprints?: Record<string, Partial<Blueprint>>;
  blueprints_in?: Record<string, Record<string, Partial<Blueprint>>>;
}

/** The points that do not lie on the map. */
export interface Sheet {
  /** The tiles' values, unless they are hidden. */
  reputation?: number[];
  reputation_tiles: number;
  ambassadors: number;
  discoveries: number;
  technologies: number[];
  traitor: boolean;
  other: number;
}

/** One who is in the game. */
export interface Player {
  id: number;
  species: string;
  home: number;
  abilities: string[];
  blueprints: Record<string, Blueprint>;
  score: Sheet;
}

/** What is known of a ring's tiles. */
export interface Stack {
  size: number;
  candidates: number[];
  discard: number[];
  reshuffles: number;
}

/** An `eclipse_view` file: all that the players know. */
export interface View {
  format: string;
  version: number;
  edition: string;
  modules: string[];
  players: Player[];
  sectors: Sector[];
  stacks: Record<Ring, Stack>;
  hand: { player: number; zone: Cell; tiles: number[] } | null;
  neutral_blueprints: Record<string, Blueprint>;
  species: Species[];
  tile_set: TileSetFile;
}

/** An exact chance or mean. */
export interface Fraction {
  numerator: number;
  denominator: number;
  value: Real;
}

/** An empty cell that a player can explore. */
export interface Zone {
  cell: Cell;
  ring: Ring;
  /** Whether a wormhole of theirs faces it. */
  faced: boolean;
}

/** The odds of exploring a zone. Of two tiles drawn, a chance is that of at least one. */
export interface Odds {
  zone: Cell;
  faced: boolean;
  ring: Ring;
  draws: number;
  placeable: Fraction;
  ancients: Fraction;
  discovery: Fraction;
  expected_points: Fraction;
  expected_total_squares: Fraction;
  expected_squares: Record<string, Fraction>;
  /** With a fleet, the chance that the tile has no ancients or that the fleet beats them. */
  victory?: Real;
  encounters?: Encounter[];
}

/** A sector that a fleet can get to. */
export interface Arrival {
  cell: Cell;
  moves: number;
  ships: number;
  /** The quickest. */
  route: Cell[];
  /** The one that brings all of `ships`. */
  strongest_route: Cell[];
}

/** A fleet that can get to a sector. */
export interface Threat {
  player: number;
  from: Cell;
  moves: number;
  ships: number;
  route: Cell[];
}

/** What each player holds. */
export interface Tally {
  players: Holdings[];
}

/** What one player holds. */
export interface Holdings {
  id: number;
  species: string;
  sectors: number;
  sector_points: number;
  monoliths: number;
  monolith_points: number;
  cubes: Squares;
  free_squares: Squares;
  artifacts: number;
  ships: Record<Ship, number>;
  connected: number[];
  score: Score;
}

/** A player's points. */
export interface Score {
  sectors: number;
  monoliths: number;
  /** Unless it is hidden. */
  reputation: number | null;
  reputation_tiles: number;
  ambassadors: number;
  discoveries: number;
  technologies: number;
  traitor: number;
  species: number;
  other: number;
  total: number;
}

/** Which of a player's plays to list. */
export interface PlayQuery {
  player: number;
  /** Leaves out rotations that look like a lower one. */
  distinct?: boolean;
  /** Leaves out zones that no wormhole of the player faces. */
  faced?: boolean;
  one_at_a_time?: boolean;
}

/** Which odds of exploring to give. */
export interface OddsQuery {
  player: number;
  zone?: Cell;
  one_at_a_time?: boolean;
  /** The sector whose ships would fight what is found. */
  from?: Cell;
}

/** Which fleets' ways to list. */
export interface ReachQuery {
  player?: number;
  from?: Cell;
  to?: Cell;
  moves?: number;
  activations?: number;
  ships?: number;
  /** Leaves out the fleets of the owner of `to`. */
  threats?: boolean;
}

/** A fleet's way to a sector. */
export interface Journey extends Threat {
  to: Cell;
  strongest_route: Cell[];
  jumps?: Cell[];
  strongest_jumps?: Cell[];
}

/** A kind of ship that fights. */
export type CombatClass = Ship | "ancient" | "guardian" | "defender";

/** A ship's figures. Each cannon and missile is given by its damage. */
export interface Blueprint {
  initiative: number;
  hull: number;
  computer: number;
  shield: number;
  cannons: number[];
  missiles: number[];
}

/** Who would fight where. */
export interface Attack {
  player: number;
  at: Cell;
  /** The sectors whose ships join in. */
  from?: Cell[];
  against?: number | "neutral";
}

/** Ships of one kind. Figures that are left out are those of the plain blueprint. */
export interface Squadron extends Partial<Blueprint> {
  class: CombatClass;
  count?: number;
}

/** One side of a battle. */
export interface Force {
  player?: number;
  ships: Squadron[];
  antimatter_splitter?: boolean;
}

/** An `eclipse_battle` file. */
export interface Battle {
  format?: string;
  version?: number;
  edition?: string;
  attacker: Force;
  defender: Force;
}

/** The limits on the work for a battle's odds. */
export interface Effort {
  /** Millions of steps for exact odds. */
  budget?: number;
  /** The battles to fight past that. */
  samples?: number;
  seed?: Seed;
}

/** How a squadron fares. */
export interface Survivors {
  player: number | null;
  class: CombatClass;
  count: number;
  /** The chances that at least one survives, at least two, and so on. */
  survive: Real[];
}

/** How a battle may end. */
export interface BattleOdds {
  attacker_wins: Real;
  defender_wins: Real;
  stalemate: Real;
  exact: boolean;
  sample: Sample | null;
  attacker: Survivors[];
  defender: Survivors[];
}

/** The battles that were fought for odds that are not exact. */
export interface Sample {
  battles: number;
  interval: Real[];
}

/** A fleet's chance against so many ancients. */
export interface Encounter {
  ancients: number;
  wins: Real;
  exact: boolean;
}

/** Something that is wrong with a galaxy's file. */
export interface Finding extends Problem {
  validator: "file" | "geometry" | "connections" | "tile_placement" | "starting_sectors" | "layout";
  cell: Cell | null;
}
