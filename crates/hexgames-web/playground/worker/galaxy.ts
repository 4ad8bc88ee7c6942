import type { Problem } from "hexgames";
import * as eclipse from "hexgames/eclipse";

import type { Recipe, Step } from "../galaxy/recipe.js";
import type { Opened } from "../shell/schemas.js";
import { same, type Picture } from "../stage/geometry.js";
import { lend, Replayed } from "./cache.js";
import { named, readAs } from "./files.js";
import { svgPicture } from "./pictures.js";

const HEX_SIZE = 72;

function advance(galaxy: eclipse.Galaxy, step: Step): eclipse.Galaxy {
  if (step === "undo") galaxy.undo();
  else if (step === "simulate") galaxy.simulate(1);
  else galaxy.apply(step);
  return galaxy;
}

const galaxies = new Replayed(advance);

function galaxyOf({ table, seed, opened, steps }: Recipe): eclipse.Galaxy {
  return galaxies.get([table, seed, opened], steps, () =>
    opened ? eclipse.Galaxy.fromJson(opened.text) : new eclipse.Galaxy(table, seed),
  );
}

/** A legal way to lay a drawn tile, and how the galaxy would then look. */
export interface Placement {
  tile: number;
  rotation: number;
  wormholes: number[];
  mayTakeDisc: boolean;
  picture: Picture;
}

export interface Shown {
  choices: eclipse.Choices[];
  view: eclipse.View;
  /** The explorer, while tiles are drawn; otherwise the player asked for. */
  player: number;
  picture: Picture;
  zones: (eclipse.Zone & { odds: eclipse.Odds })[];
  plays: eclipse.Play[];
  placements: Placement[];
  tally: eclipse.Holdings[];
  canUndo: boolean;
}

function placements(
  galaxy: eclipse.Galaxy,
  { hand }: eclipse.View,
  plays: eclipse.Play[],
): Placement[] {
  const places = plays.filter((play) => play.type === "place");
  return places
    .filter(({ disc }) => !disc)
    .map((place) =>
      lend(galaxy.copy(), (trial) => {
        trial.apply(place);
        const { tile, rotation = 0 } = place;
        return {
          tile,
          rotation,
          wormholes:
            trial.view().sectors.find((sector) => same(sector, hand?.zone))?.wormholes ?? [],
          mayTakeDisc: places.some(
            (other) => other.disc && other.tile === tile && other.rotation === rotation,
          ),
          picture: svgPicture(trial.toSvg(), HEX_SIZE),
        };
      }),
    );
}

export function showGalaxy(recipe: Recipe): Shown {
  const galaxy = galaxyOf(recipe);
  const view = galaxy.view();
  const player = view.hand?.player ?? recipe.player;
  const plays = galaxy.legalActions(player);
  return {
    choices: eclipse.choices(),
    view,
    player,
    picture: svgPicture(galaxy.toSvg(player), HEX_SIZE),
    zones: galaxy
      .explorableZones(player)
      .map((zone) => ({ ...zone, odds: galaxy.exploreOdds(player, zone.cell) })),
    plays,
    placements: placements(galaxy, view, plays),
    tally: galaxy.tally().players,
    canUndo: galaxy.canUndo,
  };
}

export function saveGalaxy({ recipe, kind }: { recipe: Recipe; kind: "json" | "svg" }): File {
  const galaxy = galaxyOf(recipe);
  return named(`galaxy.${kind}`, kind === "json" ? galaxy.toJson() : galaxy.toSvg());
}

/** Reads a galaxy, or a setup, of which it makes one. */
export function openGalaxyFile(input: {
  file: File;
  seed: string;
}): Promise<{ opened: Opened; warnings: Problem[] }> {
  const kept = (galaxy: eclipse.Galaxy): { opened: Opened; warnings: Problem[] } => ({
    opened: { name: input.file.name, text: galaxy.toJson() },
    warnings: galaxy.warnings,
  });
  return readAs(input.file, [
    (bytes) => lend(new eclipse.Galaxy(bytes, input.seed), kept),
    (bytes) => lend(eclipse.Galaxy.fromJson(bytes), kept),
  ]);
}
