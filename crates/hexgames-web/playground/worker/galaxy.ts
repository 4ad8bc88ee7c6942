// The galaxy page's jobs.

import type { Cell, Problem } from "hexgames";
import * as eclipse from "hexgames/eclipse";

import { playerAfter, SETUP_VERSION, type Recipe, type Table } from "../galaxy/recipe.js";
import type { Opened } from "../shell/schemas.js";
import type { Picture } from "../stage/geometry.js";
import { lend } from "./cache.js";
import { named, readAs } from "./files.js";
import { after, allows, believesWormholes, gameOf } from "./galaxy-game.js";
import { standings, type Standing } from "./galaxy-sectors.js";
import { svgPicture } from "./pictures.js";

export { corrections } from "./galaxy-corrections.js";
export { battleOdds, planFight } from "./galaxy-fights.js";

const HEX_SIZE = 72;
const LOG_LINES = 200;

/** A legal way to lay a drawn tile, and how the galaxy would then look. */
export interface Placement {
  tile: number;
  rotation: number;
  wormholes: number[];
  mayTakeDisc: boolean;
  picture: Picture;
}

/** A draw that has yet to be laid or discarded. */
export interface Hand extends NonNullable<eclipse.View["hand"]> {
  placements: Placement[];
  /** The tiles that a second draw may be; none if there is no second. */
  seconds: number[];
  /** The drawn tiles whose wormholes may differ from ours. */
  uncertain: number[];
}

export interface Zone extends eclipse.Zone {
  odds: eclipse.Odds;
  /** The tiles that its draw may be. */
  tiles: number[];
}

/** One who is in the game, with their secrets. */
export interface Player extends eclipse.Player {
  name: string;
  colour: string;
  /** The zones that they can explore. */
  zones: eclipse.Zone[];
  holdings: eclipse.Holdings;
  /** The score as the others know it. */
  openScore: eclipse.Score;
}

export interface Shown {
  choices: eclipse.Choices[];
  /** The setup of a new game like this one. */
  table: Table;
  seed: string;
  view: eclipse.View;
  players: Player[];
  /** The explorer, while tiles are drawn; otherwise the player asked for. */
  player: number;
  picture: Picture;
  sectors: Standing[];
  zones: Zone[];
  hand: Hand | undefined;
  /** Who has just taken the discovery of a tile by laying it. */
  finder: { player: number; tile: number } | undefined;
  /** The latest first. */
  log: eclipse.Action[];
}

function handOf(galaxy: eclipse.Galaxy, { hand, tile_set }: eclipse.View): Hand | undefined {
  if (!hand) return undefined;
  const { player, zone } = hand;
  const places = galaxy.plays({ player, distinct: true }).filter((play) => play.type === "place");
  const placements = places
    .filter(({ disc }) => !disc)
    .map((place) =>
      after(galaxy, [place], (trial) => ({
        tile: place.tile,
        rotation: place.rotation ?? 0,
        wormholes: trial.sector(zone)?.wormholes ?? [],
        mayTakeDisc: allows(galaxy, { ...place, disc: true }),
        picture: svgPicture(trial.toSvg(), HEX_SIZE),
      })),
    );
  const ids = allows(galaxy, { type: "draw_second", player }) ? tile_set.tiles : [];
  return {
    ...hand,
    placements,
    seconds: ids
      .map(({ id }) => id)
      .filter((id) => allows(galaxy, { type: "draw_second", player, tiles: [id] })),
    uncertain: hand.tiles.filter((tile) =>
      believesWormholes(galaxy, { type: "place", player, tile }),
    ),
  };
}

function zonesOf(galaxy: eclipse.Galaxy, view: eclipse.View, player: number): Zone[] {
  const drawable: Partial<Record<eclipse.Ring, number[]>> = {};
  return galaxy.explorableZones(player).map((zone) => {
    const explore = { type: "explore", player, zone: zone.cell, one_at_a_time: true };
    const tiles = (drawable[zone.ring] ??= view.tile_set.tiles
      .filter(({ id, kind }) => kind === zone.ring && allows(galaxy, { ...explore, tiles: [id] }))
      .map(({ id }) => id));
    return { ...zone, odds: galaxy.exploreOdds(player, zone.cell), tiles };
  });
}

/** A player's colour is that of the disc with their number, which the picture's legend always has. */
function colourIn(svg: string, player: number): string {
  const disc = new RegExp(`<circle [^>]*r="10" fill="(#\\w+)"[^>]*>\\s*<text [^>]*>${player}<`);
  return disc.exec(svg)?.[1] ?? "#ccc";
}

function playersOf(galaxy: eclipse.Galaxy, view: eclipse.View, svg: string): Player[] {
  const open = lend(galaxy.openView(), (known) => known.tally().players);
  return galaxy.tally().players.flatMap((holdings, nth) => {
    const { id, species } = holdings;
    const [own, openScore] = [galaxy.viewFor(id).players[nth], open[nth]?.score];
    if (!own || !openScore) return [];
    const name = view.species.find((it) => it.id === species)?.name ?? species;
    const [colour, zones] = [colourIn(svg, id), galaxy.explorableZones(id)];
    return [{ ...own, name, colour, zones, holdings, openScore }];
  });
}

function tableOf(view: eclipse.View, choices: eclipse.Choices[]): Table {
  const shipped = choices.flatMap(({ species }) => species.map(({ id }) => id));
  const species = view.species.filter(({ id }) => !shipped.includes(id));
  return {
    version: SETUP_VERSION,
    edition: view.edition,
    players: view.players.length,
    seats: view.players.map(({ species }) => ({ species })),
    modules: view.modules,
    tile_set: choices.some(({ edition }) => edition === view.edition) ? undefined : view.tile_set,
    species_set: species.length > 0 ? { species } : undefined,
  };
}

export function showGalaxy(recipe: Recipe): Shown {
  const { galaxy, finder } = gameOf(recipe);
  const [view, choices] = [galaxy.view(), eclipse.choices()];
  const player = view.hand?.player ?? recipe.player;
  const svg = galaxy.toSvg(player);
  return {
    choices,
    table: tableOf(view, choices),
    seed: String(galaxy.seed),
    view,
    players: playersOf(galaxy, view, svg),
    player,
    picture: svgPicture(svg, HEX_SIZE),
    sectors: standings(galaxy, view),
    zones: zonesOf(galaxy, view, player),
    hand: handOf(galaxy, view),
    finder,
    log: galaxy.history().slice(0, LOG_LINES),
  };
}

/** The quickest way to each sector for so many of a player's ships. */
export function ways(input: {
  recipe: Recipe;
  player: number;
  from: Cell;
  ships: number;
}): eclipse.Journey[] {
  const { recipe, ...query } = input;
  const journeys = gameOf(recipe).galaxy.journeys(query);
  return journeys.filter(({ ships, moves }) => ships === query.ships && moves > 0);
}

export function saveGalaxy({ recipe, kind }: { recipe: Recipe; kind: "json" | "svg" }): File {
  const { galaxy } = gameOf(recipe);
  return named(`galaxy.${kind}`, kind === "json" ? galaxy.toJson() : galaxy.toSvg());
}

export interface OpenedGalaxy {
  opened: Opened;
  /** Whose turn its history makes it. */
  player: number;
  warnings: Problem[];
}

/** Reads a galaxy, or a setup, of which it makes one. */
export function openGalaxyFile(input: { file: File; seed: string }): Promise<OpenedGalaxy> {
  const kept = (galaxy: eclipse.Galaxy): OpenedGalaxy => ({
    opened: { name: input.file.name, text: galaxy.toJson() },
    player: playerAfter(galaxy.history().reverse(), galaxy.view().players.length) ?? 1,
    warnings: galaxy.warnings,
  });
  return readAs(input.file, [
    (bytes) => lend(new eclipse.Galaxy(bytes, input.seed), kept),
    (bytes) => lend(eclipse.Galaxy.fromJson(bytes), kept),
  ]);
}
